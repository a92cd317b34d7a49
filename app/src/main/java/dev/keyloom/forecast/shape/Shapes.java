package dev.keyloom.forecast.shape;

import dev.keyloom.generate.Generator;
import dev.keyloom.model.EditRefusedException;
import dev.keyloom.model.Model;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.store.syntax.RefusedException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The shape of each entity, measured on a few generated items when it is first asked for. It is for one thread. */
public final class Shapes {
    private final Model model;
    private final Mappings mappings;
    private final Map<String, Shape> known = new HashMap<>();
    private @Nullable Generator specimens;

    public Shapes(Model model, Mappings mappings) {
        this.model = model;
        this.mappings = mappings;
    }

    /** That of an embedded entity is its host's, which is what is read and written. */
    public Shape of(Mapping mapping) {
        return mapping.embedding()
                .map(inside -> of(inside.host()))
                .orElseGet(() -> known.computeIfAbsent(mapping.name(), _ -> measure(mapping)));
    }

    /** The same shapes, for another forecast of the same tables and entities. */
    public Shapes copyFor(Model next, Mappings nextMappings) {
        var copy = new Shapes(next, nextMappings);
        if (next.entities().equals(model.entities()) && next.tables().equals(model.tables())) {
            copy.known.putAll(known);
        }
        return copy;
    }

    private Shape measure(Mapping mapping) {
        try {
            specimens = specimens == null ? Generator.ofSpecimens(model, mappings) : specimens;
            return Shape.of(mapping, specimens.valuesOf(mapping).toList());
        } catch (DesignException | RefusedException | EditRefusedException unfinished) {
            return Shape.of(mapping, List.of());
        }
    }
}

package dev.keyloom.model.pattern;

import dev.keyloom.model.expression.Bindings;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** What a write does to an item's attributes. */
@RecordBuilder
public record Assignments(Bindings set, Bindings add, List<String> remove) implements AssignmentsBuilder.With {
    public static final Assignments NONE = new Assignments(Bindings.NONE, Bindings.NONE, List.of());

    public Assignments {
        remove = List.copyOf(remove);
    }

    public List<String> attributes() {
        return Stream.of(set.written().keySet(), add.written().keySet(), remove)
                .flatMap(Collection::stream)
                .toList();
    }
}

package dev.keyloom.exchange.data;

import dev.keyloom.model.Model;
import dev.keyloom.model.Table;
import dev.keyloom.model.Wording;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.run.plan.Planner;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Where rows go: into a table as whole items, or into an entity as its values, from which the keys are built. */
public record Destination(Table table, Optional<Mapping> entity, Mappings mappings) {
    /** A name of an entity, or else of a table. With both, the table is taken only if it is asked for. */
    public static Destination of(Model model, String name, boolean isEntity) {
        Mappings mappings = Mappings.of(model);
        if (!isEntity) {
            return new Destination(
                    model.table(name)
                            .orElseThrow(() -> new DesignException(Wording.unknown(
                                    "There is no " + model.target().table(),
                                    name,
                                    model.tables().stream().map(Table::name).toList()))),
                    Optional.empty(),
                    mappings);
        }
        Mapping mapping = mappings.require(name);
        mapping.embedding().ifPresent(inside -> {
            throw new DesignException("%s is inside %s, and is loaded with that"
                    .formatted(name, inside.host().name()));
        });
        Planner.requireKeys(mapping);
        return new Destination(mapping.table(), Optional.of(mapping), mappings);
    }

    /** Every entity that has items of its own, and then every table. */
    public static List<Destination> allIn(Model model) {
        Mappings mappings = Mappings.of(model);
        return Stream.concat(
                        model.tables().stream()
                                .flatMap(table -> mappings.in(table.name()).stream())
                                .filter(mapping ->
                                        mapping.keys().covers(mapping.table().key()))
                                .map(mapping -> new Destination(mapping.table(), Optional.of(mapping), mappings)),
                        model.tables().stream().map(table -> new Destination(table, Optional.empty(), mappings)))
                .toList();
    }

    public String name() {
        return entity.map(Mapping::name).orElse(table.name());
    }

    /** A model without the sample items that it has here. */
    Model emptiedIn(Model model) {
        return model.withEachEntity(
                        each -> (entity.isPresent() ? each.name().equals(name()) : model.isIn(each, table.name()))
                                ? each.withItems(List.of())
                                : each)
                .withTable(table.name(), old -> entity.isPresent() ? old : old.withEachList(_ -> List.of()));
    }

    public String label() {
        return entity.map(mapping -> "Entity " + mapping.name())
                .orElse(Wording.capitalised(table.target().table()) + " " + table.name());
    }

    /** Whether a file is named after it. The one entity of a table goes by that one's name too. */
    public boolean isNameOf(Path file) {
        String stem = simplified(String.valueOf(file.getFileName()).replaceFirst("\\..*", ""));
        return entity.filter(mapping -> simplified(mapping.name()).equals(stem)).isPresent()
                || (simplified(table.name()).equals(stem)
                        && (entity.isEmpty() || mappings.in(table.name()).size() == 1));
    }

    /** The attributes that it is known to have, with their types where these are declared. */
    Map<String, Optional<AttributeType>> known() {
        var known = new LinkedHashMap<String, Optional<AttributeType>>();
        if (entity.isEmpty()) {
            table.keyNames()
                    .forEach(key -> known.put(
                            key,
                            Optional.of(AttributeType.storedAs(table.keyType(key)))
                                    .filter(_ -> table.container().isEmpty() || key.equals(Table.ID))));
        }
        for (Mapping mapping : entity.map(List::of).orElseGet(() -> mappings.in(table.name()))) {
            mapping.attributes().stream()
                    .filter(attribute -> entity.isPresent()
                            || !table.keyNames().contains(attribute.name())
                            || (table.container().isPresent()
                                    && !attribute.name().equals(Table.ID)))
                    .forEach(attribute -> known.merge(
                            attribute.name(),
                            Optional.of(attribute.type()),
                            (one, other) -> one.isEmpty() || one.equals(other) ? other : Optional.empty()));
        }
        return known;
    }

    /** The known attribute that a heading means, whatever its letter case and spacing, or else the heading itself. */
    static String attributeFor(String heading, Collection<String> known) {
        return known.contains(heading)
                ? heading
                : known.stream()
                        .filter(name ->
                                !simplified(name).isEmpty() && simplified(name).equals(simplified(heading)))
                        .findFirst()
                        .orElse(heading);
    }

    private static String simplified(String name) {
        return name.replaceAll("[^\\p{L}\\p{N}]", "").toLowerCase(Locale.ROOT);
    }
}

package dev.keyloom.run.reshape;

import dev.keyloom.model.EditRefusedException;
import dev.keyloom.model.Key;
import dev.keyloom.model.Model;
import dev.keyloom.model.Table;
import dev.keyloom.model.entity.Entity;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.run.plan.Planner;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Groups an entity's items by an attribute. One that it lacks is made a constant, which puts them all in one partition. */
public record Repartition(String entity, String attribute) implements Reshape {
    @Override
    public String label() {
        return "Partition %s by %s".formatted(entity, attribute);
    }

    @Override
    public Model applyTo(Model original) {
        Mapping before = Layouts.requireOwnItems(Mappings.of(original), entity);
        Planner.requireKeys(before);
        Model model = original.withEntity(
                entity,
                old -> (before.attribute(attribute).isEmpty() ? Layouts.withType(old, attribute) : old)
                        .withIdentity(before.identity()));
        return switch (model.target()) {
            case COSMOS -> ofContainer(model, before.table().name(), attribute);
            case DYNAMODB -> ofTable(model);
        };
    }

    /** Every entity of the container needs a value: its own, or for a parent the identity that its children hold there. */
    static Model ofContainer(Model model, String container, String attribute) {
        Mappings mappings = Mappings.of(model);
        List<Mapping> all = mappings.in(container);
        boolean isConstant = all.stream()
                .anyMatch(mapping -> mapping.attribute(attribute)
                        .filter(own -> own.constant().isPresent())
                        .isPresent());
        Model result = model.withTable(
                container, table -> table.withKeys(new Key(List.of(attribute), List.of()), List.of(), Map.of()));
        for (Mapping mapping : all) {
            var keys = new LinkedHashMap<>(mapping.entity().keys());
            keys.keySet().retainAll(List.of(Table.ID, attribute));
            boolean lacks = mapping.attribute(attribute).isEmpty() && !keys.containsKey(attribute);
            if (lacks && !isConstant) {
                keys.put(
                        attribute,
                        mappings.childrenOf(mapping).stream()
                                .filter(link -> link.relation().by().equals(List.of(attribute)))
                                .findFirst()
                                .map(_ -> Layouts.template("", "", mapping.identity()))
                                .orElseThrow(() -> new EditRefusedException("%s is in %s too, and has no %s"
                                        .formatted(mapping.name(), container, attribute))));
            }
            Entity keyed = (lacks && isConstant ? Layouts.withType(mapping.entity(), attribute) : mapping.entity())
                    .withKeys(keys)
                    .withIdentity(mapping.identity());
            // What told its items apart in the old partition key must now do so in the id.
            boolean isUnique = Stream.concat(
                            mapping.keys().attributesIn(List.of(Table.ID)).stream(), Stream.of(attribute))
                    .toList()
                    .containsAll(mapping.identity());
            result = result.withEntity(mapping.name(), _ -> isUnique ? keyed : Layouts.withId(keyed, ""));
        }
        return result;
    }

    /** Children take the partition key of the parent that the attribute leads to, so that a merge puts them beside it. */
    private Model ofTable(Model model) {
        Mappings mappings = Mappings.of(model);
        Mapping mapping = mappings.require(entity);
        Table table = mapping.table();
        if (table.key().sort().isEmpty()
                || table.key().names().stream()
                        .anyMatch(key -> mapping.attribute(key).isPresent())) {
            return ofTable(Layouts.withoutEmpty(
                    Layouts.inOwnTable(
                            Layouts.withTablesNamed(model)
                                    .withEntity(
                                            entity,
                                            old -> old.withKeys(Map.of()).withSparse(Map.of())),
                            entity),
                    table.name()));
        }
        String owner = mappings.parentsOf(mapping).stream()
                .filter(link -> link.relation().by().equals(List.of(attribute)))
                .map(link -> link.parent().name())
                .findFirst()
                .orElse(mapping.identity().equals(List.of(attribute)) ? entity : attribute);
        return model.withEntity(
                entity,
                old -> Layouts.withKeys(
                        old,
                        table,
                        Layouts.template(Layouts.prefixOf(owner), "#", List.of(attribute)),
                        Layouts.template(Layouts.prefixOf(entity), "#", mapping.identity())));
    }
}

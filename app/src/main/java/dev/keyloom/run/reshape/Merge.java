package dev.keyloom.run.reshape;

import static java.util.stream.Collectors.toSet;

import dev.keyloom.model.EditRefusedException;
import dev.keyloom.model.Model;
import dev.keyloom.model.Table;
import dev.keyloom.model.TableEdits;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.run.plan.Planner;
import dev.keyloom.store.dynamo.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Puts the entities of one table into another, each with a constant type, and gives that table a name. */
public record Merge(String table, String into, String name) implements Reshape {
    @Override
    public String label() {
        return "Merge %s into %s".formatted(table, into);
    }

    @Override
    public Model applyTo(Model original) {
        Model model = Layouts.withTablesNamed(original);
        if (table.equals(into)
                || model.table(table).isEmpty()
                || model.table(into).isEmpty()) {
            throw new EditRefusedException("Choose two " + model.target().table() + "s");
        }
        Table from = model.table(table).orElseThrow();
        if (from.ownItemCount() > 0) {
            throw new EditRefusedException(table + " has items of no entity. Find entities for them first");
        }
        Mappings mappings = Mappings.of(model);
        List<Mapping> all = Stream.concat(mappings.in(into).stream(), mappings.in(table).stream())
                .toList();
        String type = Layouts.typeAttributeOf(all);
        Model moved = model;
        for (Mapping mapping : all) {
            moved = moved.withEntity(
                    mapping.name(),
                    entity -> Layouts.withType(entity, type).withTable(into).withIdentity(mapping.identity()));
        }
        Model merged = switch (model.target()) {
            case COSMOS ->
                inContainer(moved, all, partitionKeyFor(all, mappings).orElse(type), type);
            case DYNAMODB -> inTable(moved, from, mappings.in(table));
        };
        return TableEdits.renameTable(Layouts.withoutEmpty(merged, table), into, name);
    }

    /** The attribute that puts children beside their parent, or else one that all are partitioned by already. */
    private static Optional<String> partitionKeyFor(List<Mapping> all, Mappings mappings) {
        Stream<String> joining = all.stream()
                .flatMap(child -> mappings.parentsOf(child).stream())
                .filter(link -> all.contains(link.parent())
                        && !link.parent().equals(link.child())
                        && link.relation().by().size() == 1)
                .map(link -> link.relation().by().getFirst());
        Stream<String> shared = all.stream()
                .flatMap(mapping -> mapping.table().key().partition().stream())
                .filter(key -> !key.equals(Table.ID));
        return Stream.concat(joining, shared)
                .filter(key -> all.stream()
                        .allMatch(mapping -> mapping.attribute(key).isPresent()
                                || mapping.keys().templates().containsKey(key)
                                || mappings.childrenOf(mapping).stream()
                                        .anyMatch(link -> link.relation().by().equals(List.of(key)))))
                .findFirst();
    }

    /** Ids that two entities could share get the type before them, unless the type keeps them in different partitions. */
    private Model inContainer(Model moved, List<Mapping> all, String key, String type) {
        Model result = Repartition.ofContainer(moved, into, key);
        for (Mapping mapping : all) {
            if (!key.equals(type) && mayShareIds(mapping, all)) {
                result = result.withEntity(
                        mapping.name(), entity -> Layouts.withId(entity, Layouts.lowerCamel(entity.name())));
            }
        }
        return result;
    }

    /** Numbers count up from the same start in every table. Texts are taken to differ if they do all through the sample. */
    private static boolean mayShareIds(Mapping mapping, List<Mapping> all) {
        List<AttributeType> types = mapping.identity().stream()
                .map(part -> mapping.require(part).type())
                .toList();
        Function<Mapping, Stream<Value>> ids = each -> each.entity().items().stream()
                .flatMap(item -> Stream.ofNullable(each.render(item).get(Table.ID)));
        Set<Value> own = ids.apply(mapping).collect(toSet());
        return !types.stream().allMatch(AttributeType::isId)
                && (own.isEmpty()
                        || types.contains(AttributeType.NUMBER)
                        || all.stream()
                                .filter(other -> !other.equals(mapping))
                                .flatMap(ids)
                                .anyMatch(own::contains));
    }

    private Model inTable(Model moved, Table from, List<Mapping> arriving) {
        Table target = moved.table(into).orElseThrow();
        if (from.key().names().size() != target.key().names().size()) {
            throw new EditRefusedException(
                    "Both tables need a sort key. Change the partition key of the one that has none first");
        }
        Model result = moved.withTable(
                into,
                old -> old.withIndexes(Stream.concat(
                                old.indexes().stream(),
                                from.indexes().stream()
                                        .filter(index -> old.index(index.name()).isEmpty()))
                        .toList()));
        for (Mapping mapping : arriving) {
            Planner.requireKeys(mapping);
            var keys = new LinkedHashMap<String, String>();
            IntStream.range(0, from.key().names().size())
                    .forEach(i -> keys.put(
                            target.key().names().get(i),
                            mapping.keys().template(from.key().names().get(i)).text()));
            mapping.entity()
                    .keys()
                    .forEach((key, template) ->
                            keys.putIfAbsent(key, from.key().names().contains(key) ? "" : template));
            result = result.withEntity(mapping.name(), entity -> entity.withKeys(keys));
        }
        return result;
    }
}

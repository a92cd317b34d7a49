package dev.keyloom.exchange;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.keyloom.check.Comparison;
import dev.keyloom.check.Review;
import dev.keyloom.exchange.report.Note;
import dev.keyloom.exchange.report.Report;
import dev.keyloom.model.ContainerOptions;
import dev.keyloom.model.ItemEdits;
import dev.keyloom.model.Kept;
import dev.keyloom.model.Model;
import dev.keyloom.model.Table;
import dev.keyloom.model.Target;
import dev.keyloom.model.ValueText;
import dev.keyloom.model.edit.AttributeRename;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.model.entity.Entity;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.model.pattern.AccessPattern;
import dev.keyloom.model.pattern.Statement;
import dev.keyloom.model.template.KeyTemplate;
import dev.keyloom.run.Sample;
import dev.keyloom.run.pattern.Refactoring;
import dev.keyloom.run.reshape.Layouts;
import dev.keyloom.store.dynamo.table.Names;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.MapValue;
import dev.keyloom.store.dynamo.value.NullValue;
import dev.keyloom.store.dynamo.value.Scalar;
import dev.keyloom.store.dynamo.value.StringValue;
import dev.keyloom.store.dynamo.value.Value;
import dev.keyloom.store.dynamo.value.ValueType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** Copies a model to the other target. Its entities, intents and sample stay, and the report lists what needs a decision. */
public final class Retarget {
    private final Model source;
    private final Target target;
    private final Report report;

    private Retarget(Model source, Report report) {
        this.source = source;
        this.target = source.target().other();
        this.report = report;
    }

    public static Model of(Model model, Report report) {
        Model copy = new Retarget(model, report).copy();
        Comparison comparison = Comparison.of(Review.of(Sample.of(model)), Sample.of(copy));
        comparison.notes().forEach(note -> report.add(Note.Kind.TO_DECIDE, note));
        return comparison.model();
    }

    private Model copy() {
        Model model = source;
        for (Entity entity : source.entities()) {
            // The id of a document is its key, which here is made from something else.
            if (target.holdsDocuments()
                    && entity.attribute(Table.ID).isPresent()
                    && entity.embedding().isEmpty()
                    && source.tableOf(entity)
                            .filter(table -> !table.key().names().getLast().equals(Table.ID))
                            .isPresent()) {
                String name =
                        Layouts.otherNameForId(source.entity(entity.viewOf()).orElse(entity));
                model = Refactoring.rename(model, new AttributeRename(entity.name(), Table.ID, name));
                report.about(entity.name())
                        .add(
                                Note.Kind.CHANGED,
                                "The attribute id is now " + name + ", since a document's id is its key");
            }
        }
        Mappings mappings = Mappings.of(model);
        Model copy = model.withTarget(target)
                .withWorkbench(Kept.NOTHING)
                .withEachPattern(this::pattern)
                .withTables(model.tables().stream()
                        .map(table -> target == Target.COSMOS ? container(table) : table(table, mappings))
                        .toList());
        return copy.withEachEntity(entity -> entity.embedding().isPresent()
                        || !mappings.require(entity.name()).hasTable()
                ? entity
                : entity(mappings.require(entity.name())));
    }

    private Table container(Table table) {
        table.indexes()
                .forEach(index -> report.about(table.name())
                        .add(
                                Note.Kind.TO_DECIDE,
                                "Cosmos DB has no such index. Its patterns query across partitions, unless a view serves them",
                                index.name()));
        if (!table.ttl().isEmpty()) {
            report.about(table.name())
                    .add(
                            Note.Kind.TO_DECIDE,
                            "Cosmos DB counts a time to live from the last write, and reads no time from an attribute",
                            table.ttl());
        }
        String last = table.key().names().getLast();
        return Table.container(table.name(), table.key().partition())
                .withDescription(table.description())
                .withItems(
                        table.allItems().stream()
                                .map(item -> {
                                    Map<String, Value> values =
                                            ((MapValue) AttributeType.toPlain(new MapValue(item.toMap()))).members();
                                    var withId = new LinkedHashMap<>(values);
                                    if (!last.equals(Table.ID) && values.get(Table.ID) instanceof Value own) {
                                        withId.put("ownId", own);
                                    }
                                    if (values.get(last) instanceof Scalar key) {
                                        withId.put(Table.ID, Value.of(idText(key.text())));
                                    }
                                    return Item.of(withId);
                                })
                                .toList(),
                        List.of());
    }

    private Table table(Table container, Mappings mappings) {
        Report notes = report.about(container.name());
        if (container
                .container()
                .filter(options -> !options.withThroughput(ContainerOptions.DEFAULT.throughput())
                        .equals(ContainerOptions.DEFAULT))
                .isPresent()) {
            notes.add(
                    Note.Kind.TO_DECIDE,
                    "Its unique keys, time to live, indexing policy and feed mode have no place in a table");
        }
        if (container.key().partition().size() > 1) {
            notes.add(
                    Note.Kind.TO_DECIDE,
                    "The first level of its key is the partition key, and the others start the sort key");
        }
        String name = (container.name().length() < Names.MIN_LENGTH ? container.name() + "Table" : container.name())
                .replaceAll("[^" + Names.CHARACTERS + "]", "_");
        if (!name.equals(container.name())) {
            notes.add(Note.Kind.TO_DECIDE, "DynamoDB would refuse its name. Rename it, as to " + name);
        }
        List<String> key = container.key().names();
        Table table = mappings.in(container.name()).isEmpty()
                        && key.size() <= 2
                        && container.items().stream()
                                .allMatch(item -> key.stream().allMatch(part -> item.get(part) instanceof StringValue))
                ? new Table(container.name(), container.key())
                : Target.DYNAMODB.newTable(container.name());
        return table.withDescription(container.description())
                .withItems(
                        container.items().stream()
                                .map(item -> table.key().equals(container.key())
                                        ? item
                                        : ItemEdits.overlay(
                                                Item.of(
                                                        "PK",
                                                        Value.of(joined(item, key.subList(0, 1))),
                                                        "SK",
                                                        Value.of(joined(item, rest(key)))),
                                                container.plain(item)))
                                .toList(),
                        List.of());
    }

    private Entity entity(Mapping mapping) {
        Entity entity =
                mapping.entity().withIdentity(mapping.identity()).withFacet("").withSparse(Map.of());
        List<String> key = mapping.table().key().names();
        if (!mapping.keys().covers(mapping.table().key())) {
            return entity.withKeys(Map.of());
        }
        UnaryOperator<String> template = name -> mapping.keys().template(name).text();
        if (target == Target.DYNAMODB) {
            return entity.withKeys(new TreeMap<>(Map.of(
                    "PK",
                    template.apply(key.getFirst()),
                    "SK",
                    rest(key).stream().map(template).collect(joining("#")))));
        }
        var keys = new LinkedHashMap<String, String>();
        keys.put(key.getFirst(), entity.keys().getOrDefault(key.getFirst(), ""));
        keys.put(
                Table.ID,
                key.getLast().equals(Table.ID) && !mapping.keys().isBuilt(Table.ID)
                        ? ""
                        : new KeyTemplate(mapping.keys().template(key.getLast()).parts().stream()
                                        .map(part -> part instanceof KeyTemplate.Text(var text)
                                                ? new KeyTemplate.Text(idText(text))
                                                : part)
                                        .toList())
                                .text());
        return entity.withKeys(keys)
                .withAttributes(entity.attributes().stream()
                        .map(each -> each.with(
                                Attribute.Trait.UNSTORED,
                                each.name().equals(Table.ID)
                                        ? each.type().stored() != ValueType.S
                                        : each.is(Attribute.Trait.UNSTORED)
                                                && mapping.keyAttributes().contains(each.name())))
                        .toList());
    }

    private AccessPattern pattern(AccessPattern pattern) {
        boolean isTied = pattern.steps().stream()
                .anyMatch(step -> step instanceof Statement
                        || step.requests().stream()
                                .anyMatch(request -> !request.index().isEmpty()
                                        || !request.key().isEmpty()));
        if (!pattern.steps().isEmpty()) {
            report.add(
                    Note.Kind.TO_DECIDE,
                    isTied && pattern.intent().isPresent()
                            ? "The written steps named keys of "
                                    + source.target().label() + ", and are now derived from the intent"
                            : "The steps were written for " + source.target().label(),
                    pattern.name());
        }
        pattern.measured()
                .ifPresent(_ ->
                        report.add(Note.Kind.LEFT_OUT, "A measured charge holds for Cosmos DB alone", pattern.name()));
        return (isTied && pattern.intent().isPresent() ? pattern.withSteps(List.of()) : pattern)
                .withMeasured(Optional.empty())
                .withExamples(pattern.examples().stream()
                        .map(example -> example.withExpect(example.expect()
                                .withRcu(Optional.empty())
                                .withWcu(Optional.empty())
                                .withFansOut(Optional.empty())))
                        .toList());
    }

    /** An id is part of a URL, in which these signs mean something else. */
    private static String idText(String key) {
        return key.replaceAll("[/\\\\?#]", ":");
    }

    private static List<String> rest(List<String> key) {
        return key.subList(key.size() > 1 ? 1 : 0, key.size());
    }

    private static String joined(Item item, List<String> names) {
        return names.stream()
                .map(name -> ValueText.of(requireNonNullElse(item.get(name), NullValue.NULL)))
                .collect(joining("#"));
    }
}

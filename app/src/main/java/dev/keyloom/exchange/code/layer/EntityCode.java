package dev.keyloom.exchange.code.layer;

import dev.keyloom.exchange.code.tree.Code;
import dev.keyloom.exchange.code.tree.Line;
import dev.keyloom.exchange.code.tree.Names;
import dev.keyloom.exchange.code.tree.Routine;
import dev.keyloom.exchange.code.tree.Type;
import dev.keyloom.exchange.code.tree.Unit;
import dev.keyloom.model.Table;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.expression.Expression;
import dev.keyloom.model.mapping.Embedding;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.template.Format;
import dev.keyloom.model.template.KeyTemplate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** One entity's record: how other code names its values, builds its keys and converts it. */
final class EntityCode {
    private static final Code.Variable ITEM = new Code.Variable("item", Type.ITEM);
    private static final Code.Variable ELEMENT = new Code.Variable("element", Type.ITEM);

    private final Mapping mapping;
    private final Names names;
    private final Type type;
    private final Code table;
    private final Code.Global layout;
    private final Optional<EntityCode> host;
    private final Map<String, Unit.Field> fields = new LinkedHashMap<>();
    private final Map<String, String> builders = new LinkedHashMap<>();

    EntityCode(Mapping mapping, Code table, Optional<EntityCode> host, Names names) {
        this.mapping = mapping;
        this.table = table;
        this.host = host;
        this.names = names;
        type = Type.named(names.type(mapping.name()));
        layout = new Code.Global(names.constant(mapping.name(), "Layout"), Layouts.LAYOUT);
        Names members = names.members();
        for (Attribute attribute : mapping.attributes()) {
            if (!attribute.isComputed()) {
                fields.put(attribute.name(), fieldOf(attribute, members.field(attribute.name())));
            }
        }
        mapping.keys().templates().keySet().stream()
                .filter(mapping.keys()::isBuilt)
                .forEach(key -> builders.put(key, members.value(key + " of")));
    }

    /** The name of its record, which also has its functions. */
    String name() {
        return type.name();
    }

    /** What its record calls an attribute. Constants and hashed shards follow from the design, and are no members. */
    Optional<String> memberFor(String attribute) {
        return Optional.ofNullable(fields.get(attribute)).map(Unit.Field::name);
    }

    static Type typeOf(Attribute attribute) {
        Type stored = Type.stored(attribute.type().stored());
        return attribute.is(Attribute.Trait.OPTIONAL) ? stored.orAbsent() : stored;
    }

    Mapping mapping() {
        return mapping;
    }

    Type type() {
        return type;
    }

    Code table() {
        return table;
    }

    boolean isEmbedded() {
        return host.isPresent();
    }

    /** The entity whose items it is stored in. */
    EntityCode root() {
        return host.map(EntityCode::root).orElse(this);
    }

    Set<String> attributes() {
        return fields.keySet();
    }

    /** An attribute of a record of it. */
    Code valueIn(Code record, String attribute) {
        return complete(name -> fields.get(name) instanceof Unit.Field field
                        ? new Code.Member(record, field.name(), field.type())
                        : Code.absent())
                .apply(attribute);
    }

    Code valueInFirst(Code list, String attribute) {
        return complete(name -> fields.get(name) instanceof Unit.Field field
                        ? new Code.OfFirst(list, field.name(), field.type().orAbsent())
                        : Code.absent())
                .apply(attribute);
    }

    /** Some values, and those that follow from the design. */
    Function<String, Code> complete(Function<String, Code> values) {
        return name -> mapping.attribute(name)
                .filter(Attribute::isComputed)
                .map(attribute -> attribute
                        .constant()
                        .map(constant -> Code.of(attribute.type().fromPlain(constant)))
                        .orElseGet(() -> Code.call(
                                "shardOf",
                                Type.NUMBER.orAbsent(),
                                hashedFor(attribute, values),
                                Code.integer(attribute.shards().count()))))
                .orElseGet(() -> values.apply(name));
    }

    /** One key's value, from complete values. */
    Code keyValue(String key, Function<String, Code> values) {
        if (!(builders.get(key) instanceof String builder)) {
            return values.apply(key);
        }
        List<Code> arguments = inputsOf(key).stream()
                .map(input -> values.apply(input.name()).as(inputType(input)))
                .toList();
        return new Code.Call(name(), builder, arguments, rendered(key, values).type());
    }

    /** The same, or absent if the item is left out of the index. */
    Code carriedKey(String key, Function<String, Code> values) {
        return ifCarried(key, values, keyValue(key, values));
    }

    Code ifCarried(String key, Function<String, Code> values, Code value) {
        Expression condition = mapping.keys().conditionFor(key);
        return condition.isAlways()
                ? value
                : new Code.Choice(
                        Conditions.closed(values).of(condition),
                        value,
                        Code.absent(),
                        value.type().orAbsent());
    }

    /** The table's key, from the values of {@link Mapping#keyInputs}. */
    Code key(Function<String, Code> values) {
        return function(
                "keyFor",
                Type.ITEM,
                mapping.keyInputs().stream()
                        .map(name -> values.apply(name).as(typeOf(mapping.require(name))))
                        .toArray(Code[]::new));
    }

    Code create(Function<String, Code> values) {
        var members = new LinkedHashMap<String, Code>();
        fields.forEach((attribute, field) ->
                members.put(field.name(), values.apply(attribute).as(field.type())));
        return new Code.New(members, type);
    }

    Code recognises(Code item) {
        return function("recognises", Type.TRUTH, item);
    }

    Code fromItem(Code item) {
        return function("fromItem", type, item);
    }

    /** For an embedded entity, the element that holds it. */
    Code toItem(Code record) {
        return function("toItem", Type.ITEM, record);
    }

    /** The function from a stored item to the records of it that are there. */
    Code reader() {
        return new Code.Reference(name(), "readFrom", type.list());
    }

    /** The function from a record of its host to those that are inside. */
    Code extractor() {
        return new Code.Reference(name(), "inside", type.list());
    }

    Optional<Unit.Constant> layout() {
        return isEmbedded() ? Optional.empty() : Optional.of(new Unit.Constant(layout, Layouts.of(mapping, table)));
    }

    /** The others are all the entities of the model. */
    Unit.Shape shape(Collection<EntityCode> others) {
        var routines = new ArrayList<Routine>();
        builders.forEach((key, builder) -> routines.add(withParameters(
                builder,
                mapping.table().keyLabel(key) + ": "
                        + mapping.keys().template(key).text(),
                inputsOf(key),
                this::inputType,
                values -> rendered(key, values))));
        routines.add(withParameters(
                "keyFor",
                isEmbedded() ? "The key of the item that holds it." : "The key of its item.",
                mapping.keyInputs().stream().map(mapping::require).toList(),
                EntityCode::typeOf,
                values -> Code.item(mapping.table().key().names(), key -> keyValue(key, complete(values)))));
        routines.addAll(host.map(this::inside).orElseGet(() -> conversions(others)));
        return new Unit.Shape(
                name(),
                Stream.of(
                                mapping.entity().description(),
                                name().equals(mapping.name()) ? "" : "The entity " + mapping.name() + ".",
                                host.map(holder -> "It is stored inside " + holder.name() + ".")
                                        .orElse(""))
                        .toList(),
                List.copyOf(fields.values()),
                routines);
    }

    /** A member that could not keep its attribute's name says which it stands for. */
    private static Unit.Field fieldOf(Attribute attribute, String member) {
        boolean isPlain =
                member.replace("_", "").equalsIgnoreCase(attribute.name().replace("_", ""));
        return new Unit.Field(
                member,
                typeOf(attribute),
                ((isPlain ? "" : "The attribute " + attribute.name() + ". ") + attribute.description()).strip());
    }

    private List<Routine> conversions(Collection<EntityCode> others) {
        List<Code.Global> rivals = others.stream()
                .filter(other -> !other.equals(this)
                        && !other.isEmbedded()
                        && other.table.equals(table)
                        && Layouts.overlap(mapping, other.mapping))
                .map(other -> other.layout)
                .toList();
        boolean readsKeys = !fields.keySet().stream().allMatch(mapping::isStored)
                || mapping.table().indexes().stream()
                        .anyMatch(index -> !index.projection().all());
        var values = new Code.Variable("values", Type.ITEM);
        var record = new Code.Variable(names.inner().value(mapping.name(), "entity"), type);
        var stored = new LinkedHashMap<String, Code>();
        Function<String, Code> own = name -> valueIn(record, name);
        mapping.table().key().names().forEach(key -> stored.put(key, keyValue(key, own)));
        mapping.attributes().stream()
                .map(Attribute::name)
                .filter(mapping::isStored)
                .forEach(name -> stored.put(name, own.apply(name)));
        mapping.builtIndexKeys().forEach(key -> stored.put(key, carriedKey(key, own)));
        return List.of(
                Routine.giving(
                        "recognises",
                        "Whether a stored item is one of these, by its constants and its key.",
                        List.of(ITEM),
                        layout.method("recognises", Type.TRUTH, ITEM, Code.list(Layouts.LAYOUT, rivals))),
                new Routine(
                        "fromItem",
                        List.of(readsKeys ? "With the values that live only in keys." : ""),
                        List.of(ITEM),
                        List.of(),
                        List.of(),
                        type,
                        List.of(
                                new Line.Let(values, layout.method("valuesIn", Type.ITEM, ITEM)),
                                new Line.Return(create(name -> Conditions.valueAt(readsKeys ? values : ITEM, name))))),
                Routine.giving(
                        "toItem",
                        "A key that lacks a value is left out, and with it the item from that index.",
                        List.of(record),
                        Code.call("withoutAbsent", Type.ITEM, new Code.ItemOf(stored))),
                Routine.giving(
                        "readFrom",
                        "",
                        List.of(ITEM),
                        new Code.Choice(
                                recognises(ITEM),
                                Code.list(type, List.of(fromItem(ITEM))),
                                Code.list(type, List.of()),
                                type.list())));
    }

    private List<Routine> inside(EntityCode holder) {
        Embedding embedding = mapping.embedding().orElseThrow();
        Names scope = names.inner();
        var parent = new Code.Variable(scope.value(holder.mapping.name(), "host"), holder.type);
        var record = new Code.Variable(scope.value(mapping.name(), "entity"), type);
        Code elements = Code.call("elementsIn", Type.ITEM.list(), holder.valueIn(parent, embedding.attribute()));
        Code fromElement = Code.lambda(
                ELEMENT,
                element -> create(name -> embedding.outer().get(name) instanceof String theirs
                        ? holder.valueIn(parent, theirs)
                        : Conditions.valueAt(element, name)));
        List<String> own = mapping.attributes().stream()
                .map(Attribute::name)
                .filter(name -> !embedding.outer().containsKey(name))
                .toList();
        return List.of(
                Routine.giving("inside", "", List.of(parent), Code.call("mapEach", type.list(), elements, fromElement)),
                Routine.giving(
                        "toItem",
                        "Its element, without what the host has.",
                        List.of(record),
                        Code.call("withoutAbsent", Type.ITEM, Code.item(own, name -> valueIn(record, name)))),
                Routine.giving(
                        "readFrom",
                        "",
                        List.of(ITEM),
                        Code.call(
                                "readEach",
                                type.list(),
                                holder.function("readFrom", holder.type.list(), ITEM),
                                extractor())));
    }

    private Routine withParameters(
            String name,
            String doc,
            List<Attribute> inputs,
            Function<Attribute, Type> types,
            Function<Function<String, Code>, Code> body) {
        Names scope = names.inner();
        var parameters = new LinkedHashMap<String, Code.Variable>();
        inputs.forEach(input ->
                parameters.put(input.name(), new Code.Variable(scope.value(input.name()), types.apply(input))));
        return Routine.giving(
                name,
                doc,
                List.copyOf(parameters.values()),
                body.apply(attribute -> parameters.get(attribute) instanceof Code parameter
                        ? parameter
                        : complete(_ -> Code.absent()).apply(attribute)));
    }

    /** A partition key of Cosmos DB takes the type of the one attribute that it repeats. */
    Code rendered(String key, Function<String, Code> values) {
        KeyTemplate template = mapping.keys().template(key);
        if (mapping.target().holdsDocuments()
                && !key.equals(Table.ID)
                && template.parts().size() == 1
                && template.parts().getFirst() instanceof KeyTemplate.Placeholder(var attribute, Format.Plain _)) {
            return values.apply(attribute).as(inputType(mapping.require(attribute)));
        }
        return Spelling.typed(Spelling.of(template, values), mapping.table().keyType(key));
    }

    private List<Attribute> inputsOf(String key) {
        return mapping.keys().template(key).attributes().stream()
                .map(mapping::require)
                .filter(attribute -> attribute.constant().isEmpty())
                .toList();
    }

    /** A hashed shard is absent if what it hashes is. */
    private Type inputType(Attribute attribute) {
        return attribute.isComputed() ? typeOf(attribute).orAbsent() : typeOf(attribute);
    }

    private Code hashedFor(Attribute shard, Function<String, Code> values) {
        return mapping.attribute(shard.shards().by())
                .map(by -> by.constant().map(Code::of).orElseGet(() -> values.apply(by.name())))
                .orElse(Code.absent());
    }

    private Code function(String name, Type result, Code... arguments) {
        return new Code.Call(name(), name, List.of(arguments), result);
    }
}

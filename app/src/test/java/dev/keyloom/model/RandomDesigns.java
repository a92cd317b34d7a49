package dev.keyloom.model;

import static java.util.stream.Collectors.toMap;

import dev.keyloom.model.edit.AttributeRename;
import dev.keyloom.model.edit.EntityEdits;
import dev.keyloom.model.edit.EntityRename;
import dev.keyloom.model.edit.KeyChanges;
import dev.keyloom.model.edit.PatternEdits;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.model.entity.Constraint;
import dev.keyloom.model.entity.Domain;
import dev.keyloom.model.entity.Duplicate;
import dev.keyloom.model.entity.Entity;
import dev.keyloom.model.entity.Production;
import dev.keyloom.model.entity.Relation;
import dev.keyloom.model.entity.Shards;
import dev.keyloom.model.expression.Bindings;
import dev.keyloom.model.expression.Expression;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.model.pattern.AccessPattern;
import dev.keyloom.model.pattern.Example;
import dev.keyloom.model.pattern.Expectation;
import dev.keyloom.model.pattern.Rate;
import dev.keyloom.model.pattern.Request;
import dev.keyloom.model.pattern.RequestGroup;
import dev.keyloom.model.pattern.Statement;
import dev.keyloom.model.pattern.Step;
import dev.keyloom.run.pattern.Refactoring;
import dev.keyloom.run.sample.Adoption;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.NullValue;
import dev.keyloom.store.dynamo.value.Value;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;

/** Seeded entities and patterns, and edits of them. Their names are few, so that some point at something and some do not. */
final class RandomDesigns {
    private final Dice dice;
    private final RandomTexts texts;

    RandomDesigns(Dice dice) {
        this.dice = dice;
        texts = new RandomTexts(dice);
    }

    Model addedTo(Model model) {
        return model.withScale(Scale.UNKNOWN
                        .withHorizonMonths(figure())
                        .withPeakToAverage(figure())
                        .withDescription(nameOrNone()))
                .withEntities(texts.names(1, 4).stream()
                        .map(name -> entity(name, dice.pick(model.tables())))
                        .toList())
                .withPatterns(texts.names(1, 4).stream().map(this::pattern).toList());
    }

    /** One edit of the kinds that the window makes, which may be refused. */
    Model edited(Model model) {
        Table table = dice.pick(model.tables());
        if (model.entities().isEmpty() || model.patterns().isEmpty()) {
            return addedTo(model);
        }
        String entity = dice.pick(model.entities()).name();
        String pattern = dice.pick(model.patterns()).name();
        String key = dice.pick(List.copyOf(table.keyNames()));
        String one = texts.name();
        String other = texts.name();
        return switch (dice.below(16)) {
            case 0 ->
                EntityEdits.add(
                        model,
                        TableEdits.freeName("Entity", name -> model.entity(name).isPresent()),
                        table.name());
            case 1 -> EntityEdits.remove(model, entity);
            case 2 -> EntityRename.entity(model, entity, other);
            case 3 -> Refactoring.renameRelation(model, entity, one, other);
            case 4 -> Refactoring.rename(model, new AttributeRename(entity, one, other));
            case 5 -> Refactoring.renameInTable(model, table.name(), key, other);
            case 6 -> model.withEntity(entity, old -> EntityEdits.add(old, attribute(one)));
            case 7 -> EntityEdits.changeWithItems(model, entity, one, _ -> attribute(one));
            case 8 -> model.withEntity(entity, old -> EntityEdits.removeAttribute(old, one));
            case 9 -> model.withEntity(entity, old -> EntityEdits.setKey(old, table, key, template()));
            case 10 ->
                model.withEntity(
                        entity,
                        old -> EntityEdits.changeItem(
                                old,
                                0,
                                item -> EntityEdits.setCell(
                                        Mappings.of(model).require(entity),
                                        item,
                                        dice.pick(one, key),
                                        texts.literal())));
            case 11 -> Adoption.adoptLoose(model, table.name());
            case 12 -> KeyChanges.inTable(model, table.name(), old -> TableEdits.renameIndex(old, "GSI1", "Other"));
            case 13 -> PatternEdits.rename(model, pattern, other);
            case 14 -> PatternEdits.remove(model, pattern);
            default -> model.withPattern(pattern, _ -> pattern(pattern));
        };
    }

    private Entity entity(String name, Table table) {
        return Entity.named(name, dice.pick(table.name(), ""))
                .withDescription(nameOrNone())
                .withIdentity(texts.names(0, 2))
                .withProduction(Production.UNKNOWN
                        .withCount(figure())
                        .withBytes(figure())
                        .withHottestShare(maybe(() -> new BigDecimal("0.25")))
                        .withHottestDescription(nameOrNone()))
                .withAttributes(texts.names(2, 12).stream().map(this::attribute).toList())
                .withRelations(texts.names(0, 2).stream()
                        .map(relation -> Relation.of(relation, texts.name(), texts.names(0, 2))
                                .withLargest(figure())
                                .withMax(figure())
                                .withChecked(dice.oneIn(2))
                                .withCascades(dice.oneIn(2)))
                        .toList())
                .withConstraints(dice.several(
                        0,
                        2,
                        () -> Constraint.saying(nameOrNone())
                                .withUnique(texts.names(0, 2))
                                .withMany(texts.names(0, 1))
                                .withHolds(conditionOrNone())))
                .withKeys(table.keyNames().stream()
                        .collect(toMap(key -> key, _ -> template(), (first, _) -> first, LinkedHashMap::new)))
                .withSparse(Map.of("GSI1", conditionOrNone()))
                .withItems(dice.several(0, 3, this::values));
    }

    private Attribute attribute(String name) {
        Supplier<Duplicate> duplicate =
                () -> new Duplicate(texts.name() + "." + texts.name(), dice.pick(List.of(Duplicate.Upkeep.values())));
        return Attribute.named(name)
                .withDeclaredType(maybe(() -> dice.pick(List.of(AttributeType.values()))))
                .withReferences(nameOrNone())
                .with(dice.pick(List.of(Attribute.Trait.values())), dice.oneIn(2))
                .withConstant(maybe(() -> Value.of(texts.name())))
                .withInitial(maybe(texts::literal).filter(value -> !(value instanceof NullValue)))
                .withDomain(Domain.ANY
                        .withPattern(nameOrNone())
                        .withMin(figure())
                        .withMax(figure())
                        .withValues(dice.several(0, 2, texts::literal)))
                .withCounts(maybe(duplicate))
                .withCopies(maybe(duplicate))
                .withShards(dice.oneIn(4) ? new Shards(1 + dice.below(5), texts.name()) : Shards.DEFAULT);
    }

    private AccessPattern pattern(String name) {
        return AccessPattern.named(name)
                .withRate(new Rate(figure(), figure(), figure(), dice.oneIn(2), dice.oneIn(2)))
                .withIntent(maybe(texts::intent))
                .withRequires(conditionOrNone())
                .withSteps(dice.several(0, 3, this::step))
                .withExamples(dice.several(0, 2, this::example));
    }

    private Step step() {
        return switch (dice.below(4)) {
            case 0 ->
                new RequestGroup(
                        dice.oneIn(2),
                        false,
                        dice.several(0, 3, this::request),
                        nameOrNone(),
                        nameOrNone(),
                        conditionOrNone());
            case 1 ->
                Statement.of(dice.pick("", "SELECT * FROM Table0 WHERE PK = :a"))
                        .withEach(nameOrNone());
            default -> request();
        };
    }

    private Request request() {
        return new Request(
                        Request.Kind.QUERY,
                        texts.names(0, 2),
                        nameOrNone(),
                        dice.pick("", "GSI1"),
                        conditionOrNone(),
                        Bindings.of(texts.terms()),
                        conditionOrNone(),
                        texts.assignments(),
                        conditionOrNone(),
                        dice.oneIn(2),
                        texts.order().text(),
                        number(),
                        number(),
                        texts.tally(),
                        texts.names(0, 2),
                        dice.oneIn(2),
                        nameOrNone(),
                        conditionOrNone(),
                        nameOrNone())
                .into(dice.pick(List.of(Request.Kind.values())));
    }

    private Example example() {
        Expectation expect = Expectation.SUCCESS
                .withFails(nameOrNone())
                .withReasons(texts.names(0, 2))
                .withCount(number())
                .withItems(maybe(() -> dice.several(0, 2, this::values)))
                .withTotal(figure())
                .withMore(maybe(() -> dice.oneIn(2)))
                .withRequests(number())
                .withRcu(figure())
                .withWcu(figure());
        return Example.of(values(), expect)
                .withName(nameOrNone())
                .withPage(number().orElse(1))
                .withBefore(dice.several(0, 2, () -> new Example.Earlier(texts.name(), values())));
    }

    private String template() {
        return String.join("", dice.several(0, 3, () -> dice.pick("K#", "{a}", "{set:03}", "{" + texts.name() + "}")));
    }

    private Item values() {
        return Item.of(texts.names(0, 12).stream().collect(toMap(name -> name, _ -> texts.literal())));
    }

    private String nameOrNone() {
        return maybe(texts::name).orElse("");
    }

    private String conditionOrNone() {
        return maybe(texts::condition).map(Expression::text).orElse("");
    }

    private Optional<BigDecimal> figure() {
        return maybe(() -> BigDecimal.valueOf(dice.below(2000), dice.below(3)).stripTrailingZeros());
    }

    private OptionalInt number() {
        return dice.oneIn(3) ? OptionalInt.of(1 + dice.below(3)) : OptionalInt.empty();
    }

    private <T> Optional<T> maybe(Supplier<T> value) {
        return dice.oneIn(3) ? Optional.of(value.get()) : Optional.empty();
    }
}

package dev.keyloom.model.file;

import static java.util.stream.Collectors.toSet;

import dev.keyloom.model.DocumentForm;
import dev.keyloom.model.Target;
import dev.keyloom.model.Wording;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.model.entity.Constraint;
import dev.keyloom.model.entity.Domain;
import dev.keyloom.model.entity.Duplicate;
import dev.keyloom.model.entity.Entity;
import dev.keyloom.model.entity.Production;
import dev.keyloom.model.entity.Relation;
import dev.keyloom.model.entity.Shards;
import dev.keyloom.store.dynamo.value.Value;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.stream.Stream;

/** Reads one element of a model file's "entities". Only the shape is checked: what a name points at is for findings. */
final class EntityReader {
    private EntityReader() {}

    static Entity read(JsonAt entity, Target target) {
        entity.allowOnly(
                "name",
                "description",
                "table",
                "facet",
                "viewOf",
                "identity",
                "count",
                "bytes",
                "keptDays",
                "hottest",
                "attributes",
                "relations",
                "constraints",
                "keys",
                "sparse",
                "items");
        return new Entity(
                entity.member("name").text(),
                entity.text("description"),
                entity.text("table"),
                entity.text("facet"),
                entity.text("viewOf"),
                entity.names("identity"),
                production(entity),
                entity.members("attributes", EntityReader::attribute).values().stream()
                        .toList(),
                relations(entity),
                entity.elements("constraints").stream()
                        .map(EntityReader::constraint)
                        .toList(),
                keys(entity, target),
                entity.members("sparse", JsonAt::text),
                entity.elements("items").stream().map(JsonAt::plainItem).toList());
    }

    /** A key of Cosmos DB may be named by its path. */
    private static Map<String, String> keys(JsonAt entity, Target target) {
        var keys = new LinkedHashMap<String, String>();
        entity.members("keys", template -> template).forEach((name, template) -> {
            if (keys.put(target.holdsDocuments() ? DocumentForm.attributeOf(name) : name, template.text()) != null) {
                throw template.error("the key is given twice");
            }
        });
        return keys;
    }

    private static Production production(JsonAt entity) {
        Optional<JsonAt> hottest = entity.optional("hottest");
        hottest.ifPresent(busiest -> busiest.allowOnly("description", "share", "zipf"));
        return new Production(
                entity.amount("count"),
                entity.amount("bytes"),
                entity.amount("keptDays"),
                hottest.flatMap(busiest -> busiest.optional("share")).map(JsonAt::share),
                hottest.flatMap(busiest -> busiest.amount("zipf")),
                hottest.map(busiest -> busiest.text("description")).orElse(""));
    }

    private static Attribute attribute(JsonAt attribute) {
        if (attribute.node().isString()) {
            return Attribute.of(attribute.name(), type(attribute));
        }
        attribute.allowOnly(
                "type",
                "description",
                "references",
                "const",
                "default",
                "optional",
                "mutable",
                "unique",
                "version",
                "approximate",
                "stored",
                "pattern",
                "min",
                "max",
                "values",
                "shares",
                "counts",
                "copies",
                "count",
                "by",
                "largest",
                "checked",
                "onDelete");
        return new Attribute(
                attribute.name(),
                attribute.text("description"),
                attribute.optional("type").map(EntityReader::type),
                saysMoreOfItsRelation(attribute) ? "" : attribute.text("references"),
                Stream.of(Attribute.Trait.values())
                        .filter(trait -> has(attribute, trait))
                        .collect(toSet()),
                attribute.optional("const").map(JsonAt::plainValue),
                attribute.optional("default").map(JsonAt::plainValue),
                domain(attribute),
                attribute.optional("counts").map(EntityReader::duplicate),
                attribute.optional("copies").map(EntityReader::duplicate),
                new Shards(
                        attribute.wholeNumber("count", 1, Shards.MAX_COUNT).orElse(Shards.DEFAULT.count()),
                        attribute.optional("by").map(JsonAt::text).orElse(Shards.RANDOM)));
    }

    /** Strings can stand with their shares in one object. */
    private static Domain domain(JsonAt attribute) {
        Domain bounded = Domain.ANY
                .withPattern(attribute.text("pattern"))
                .withMin(attribute.optional("min").map(JsonAt::number))
                .withMax(attribute.optional("max").map(JsonAt::number));
        if (attribute.node().path("values").isObject()
                && attribute.optional("shares").isEmpty()) {
            SequencedMap<String, BigDecimal> shares = attribute.members("values", JsonAt::share);
            return bounded.withValues(
                            shares.keySet().stream().<Value>map(Value::of).toList())
                    .withShares(List.copyOf(shares.values()));
        }
        return bounded.withValues(attribute.elements("values").stream()
                        .map(JsonAt::plainValue)
                        .toList())
                .withShares(
                        attribute.elements("shares").stream().map(JsonAt::share).toList());
    }

    private static boolean has(JsonAt attribute, Attribute.Trait trait) {
        return trait == Attribute.Trait.UNSTORED
                ? !attribute.optional("stored").map(JsonAt::truth).orElse(true)
                : attribute.isOn(Wording.word(trait));
    }

    private static AttributeType type(JsonAt type) {
        return type.text().equals("set")
                ? AttributeType.STRING_SET
                : type.oneOf(List.of(AttributeType.values()), AttributeType::id);
    }

    private static Duplicate duplicate(JsonAt duplicate) {
        if (duplicate.node().isString()) {
            return new Duplicate(duplicate.text(), Duplicate.Upkeep.TRANSACTION);
        }
        duplicate.allowOnly("of", "description", "kept");
        return new Duplicate(
                duplicate.member("of").text(),
                duplicate
                        .optional("kept")
                        .map(kept -> kept.oneOf(List.of(Duplicate.Upkeep.values()), Wording::word))
                        .orElse(Duplicate.Upkeep.TRANSACTION),
                duplicate.text("description"));
    }

    /** A reference that says more than whom it references is a relation of the attribute's name. */
    private static List<Relation> relations(JsonAt entity) {
        SequencedMap<String, Relation> relations = entity.members("relations", EntityReader::relation);
        for (JsonAt attribute : entity.members("attributes", each -> each).values()) {
            if (saysMoreOfItsRelation(attribute)) {
                var reference = Relation.of(
                        attribute.name(), attribute.member("references").text(), List.of(attribute.name()));
                if (relations.put(reference.name(), withRules(reference, attribute)) != null) {
                    throw attribute.error("a relation is already called " + reference.name());
                }
            }
        }
        return List.copyOf(relations.values());
    }

    private static boolean saysMoreOfItsRelation(JsonAt attribute) {
        return Stream.of("largest", "checked", "onDelete").anyMatch(attribute.node()::hasNonNull);
    }

    private static Relation relation(JsonAt relation) {
        relation.allowOnly("to", "description", "by", "largest", "max", "checked", "onDelete", "embedded");
        return withRules(Relation.of(relation.name(), relation.member("to").text(), relation.names("by")), relation)
                .withDescription(relation.text("description"))
                .withMax(relation.amount("max"))
                .withEmbedded(relation.text("embedded"));
    }

    private static Relation withRules(Relation relation, JsonAt rules) {
        return relation.withLargest(rules.amount("largest"))
                .withChecked(rules.isOn("checked"))
                .withRetains(rules.text("onDelete").equals("keep"))
                .withCascades(rules.optional("onDelete")
                        .filter(rule -> rule.oneOf(List.of("keep", "cascade"), word -> word)
                                .equals("cascade"))
                        .isPresent());
    }

    private static Constraint constraint(JsonAt constraint) {
        constraint.allowOnly("says", "description", "unique", "many", "holds");
        return new Constraint(
                constraint.text("says"),
                constraint.names("unique"),
                constraint.names("many"),
                constraint.text("holds"),
                constraint.text("description"));
    }
}

package dev.keyloom.model.file;

import static java.util.stream.Collectors.toSet;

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
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;

/** Reads one element of a model file's "entities". Only the shape is checked: what a name points at is for findings. */
final class EntityReader {
    private EntityReader() {}

    static Entity read(JsonAt entity) {
        entity.allowOnly(
                "name",
                "description",
                "table",
                "facet",
                "identity",
                "count",
                "bytes",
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
                entity.names("identity"),
                new Production(
                        entity.amount("count"),
                        entity.amount("bytes"),
                        entity.optional("hottest").map(EntityReader::hottest)),
                entity.members("attributes", EntityReader::attribute).values().stream()
                        .toList(),
                entity.members("relations", EntityReader::relation).values().stream()
                        .toList(),
                entity.elements("constraints").stream()
                        .map(EntityReader::constraint)
                        .toList(),
                entity.members("keys", JsonAt::text),
                entity.members("sparse", JsonAt::text),
                entity.elements("items").stream().map(JsonAt::plainItem).toList());
    }

    private static BigDecimal hottest(JsonAt hottest) {
        hottest.allowOnly("share");
        return hottest.member("share").share();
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
                "stored",
                "pattern",
                "min",
                "max",
                "values",
                "shares",
                "counts",
                "copies",
                "count",
                "by");
        return new Attribute(
                attribute.name(),
                attribute.text("description"),
                attribute.optional("type").map(EntityReader::type),
                attribute.text("references"),
                Stream.of(Attribute.Trait.values())
                        .filter(trait -> has(attribute, trait))
                        .collect(toSet()),
                attribute.optional("const").map(JsonAt::plainValue),
                attribute.optional("default").map(JsonAt::plainValue),
                new Domain(
                        attribute.text("pattern"),
                        attribute.optional("min").map(JsonAt::number),
                        attribute.optional("max").map(JsonAt::number),
                        attribute.elements("values").stream()
                                .map(JsonAt::plainValue)
                                .toList(),
                        attribute.elements("shares").stream().map(JsonAt::share).toList()),
                attribute.optional("counts").map(EntityReader::duplicate),
                attribute.optional("copies").map(EntityReader::duplicate),
                new Shards(
                        attribute.wholeNumber("count", 1, Shards.MAX_COUNT).orElse(Shards.DEFAULT.count()),
                        attribute.optional("by").map(JsonAt::text).orElse(Shards.RANDOM)));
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
        duplicate.allowOnly("of", "kept");
        return new Duplicate(
                duplicate.member("of").text(),
                duplicate
                        .optional("kept")
                        .map(kept -> kept.oneOf(List.of(Duplicate.Upkeep.values()), Wording::word))
                        .orElse(Duplicate.Upkeep.TRANSACTION));
    }

    private static Relation relation(JsonAt relation) {
        relation.allowOnly("to", "description", "by", "largest", "max", "checked", "onDelete");
        return new Relation(
                relation.name(),
                relation.text("description"),
                relation.member("to").text(),
                relation.names("by"),
                relation.amount("largest"),
                relation.amount("max"),
                relation.isOn("checked"),
                relation.optional("onDelete")
                        .filter(rule -> rule.oneOf(List.of("keep", "cascade"), word -> word)
                                .equals("cascade"))
                        .isPresent());
    }

    private static Constraint constraint(JsonAt constraint) {
        constraint.allowOnly("says", "unique", "many", "holds");
        return new Constraint(
                constraint.text("says"),
                constraint.names("unique"),
                constraint.names("many"),
                constraint.text("holds"));
    }
}

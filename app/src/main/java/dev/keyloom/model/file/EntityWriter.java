package dev.keyloom.model.file;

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
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.NumberValue;
import dev.keyloom.store.dynamo.value.PlainJson;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** Writes an entity, with each attribute, relation, constraint, key and item on a line of its own. */
final class EntityWriter {
    private EntityWriter() {}

    static void write(Members out, Entity entity) {
        Production production = entity.production();
        out.required("name", entity.name())
                .text("description", entity.description())
                .text("table", entity.table())
                .text("facet", entity.facet())
                .text("viewOf", entity.viewOf())
                .names("identity", entity.identity())
                .number("count", production.count())
                .number("bytes", production.bytes())
                .number("keptDays", production.keptDays())
                .inline(
                        "hottest",
                        hottest -> hottest.text("description", production.hottestDescription())
                                .number("share", production.hottestShare())
                                .number("zipf", production.zipf()))
                .block(
                        "attributes",
                        entity.attributes(),
                        (all, one) ->
                                all.line(one.name(), line -> Members.object(line, members -> attribute(members, one))))
                .block(
                        "relations",
                        entity.relations(),
                        (all, one) -> all.inline(one.name(), members -> relation(members, one)))
                .array("constraints", entity.constraints(), Members.compact(EntityWriter::constraint))
                .block("keys", entity.keys().entrySet(), (all, one) -> all.required(one.getKey(), one.getValue()))
                .block("sparse", entity.sparse().entrySet(), (all, one) -> all.required(one.getKey(), one.getValue()))
                .array("items", entity.items(), Members.<Item>onOneLine(PlainJson::write));
    }

    private static void attribute(Members out, Attribute attribute) {
        out.text("type", attribute.declaredType().map(AttributeType::id).orElse(""))
                .text("description", attribute.description())
                .text("references", attribute.references())
                .value("const", attribute.constant())
                .value("default", attribute.initial());
        Stream.of(Attribute.Trait.values()).filter(attribute::is).forEach(trait -> {
            boolean unstored = trait == Attribute.Trait.UNSTORED;
            out.truth(unstored ? "stored" : Wording.word(trait), Optional.of(!unstored));
        });
        Domain domain = attribute.domain();
        out.text("pattern", domain.pattern())
                .number("min", domain.min())
                .number("max", domain.max())
                .values("values", domain.values())
                .values("shares", domain.shares().stream().map(NumberValue::new).toList());
        duplicate(out, "counts", attribute.counts());
        duplicate(out, "copies", attribute.copies());
        if (attribute.type() == AttributeType.SHARD || !attribute.shards().equals(Shards.DEFAULT)) {
            out.number("count", OptionalInt.of(attribute.shards().count()))
                    .required("by", attribute.shards().by());
        }
    }

    private static void duplicate(Members out, String name, Optional<Duplicate> declared) {
        declared.ifPresent(duplicate -> out.inline(
                name,
                members -> members.required("of", duplicate.of())
                        .text("description", duplicate.description())
                        .required("kept", Wording.word(duplicate.kept()))));
    }

    private static void relation(Members out, Relation relation) {
        out.required("to", relation.to())
                .text("description", relation.description())
                .names("by", relation.by())
                .number("largest", relation.largest())
                .number("max", relation.max())
                .flag("checked", relation.checked())
                .text("onDelete", relation.cascades() ? "cascade" : relation.retains() ? "keep" : "")
                .text("embedded", relation.embedded());
    }

    private static void constraint(Members out, Constraint constraint) {
        out.text("says", constraint.says())
                .text("description", constraint.description())
                .names("unique", constraint.unique())
                .names("many", constraint.many())
                .text("holds", constraint.holds());
    }
}

package dev.keyloom.check;

import dev.keyloom.check.finding.Finding;
import dev.keyloom.check.finding.Rule;
import dev.keyloom.check.finding.Subject;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.model.entity.Constraint;
import dev.keyloom.model.entity.Domain;
import dev.keyloom.model.entity.Entity;
import dev.keyloom.model.entity.Relation;
import dev.keyloom.model.expression.Binder;
import dev.keyloom.model.expression.Expression;
import dev.keyloom.model.expression.ExpressionReader;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.model.mapping.Embedding;
import dev.keyloom.model.mapping.EntityKeys;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.store.cosmos.container.Document;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What an entity names that is not there, and what in it cannot be read. */
final class EntityFaults {
    private final Mapping mapping;
    private final Mappings mappings;
    private final List<Finding> findings = new ArrayList<>();

    EntityFaults(Mapping mapping, Mappings mappings) {
        this.mapping = mapping;
        this.mappings = mappings;
    }

    Stream<Finding> find() {
        Entity entity = mapping.entity();
        Subject whole = Subject.OfEntity.whole(mapping);
        if (entity.embedding().isPresent()) {
            attempt(whole, "Embedding", this::requireEmbedded);
        } else if (mapping.hasTable()) {
            findInKeys();
            findInExpiry();
            findInSystemProperties();
        } else {
            findings.add(Finding.error(
                    Rule.INVALID_ENTITY,
                    whole,
                    entity.table().isEmpty()
                            ? "The model has no table for it"
                            : "There is no table " + entity.table()));
        }
        if (!entity.viewOf().isEmpty()) {
            attempt(
                    whole,
                    "View",
                    () -> mapping.attributes().stream()
                            .filter(attribute -> !attribute.isComputed())
                            .forEach(attribute ->
                                    mappings.require(entity.viewOf()).require(attribute.name())));
        }
        attempt(whole, "Identity", () -> entity.identity().forEach(mapping::require));
        entity.relations()
                .forEach(relation -> attempt(whole, "Relation " + relation.name(), () -> requireSound(relation)));
        entity.constraints().forEach(constraint -> attempt(whole, "Constraint", () -> requireSound(constraint)));
        entity.attributes()
                .forEach(attribute -> attempt(
                        new Subject.OfEntity(entity.name(), null, attribute.name()),
                        attribute.name(),
                        () -> requireSound(attribute)));
        return findings.stream();
    }

    private void findInKeys() {
        EntityKeys keys = mapping.keys();
        keys.templateFaults()
                .forEach((key, reason) -> findings.add(Finding.error(Rule.INVALID_ENTITY, at(key), reason)));
        keys.conditionFaults()
                .forEach((index, reason) -> findings.add(Finding.error(
                        Rule.INVALID_ENTITY, Subject.OfEntity.whole(mapping), "In " + index + " only if: " + reason)));
        Predicate<String> blank = key ->
                !keys.templates().containsKey(key) && !keys.templateFaults().containsKey(key);
        // An entity without keys or items is a term that has yet to be designed, which is no fault.
        if (!mapping.entity().items().isEmpty()) {
            mapping.table().key().names().stream()
                    .filter(blank)
                    .findFirst()
                    .ifPresent(key -> findings.add(Finding.error(
                            Rule.INVALID_ENTITY, at(key), key + " has no template, so its items cannot be stored")));
        }
    }

    /** DynamoDB passes over an item whose time to live is missing or no number, and says nothing. */
    private void findInExpiry() {
        String ttl = mapping.table().ttl();
        Optional<Attribute> own = mapping.attribute(ttl);
        if (own.filter(attribute -> attribute.type().stored() != ValueType.N).isPresent()) {
            findings.add(Finding.warning(
                    Rule.INVALID_ENTITY,
                    new Subject.OfEntity(mapping.name(), null, ttl),
                    "Its items never expire: the TTL attribute %s must be a number of seconds since 1970"
                            .formatted(ttl)));
        } else if (!ttl.isEmpty() && own.isEmpty() && mapping.expires()) {
            findings.add(Finding.warning(
                    Rule.INVALID_ENTITY,
                    Subject.OfEntity.whole(mapping),
                    "Its items are kept for a time, but lack the table's TTL attribute " + ttl));
        }
    }

    private void findInSystemProperties() {
        mapping.attributes().stream()
                .map(Attribute::name)
                .filter(name -> mapping.table().container().isPresent() && Document.SYSTEM_PROPERTIES.contains(name))
                .filter(name -> mapping.entity().items().stream().anyMatch(item -> item.has(name)))
                .forEach(name -> findings.add(Finding.warning(
                        Rule.INVALID_ENTITY,
                        new Subject.OfEntity(mapping.name(), null, name),
                        "Cosmos DB sets %s itself, so the sample's values of it are not stored".formatted(name))));
    }

    private void requireEmbedded() {
        Embedding inside = mapping.embedding()
                .orElseThrow(
                        () -> new DesignException("Its relation must lead to an entity that is not inside this one"));
        if (!Set.of(AttributeType.LIST, AttributeType.MAP)
                .contains(inside.host().require(inside.attribute()).type())) {
            throw new DesignException(
                    "%s.%s must be a list or a map".formatted(inside.host().name(), inside.attribute()));
        }
        if (!mapping.entity().items().isEmpty()) {
            throw new DesignException("Its items belong in %s.%s, so those of its own are not loaded"
                    .formatted(inside.host().name(), inside.attribute()));
        }
    }

    private void requireSound(Relation relation) {
        new Mappings.Link(mapping, relation, mappings.require(relation.to())).childAttributes();
    }

    private void requireSound(Constraint constraint) {
        Expression holds = ExpressionReader.condition(constraint.holds());
        Stream.of(constraint.unique(), constraint.many(), holds.attributes())
                .flatMap(List::stream)
                .forEach(mapping::require);
        Binder.CLOSED.holds(holds, Item.EMPTY);
    }

    private void requireSound(Attribute attribute) {
        // A parent that has no identity yet is still being designed.
        if (!attribute.references().isEmpty()
                && mappings.require(attribute.references()).identity().size() > 1) {
            throw new DesignException("The identity of " + attribute.references()
                    + " has several attributes, so it takes a relation to reference it");
        }
        attribute.counts().ifPresent(count -> mappings.counted(mapping, count));
        attribute
                .copies()
                .ifPresent(copy -> mappings.link(mapping, copy.owner()).parent().require(copy.member()));
        if (attribute.type() == AttributeType.SHARD && !attribute.shards().isRandom()) {
            mapping.require(attribute.shards().by());
        }
        Domain domain = attribute.domain();
        if (!domain.hasSoundPattern()) {
            throw new DesignException(domain.pattern() + " is not a regular expression");
        }
        if (!domain.shares().isEmpty()
                && domain.shares().size() != domain.values().size()) {
            throw new DesignException("There must be one share for each of the values");
        }
    }

    private Subject at(String key) {
        return new Subject.OfEntity(mapping.name(), key, null);
    }

    private void attempt(Subject subject, String place, Runnable test) {
        try {
            test.run();
        } catch (DesignException fault) {
            findings.add(Finding.error(Rule.INVALID_ENTITY, subject, place + ": " + fault.getMessage()));
        }
    }
}

package dev.keyloom.migrate;

import dev.keyloom.model.Key;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.model.mapping.Counter;
import dev.keyloom.model.mapping.Embedding;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.store.dynamo.value.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One entity in both versions.
 *
 * @param renamed each attribute's newer name by its older, where they differ
 * @param outdated the counts and copies whose stored values the older version did not keep true in their newer sense
 */
public record Lineage(Mapping was, Mapping now, Map<String, String> renamed, Set<String> outdated) {

    public String newNameOf(String attribute) {
        return renamed.getOrDefault(attribute, attribute);
    }

    /** What an attribute of the newer version was in the older. */
    public Optional<Attribute> earlier(Attribute attribute) {
        return renamed.entrySet().stream()
                .filter(each -> each.getValue().equals(attribute.name()))
                .map(Map.Entry::getKey)
                .findFirst()
                .or(() -> Optional.of(attribute.name()).filter(name -> !renamed.containsKey(name)))
                .flatMap(was::attribute);
    }

    public List<Attribute> added() {
        return now.entity().attributes().stream()
                .filter(each -> earlier(each).isEmpty())
                .toList();
    }

    public List<Attribute> removed() {
        return was.entity().attributes().stream()
                .filter(each -> now.attributes().stream()
                        .noneMatch(kept -> earlier(kept).map(Attribute::name).equals(Optional.of(each.name()))))
                .toList();
    }

    /** Those that the database stores as another type. */
    public List<Attribute> retyped() {
        return now.attributes().stream()
                .filter(each -> earlier(each)
                        .filter(old -> old.type().stored() != each.type().stored())
                        .isPresent())
                .toList();
    }

    /** Those that items now carry, with a value that they had in keys alone or that the design gives. */
    public List<Attribute> filledIn() {
        return now.attributes().stream()
                .filter(each -> now.isStored(each.name()))
                .filter(each -> earlier(each)
                        .map(old -> !was.isStored(old.name())
                                || ((each.isComputed() || each.type() == AttributeType.SHARD)
                                        && !Spelling.Input.of(old, renamed).equals(Spelling.Input.of(each, Map.of()))))
                        .orElse(each.isComputed()))
                .toList();
    }

    /** Those that now live only in keys. If items kept them, what is stored would hide each later change of the key. */
    List<Attribute> withdrawn() {
        return now.attributes().stream()
                .filter(each -> each.is(Attribute.Trait.UNSTORED)
                        && now.embedding().isEmpty()
                        && !now.keys().isBuilt(each.name()))
                .filter(each ->
                        earlier(each).filter(old -> was.isStored(old.name())).isPresent())
                .toList();
    }

    /** The counts and copies that no item has yet, or not truly. */
    public List<Attribute> derived() {
        return now.attributes().stream()
                .filter(each -> outdated.contains(each.name())
                        || (each.counts().isPresent()
                                ? earlier(each).flatMap(Attribute::counts).isEmpty()
                                : each.copies().isPresent() && earlier(each).isEmpty()))
                .toList();
    }

    /** The keys of the newer table that its items have other values for, or gain or lose. The text 007 is 7 as a number. */
    public List<String> respelledKeys() {
        List<String> converted = retyped().stream().map(Attribute::name).toList();
        return now.table().keyNames().stream()
                .filter(key -> was.keys().isBuilt(key) || now.keys().isBuilt(key))
                .filter(key -> !Spelling.of(was, key, renamed).equals(Spelling.of(now, key, Map.of()))
                        || now.dependenciesOf(key).stream()
                                .anyMatch(name -> converted.contains(name) || outdated.contains(name)))
                .toList();
    }

    /** Those that an item needs from now on: what its changed keys follow from, and a version that updates begin to check. */
    public List<Attribute> needed() {
        List<String> inKeys = respelledKeys().stream()
                .filter(now.keys().templates()::containsKey)
                .flatMap(key -> now.dependenciesOf(key).stream())
                .toList();
        return now.attributes().stream()
                .filter(each -> inKeys.contains(each.name()) || isNewVersion(each))
                .toList();
    }

    /** What an item gets that lacks one which is needed. The time of a migration is not that of any item's making. */
    public static Optional<Value> startOf(Attribute needed) {
        return needed.initial()
                .filter(_ -> !needed.startsNow())
                .or(() -> Optional.<Value>of(Value.of(1)).filter(_ -> needed.is(Attribute.Trait.VERSION)));
    }

    boolean isNewVersion(Attribute attribute) {
        return attribute.is(Attribute.Trait.VERSION)
                && earlier(attribute)
                        .filter(old -> old.is(Attribute.Trait.VERSION))
                        .isEmpty();
    }

    /** Whether an index of the older table would refuse its newer items, for the type of a key. */
    boolean outgrowsAnIndex() {
        return was.table().keyNames().stream()
                .anyMatch(key -> now.table().keyNames().contains(key)
                        ? now.table().keyType(key) != was.table().keyType(key)
                        : retyped().stream().anyMatch(each -> each.name().equals(key)));
    }

    /** Whether it has gone into a parent, come out of one, or changed it. */
    public boolean isRehoused() {
        return !was.embedding().map(Embedding::attribute).equals(now.embedding().map(Embedding::attribute));
    }

    /** Whether its items get other keys in their table, or another table. */
    public boolean moves() {
        Key key = now.table().key();
        return isRehoused()
                || (now.embedding().isEmpty()
                        && (!was.table().name().equals(now.table().name())
                                || !was.table().key().equals(key)
                                || respelledKeys().stream().anyMatch(key.names()::contains)
                                || Stream.of(retyped(), filledIn())
                                        .flatMap(List::stream)
                                        .map(Attribute::name)
                                        .anyMatch(key.names()::contains)
                                || renamed.values().stream().anyMatch(key.names()::contains)));
    }

    public boolean changesItems() {
        return moves()
                || (now.embedding().isEmpty() && !respelledKeys().isEmpty())
                || renamed.keySet().stream()
                        .anyMatch(name -> was.embedding().isPresent()
                                ? !was.embedding().get().outer().containsKey(name)
                                : was.isStored(name))
                || now.attributes().stream().anyMatch(this::isNewVersion)
                || Stream.of(retyped(), filledIn(), withdrawn(), derived()).anyMatch(each -> !each.isEmpty());
    }

    /** Whether an item can be brought up to date from what it holds itself, and a second time to no effect. */
    public boolean isRepeatable() {
        List<String> inTableKey = was.keyAttributes();
        return !moves()
                && now.embedding().isEmpty()
                && derived().isEmpty()
                && renamed.values().stream()
                        .allMatch(name -> was.attribute(name).isEmpty())
                && filledIn().stream()
                        .flatMap(each -> earlier(each).stream())
                        .allMatch(old -> old.constant().isEmpty())
                && was.keys().attributesIn(respelledKeys()).stream()
                        .allMatch(name -> was.isStored(name)
                                || inTableKey.contains(name)
                                || was.require(name).isComputed());
    }

    /** Whether several of its items may become one, as the shards of a counter do. */
    boolean isFolded() {
        return Counter.shardOf(was).isPresent() && !Counter.amountsOf(now).isEmpty() && moves();
    }
}

package dev.keyloom.run.reshape;

import dev.keyloom.model.EditRefusedException;
import dev.keyloom.model.Lists;
import dev.keyloom.model.Model;
import dev.keyloom.model.TableEdits;
import dev.keyloom.model.Wording;
import dev.keyloom.model.edit.EntityEdits;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.model.entity.Entity;
import dev.keyloom.model.entity.Shards;
import dev.keyloom.model.mapping.Counter;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.model.pattern.AccessPattern;
import dev.keyloom.model.pattern.Intent;
import dev.keyloom.model.pattern.Tally;
import dev.keyloom.model.template.KeyTemplate;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Value;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Spreads one key of an entity over some shards. A counter is split, and writes pick a shard. Any other item goes to
 * the shard of its identity's hash, and reads merge them all.
 */
public record Shard(String entity, String key, int count) implements Reshape {
    private static final String NAME = "shard";

    @Override
    public String label() {
        return "Split %s of %s into %s".formatted(key, entity, Wording.count(count, "shard"));
    }

    @Override
    public Model applyTo(Model model) {
        Mapping mapping = Layouts.requireOwnItems(Mappings.of(model), entity);
        if (mapping.attribute(key).isPresent() && !mapping.keys().isBuilt(key)) {
            throw new EditRefusedException(
                    "%s is an attribute itself. Give the key a name of its own, and a template".formatted(key));
        }
        boolean splits = mapping.table().key().names().contains(key)
                && !Counter.amountsOf(mapping).isEmpty();
        List<String> siblings = mapping.table().sources().stream()
                .map(mapping.table()::keyOf)
                .filter(each -> each.names().contains(key))
                .findFirst()
                .orElseThrow()
                .names();
        Optional<Attribute> old = mapping.keys().attributesIn(siblings).stream()
                .map(mapping::require)
                .filter(each -> each.type() == AttributeType.SHARD)
                .findFirst();
        Attribute shard = old.orElseGet(() -> newShard(model, mapping, splits));
        Model keyed = model.withEntity(
                entity,
                own -> withShardIn(
                        old.isPresent() ? own : withFirstShard(own, mapping, shard, splits),
                        mapping,
                        siblings,
                        shard.name()));
        return withCount(
                old.isEmpty() && splits ? keyed.withEachPattern(pattern -> onShards(pattern, mapping)) : keyed,
                entity,
                shard.name(),
                count);
    }

    /** Changes the number of shards. What the sample has in those that go is moved to those that stay. */
    public static Model withCount(Model model, String entity, String shard, int count) {
        Model changed = model.withEntity(
                entity,
                own -> EntityEdits.change(
                        own,
                        shard,
                        old -> old.withShards(new Shards(count, old.shards().by()))));
        Mapping mapping = Mappings.of(changed).require(entity);
        boolean isCounter = Counter.shardOf(mapping).isPresent()
                && !Counter.amountsOf(mapping).isEmpty();
        List<Item> items = mapping.entity().items().stream()
                .map(item -> Folding.intoRange(mapping, item))
                .toList();
        return changed.withEntity(
                entity,
                own -> own.withItems(isCounter ? Folding.added(mapping, items) : items)
                        .withProduction(
                                Counter.shardOf(mapping).isEmpty()
                                        ? own.production()
                                        : own.production()
                                                .withCount(own.production()
                                                        .count()
                                                        .map(all -> all.multiply(BigDecimal.valueOf(count))
                                                                .divide(
                                                                        BigDecimal.valueOf(model.entity(entity)
                                                                                .flatMap(old -> old.attribute(shard))
                                                                                .orElseThrow()
                                                                                .shards()
                                                                                .count()),
                                                                        0,
                                                                        RoundingMode.CEILING)))));
    }

    /** Each shard that a pattern picks is a parameter of its name, so no two entities share one. */
    private Attribute newShard(Model model, Mapping mapping, boolean splits) {
        Predicate<String> taken = name ->
                model.entities().stream().anyMatch(each -> each.attribute(name).isPresent());
        List<String> inPartition = mapping.keys().attributesIn(List.of(key));
        String by = splits
                ? Shards.RANDOM
                : mapping.identity().reversed().stream()
                        .filter(name -> !inPartition.contains(name))
                        .findFirst()
                        .orElseThrow(() -> new EditRefusedException(
                                "%s holds the whole identity of %s, so there is nothing to spread"
                                        .formatted(key, entity)));
        return Attribute.of(taken.test(NAME) ? TableEdits.freeName(NAME, taken) : NAME, AttributeType.SHARD)
                .withShards(new Shards(1, by))
                .with(Attribute.Trait.UNSTORED, true);
    }

    private static Entity withFirstShard(Entity own, Mapping mapping, Attribute shard, boolean splits) {
        return EntityEdits.add(own, shard)
                .withIdentity(splits ? Lists.plus(mapping.identity(), shard.name()) : mapping.identity())
                .withItems(own.items().stream()
                        .map(item -> splits ? item.with(shard.name(), Value.of(0)) : item)
                        .toList());
    }

    /** It ends the chosen key, and leaves the other one of the same table or index. */
    private Entity withShardIn(Entity own, Mapping mapping, List<String> siblings, String shard) {
        String suffix = mapping.target().keySeparator() + KeyTemplate.of(shard).text();
        var keys = new LinkedHashMap<>(own.keys());
        for (String name : siblings) {
            String template = mapping.keys().template(name).text();
            boolean has = mapping.keys().template(name).attributes().contains(shard);
            if (name.equals(key) != has) {
                String without = template.replaceFirst("[#:]?\\{" + Pattern.quote(shard) + "(:[^}]*)?}", "");
                keys.put(name, !has ? template + suffix : without.isEmpty() ? Layouts.prefixOf(entity) : without);
            }
        }
        return own.withKeys(keys);
    }

    /** A shard comes into being with its first write, and a read wants the sum of them all. */
    private AccessPattern onShards(AccessPattern pattern, Mapping counter) {
        List<Attribute> amounts = Counter.amountsOf(counter);
        return pattern.withIntent(pattern.intent()
                .map(intent -> !intent.entities().equals(List.of(entity))
                        ? intent
                        : switch (intent.kind()) {
                            case UPDATE ->
                                intent.changes().add().isEmpty() ? intent : intent.withKind(Intent.Kind.UPSERT);
                            case READ ->
                                intent.tally().isNone() && intent.hop().isEmpty() && amounts.size() == 1
                                        ? intent.withTally(Tally.sumOf(
                                                        amounts.getFirst().name()))
                                                .withAttributes(List.of())
                                        : intent;
                            case CREATE, UPSERT, DELETE -> intent;
                        }));
    }
}

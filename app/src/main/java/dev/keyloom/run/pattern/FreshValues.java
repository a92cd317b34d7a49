package dev.keyloom.run.pattern;

import static java.util.stream.Collectors.toSet;

import com.github.f4b6a3.ksuid.Ksuid;
import com.github.f4b6a3.ulid.Ulid;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.model.template.Moments;
import dev.keyloom.run.Sample;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.StringValue;
import dev.keyloom.store.dynamo.value.Value;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The values that a new item gets without being given them. The same sample always gets the same ones. */
public final class FreshValues {

    /** A later time in a sample stands for "never", and the clock does not follow it. KSUIDs end in 2150. */
    private static final Instant NEVER = Instant.parse("2100-01-01T00:00:00Z");

    private static final int KSUID_RANDOM_BYTES = 16;
    private static final int ULID_RANDOM_BYTES = 10;

    private final SplittableRandom random;
    private Instant clock;

    /** Another seed picks other shards. */
    public FreshValues(long seed) {
        this(seed, Sample.NOW);
    }

    public FreshValues(long seed, Instant now) {
        clock = now;
        random = new SplittableRandom(seed);
    }

    /** An id is made up only where the item needs one of its own, and not where it points to something or copies from it. */
    public static boolean canMake(Attribute attribute, Mapping mapping, Mappings mappings) {
        List<String> alone = List.of(attribute.name());
        boolean isOwnId = attribute.type().isId()
                && attribute.copies().isEmpty()
                && (!attribute.is(Attribute.Trait.OPTIONAL)
                        || mapping.keyInputs().contains(attribute.name()))
                && mapping.entity().allRelations().stream()
                        .noneMatch(relation -> relation.by().contains(attribute.name()))
                && (mapping.identity().equals(alone)
                        || mappings.all().stream()
                                .noneMatch(other -> other.identity().equals(alone)));
        return isOwnId
                || attribute.initial().isPresent()
                || attribute.counts().isPresent()
                || attribute.is(Attribute.Trait.VERSION)
                || attribute.type() == AttributeType.SHARD;
    }

    /** What a new sample item starts with: all that can be made up, and the values that put it in a neighbour's collection. */
    public static Item startOf(Mapping mapping, Mappings mappings, Item neighbour) {
        List<String> partition = mapping.partitionAttributes();
        // Where those are the whole key, the new item would only collide with its neighbour.
        Map<String, Value> values = neighbour
                .only(partition.containsAll(mapping.keyInputs()) ? List.of() : partition)
                .toMap();
        var fresh = new FreshValues(
                Objects.hash(mapping.name(), mapping.entity().items().size()));
        mapping.attributes().stream()
                .filter(attribute -> !attribute.isComputed() && canMake(attribute, mapping, mappings))
                .forEach(attribute -> values.putIfAbsent(attribute.name(), fresh.next(attribute, mapping)));
        return mapping.sampleValues(values, Item.EMPTY);
    }

    /** A value for an attribute that {@link #canMake} one. An id or a time is later than any in the entity's sample. */
    public Value next(Attribute attribute, Mapping mapping) {
        return next(attribute, valuesOf(attribute, mapping));
    }

    /** The same without a look at the sample, for when there are very many to make. */
    public Value nextUnchecked(Attribute attribute) {
        return next(attribute, Stream.empty());
    }

    private Value next(Attribute attribute, Stream<String> taken) {
        AttributeType type = attribute.type();
        if (attribute.initial().isPresent() && !attribute.startsNow()) {
            return attribute.initial().get();
        }
        return switch (type) {
            case ULID -> Value.of(new Ulid(tick(attribute, taken).toEpochMilli(), bytes(ULID_RANDOM_BYTES)).toString());
            case KSUID ->
                Value.of(new Ksuid(tick(attribute, taken).getEpochSecond(), bytes(KSUID_RANDOM_BYTES)).toString());
            case TIMESTAMP -> Value.of(tick(attribute, taken).toString());
            case DATE -> Value.of(LocalDate.ofInstant(clock, ZoneOffset.UTC).toString());
            case UUID -> unusedUuid(taken.collect(toSet()));
            case SHARD -> Value.of(random.nextInt(attribute.shards().count()));
            default -> Value.of(attribute.is(Attribute.Trait.VERSION) ? 1 : 0);
        };
    }

    private Instant tick(Attribute attribute, Stream<String> taken) {
        Instant newest = taken.map(text -> switch (attribute.type()) {
                    case ULID -> Ulid.getInstant(text);
                    case KSUID -> Ksuid.getInstant(text);
                    default -> Moments.parse(text).orElseThrow();
                })
                .filter(moment -> moment.isAfter(clock) && moment.isBefore(NEVER))
                .max(Comparator.naturalOrder())
                .orElse(clock);
        clock = newest.truncatedTo(ChronoUnit.SECONDS).plusSeconds(1);
        return clock;
    }

    private Value unusedUuid(Set<String> taken) {
        Supplier<String> version4 =
                () -> new UUID((random.nextLong() & ~0xF000L) | 0x4000L, (random.nextLong() >>> 2) | Long.MIN_VALUE)
                        .toString();
        return Value.of(Stream.generate(version4)
                .filter(id -> !taken.contains(id))
                .findFirst()
                .orElseThrow());
    }

    private byte[] bytes(int count) {
        byte[] bytes = new byte[count];
        random.nextBytes(bytes);
        return bytes;
    }

    private static Stream<String> valuesOf(Attribute attribute, Mapping mapping) {
        return mapping.entity().items().stream()
                .flatMap(item -> item.get(attribute.name()) instanceof StringValue value
                                && attribute.type().admits(value)
                        ? Stream.of(value.text())
                        : Stream.empty());
    }
}

package dev.keyloom.generate;

import com.github.f4b6a3.ksuid.Ksuid;
import com.github.f4b6a3.ulid.Ulid;
import dev.keyloom.model.ValueText;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.model.mapping.Counter;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Nesting;
import dev.keyloom.store.dynamo.value.BinaryValue;
import dev.keyloom.store.dynamo.value.NumberValue;
import dev.keyloom.store.dynamo.value.Value;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The values of one attribute that holds nothing of a parent's, by the number of the item. */
final class Values {
    private static final int MOST_SAMPLED = 200;
    private static final DateTimeFormatter MILLISECONDS = DateTimeFormatter.ofPattern(
                    "yyyy-MM-dd'T'HH:mm:ss.SSS'Z'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    private final Makeup makeup;
    private final Mapping mapping;
    private final Attribute attribute;
    private final Choices choices;
    private final Population.Setting setting;
    private final Timeline timeline;
    private final long salt;
    private final List<Value> sampled;

    Values(Makeup makeup, Attribute attribute, Population.Setting setting) {
        this.makeup = makeup;
        this.mapping = makeup.mapping();
        this.attribute = attribute;
        this.choices = new Choices(attribute);
        this.setting = setting;
        this.timeline = Timeline.of(makeup, setting);
        this.salt = mix(mix(setting.seed() + mapping.name().hashCode())
                + attribute.name().hashCode());

        this.sampled =
                Nesting.valuesOf(
                                mapping,
                                root -> root.entity().items().stream()
                                        .limit(MOST_SAMPLED)
                                        .toList())
                        .stream()
                        .flatMap(item -> Stream.ofNullable(item.get(attribute.name())))
                        .map(attribute.type()::fromPlain)
                        .filter(value -> attribute.objectionTo(value) == null)
                        .distinct()
                        .toList();
    }

    /** The same values, in just that share of the items that has the attribute. */
    LongFunction<@Nullable Value> wherePresent(LongFunction<Value> value) {
        double presence = makeup.presenceOf(attribute.name());
        double step = Scatter.stepOf(new Draws(makeup).ofPresence(attribute));
        return presence < 1
                ? item -> evenly(item, step) < presence ? value.apply(item) : null
                : item -> value.apply(item);
    }

    /** Those of the sample that suit, each once. */
    List<Value> sampled() {
        return sampled;
    }

    /** Any that suit. Declared shares are met almost exactly. */
    LongFunction<Value> any() {
        if (!attribute.domain().values().isEmpty()) {
            return byShares();
        }
        return switch (attribute.type()) {
            case STRING -> from(texts());
            case NUMBER -> tellsExpiry() ? expiries() : numbers();
            case BOOLEAN, SHARD -> byShares();
            case TIMESTAMP ->
                timeline.hasASecondForEach()
                        ? moments(
                                moment -> moment.truncatedTo(ChronoUnit.SECONDS).toString())
                        : moments(MILLISECONDS::format);
            case DATE ->
                moments(moment -> LocalDate.ofInstant(moment, ZoneOffset.UTC).toString());
            case ULID ->
                item -> Value.of(
                        new Ulid(timeline.millisOf(item) << 16 | (hash(~item) & 0xFFFF), hash(item)).toString());
            case KSUID -> item -> Value.of(new Ksuid(timeline.millisOf(item) / 1000, bytesOf(item)).toString());
            case UUID ->
                item -> Value.of(
                        new UUID((hash(~item) & ~0xF000L) | 0x4000L, (hash(item) >>> 2) | Long.MIN_VALUE).toString());
            case BINARY -> item -> BinaryValue.parse(Base64.getEncoder().encodeToString(bytesOf(item)));
            case LIST, MAP, STRING_SET, NUMBER_SET, BINARY_SET ->
                from(
                        sampled.isEmpty()
                                ? List.of(ValueText.parse(
                                        attribute.type().stored(),
                                        attribute.type() == AttributeType.STRING_SET
                                                ? "[\"one\"]"
                                                : ValueText.blank(
                                                        attribute.type().stored())))
                                : sampled);
        };
    }

    List<Value> texts() {
        List<Value> words = setting.vocabulary().textsFor(mapping, attribute).stream()
                .<Value>map(Value::of)
                .toList();
        return !words.isEmpty() ? words : !sampled.isEmpty() ? sampled : List.of(Value.of(attribute.name()));
    }

    long hash(long item) {
        return mix(salt + item);
    }

    /** Each of an item's dates and times comes some days after the one before. */
    private LongFunction<Value> moments(Function<Instant, String> spelling) {
        int later = makeup.events().size() - 1;
        int rank = makeup.isUnique(attribute) ? 0 : makeup.events().indexOf(attribute);
        LongUnaryOperator millis = rank <= 0
                ? timeline::millisOf
                : item -> timeline.millisOf(item, later, (rank - fractionOf(hash(item))) / later);
        return item -> Value.of(spelling.apply(Instant.ofEpochMilli(millis.applyAsLong(item))));
    }

    private LongFunction<Value> byShares() {
        Map<Value, Double> shares = choices.shares();
        List<Value> values = List.copyOf(shares.keySet());
        double[] upTo =
                shares.values().stream().mapToDouble(Double::doubleValue).toArray();
        Arrays.parallelPrefix(upTo, Double::sum);
        double step = Scatter.stepOf(new Draws(makeup).ofValue(attribute));
        return item -> {
            int found = Arrays.binarySearch(upTo, evenly(item, step));
            return values.get(Math.min(values.size() - 1, found < 0 ? -found - 1 : found));
        };
    }

    private boolean tellsExpiry() {
        return attribute.name().equals(mapping.table().expiryAttribute())
                && attribute.domain().max().isEmpty();
    }

    /** DynamoDB wants the moment, and Cosmos DB the seconds until then. Without a declared time, an item stays as long as the oldest has. */
    private LongFunction<Value> expiries() {
        double days = mapping.daysKept();
        long seconds = Double.isFinite(days)
                ? Math.max(1, Math.round(days * Duration.ofDays(1).toSeconds()))
                : timeline.spanMillis() / 1000;
        return mapping.table().container().isPresent()
                ? _ -> Value.of(seconds)
                : item -> Value.of(timeline.millisOf(item) / 1000 + seconds);
    }

    /** A counter starts at nought. Other numbers lie in their domain, or else where the sample's do. */
    private LongFunction<Value> numbers() {
        if (attribute.is(Attribute.Trait.VERSION)
                || (attribute.initial().isPresent()
                        && Counter.amountsOf(mapping).contains(attribute))) {
            return from(List.of(attribute.initial().orElse(Value.of(1))));
        }
        List<BigDecimal> seen = sampled.stream()
                .flatMap(value -> value instanceof NumberValue(var number) ? Stream.of(number) : Stream.empty())
                .sorted()
                .toList();
        int decimals = Math.max(
                choices.decimals(),
                Math.min(2, seen.stream().mapToInt(BigDecimal::scale).max().orElse(0)));
        BigDecimal least = attribute.domain().min().orElse(seen.size() > 1 ? seen.getFirst() : choices.least());
        BigDecimal most =
                attribute.domain().max().orElse(seen.size() > 1 ? seen.getLast() : least.add(Choices.USUAL_RANGE));
        long steps = 1
                + (long)
                        Math.clamp(most.subtract(least).movePointRight(decimals).doubleValue(), 0, 1e15);
        return item -> new NumberValue(least.add(BigDecimal.valueOf(Math.floorMod(hash(item), steps), decimals)));
    }

    private LongFunction<Value> from(List<Value> pool) {
        return item -> pool.get(Math.floorMod(hash(item), pool.size()));
    }

    /** From 0 to 1, and in any run of items as evenly as can be. */
    private double evenly(long item, double step) {
        return (item * step + fractionOf(salt)) % 1;
    }

    private byte[] bytesOf(long item) {
        return ByteBuffer.allocate(2 * Long.BYTES)
                .putLong(hash(item))
                .putLong(hash(~item))
                .array();
    }

    private static double fractionOf(long bits) {
        return (bits >>> 11) * 0x1.0p-53;
    }

    private static long mix(long number) {
        return new SplittableRandom(number).nextLong();
    }
}

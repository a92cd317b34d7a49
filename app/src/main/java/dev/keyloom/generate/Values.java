package dev.keyloom.generate;

import com.github.f4b6a3.ksuid.Ksuid;
import com.github.f4b6a3.ulid.Ulid;
import dev.keyloom.model.ValueText;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.model.mapping.Counter;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Nesting;
import dev.keyloom.model.template.Format;
import dev.keyloom.run.Sample;
import dev.keyloom.store.dynamo.value.BinaryValue;
import dev.keyloom.store.dynamo.value.NumberValue;
import dev.keyloom.store.dynamo.value.Value;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The values of one attribute that holds nothing of a parent's, by the number of the item. */
final class Values {
    private static final double GOLDEN = 0.6180339887498949;
    private static final double SILVER = 0.4142135623730951;
    private static final int MOST_SAMPLED = 200;
    private static final int USUAL_RANGE = 1000;
    private static final DateTimeFormatter MILLISECONDS = DateTimeFormatter.ofPattern(
                    "yyyy-MM-dd'T'HH:mm:ss.SSS'Z'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    private final Mapping mapping;
    private final Attribute attribute;
    private final Population.Setting setting;
    private final long salt;
    private final long count;
    private final List<Value> sampled;

    Values(Mapping mapping, Attribute attribute, Population.Setting setting) {
        this.mapping = mapping;
        this.attribute = attribute;
        this.setting = setting;
        this.salt = mix(mix(setting.seed() + mapping.name().hashCode())
                + attribute.name().hashCode());
        this.count = Math.max(1, setting.census().of(mapping));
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

    /** Any that suit. An optional attribute is in half of the items, and declared shares are met almost exactly. */
    LongFunction<@Nullable Value> any(boolean mayBeAbsent) {
        LongFunction<Value> value = present();
        return mayBeAbsent && attribute.is(Attribute.Trait.OPTIONAL)
                ? item -> evenly(item, SILVER) < Generator.OPTIONAL_SHARE ? value.apply(item) : null
                : item -> value.apply(item);
    }

    /** The one at a position among few. */
    Value nth(long position) {
        return !attribute.domain().values().isEmpty()
                ? attribute.domain().values().get((int) position)
                : switch (attribute.type()) {
                    case BOOLEAN -> Value.of(position == 1);
                    case SHARD -> Value.of(position);
                    default -> new NumberValue(Makeup.leastOf(attribute).add(BigDecimal.valueOf(position)));
                };
    }

    /** No two alike. The first are the sample's own, so that its examples find them, unless they are to be added to it. */
    LongFunction<Value> distinct() {
        LongFunction<Value> fresh = switch (attribute.type()) {
            case NUMBER -> {
                BigDecimal first = sampled.stream()
                        .flatMap(value -> value instanceof NumberValue(var number)
                                ? Stream.of(number.add(BigDecimal.ONE))
                                : Stream.empty())
                        .reduce(Makeup.leastOf(attribute), BigDecimal::max);
                yield item -> new NumberValue(first.add(BigDecimal.valueOf(item)));
            }
            case STRING -> numbered();
            case DATE ->
                item -> Value.of(LocalDate.ofInstant(Sample.NOW, ZoneOffset.UTC)
                        .minusDays(1 + item)
                        .toString());
            default -> present();
        };
        return setting.addsToSample()
                ? fresh
                : item -> item < sampled.size()
                        ? sampled.get((int) item)
                        : fresh.apply(item - (attribute.type() == AttributeType.NUMBER ? sampled.size() : 0));
    }

    private LongFunction<Value> present() {
        if (!attribute.domain().values().isEmpty()) {
            return declared();
        }
        return switch (attribute.type()) {
            case STRING -> from(texts());
            case NUMBER -> numbers();
            case BOOLEAN, SHARD -> item -> nth((long) (evenly(item, GOLDEN) * Makeup.sizeOf(attribute)));
            case TIMESTAMP ->
                setting.spanMillis() / count >= 1000
                        ? item -> Value.of(
                                Instant.ofEpochSecond(millisOf(item) / 1000).toString())
                        : item -> Value.of(MILLISECONDS.format(Instant.ofEpochMilli(millisOf(item))));
            case DATE ->
                item -> Value.of(LocalDate.ofInstant(Instant.ofEpochMilli(millisOf(item)), ZoneOffset.UTC)
                        .toString());
            case ULID ->
                item -> Value.of(new Ulid(millisOf(item) << 16 | (hash(~item) & 0xFFFF), hash(item)).toString());
            case KSUID -> item -> Value.of(new Ksuid(millisOf(item) / 1000, bytesOf(item)).toString());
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

    private LongFunction<Value> declared() {
        List<Value> values = attribute.domain().values();
        double[] upTo = values.stream()
                .mapToDouble(value -> attribute.domain().shareOf(value))
                .toArray();
        Arrays.parallelPrefix(upTo, Double::sum);
        return item -> {
            int found = Arrays.binarySearch(upTo, evenly(item, GOLDEN));
            return values.get(Math.min(values.size() - 1, found < 0 ? -found - 1 : found));
        };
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
        int decimals =
                Math.clamp(seen.stream().mapToInt(BigDecimal::scale).max().orElse(0), 0, 2);
        BigDecimal least =
                attribute.domain().min().orElse(seen.size() > 1 ? seen.getFirst() : Makeup.leastOf(attribute));
        BigDecimal most = attribute
                .domain()
                .max()
                .orElse(seen.size() > 1 ? seen.getLast() : least.add(BigDecimal.valueOf(USUAL_RANGE)));
        long steps = 1
                + (long)
                        Math.clamp(most.subtract(least).movePointRight(decimals).doubleValue(), 0, 1e15);
        return item -> new NumberValue(least.add(BigDecimal.valueOf(Math.floorMod(hash(item), steps), decimals)));
    }

    private List<Value> texts() {
        List<Value> words = setting.vocabulary().textsFor(mapping, attribute).stream()
                .<Value>map(Value::of)
                .toList();
        return !words.isEmpty() ? words : !sampled.isEmpty() ? sampled : List.of(Value.of(attribute.name()));
    }

    /** A word and a number, in the first spelling that the domain admits. */
    private LongFunction<Value> numbered() {
        List<String> words = texts().stream()
                .map(ValueText::of)
                .map(word -> word.replaceAll("\\d+(?=@|$)", ""))
                .filter(word -> !word.isEmpty())
                .distinct()
                .toList();
        LongFunction<String> word = item -> words.isEmpty() ? "n" : words.get(Math.floorMod(hash(item), words.size()));
        long first = 1
                + sampled.stream()
                        .map(value -> ValueText.of(value).replaceAll("\\D", ""))
                        .filter(digits -> digits.matches("\\d{1,9}"))
                        .mapToLong(Long::parseLong)
                        .max()
                        .orElse(0);
        Stream<LongFunction<String>> padded = IntStream.rangeClosed(
                        Long.toString(first + count).length(), Format.MAX_WIDTH)
                .mapToObj(width -> item -> String.valueOf(new Format.Padded(width).render(Value.of(first + item))));
        LongFunction<String> usual = item -> {
            String text = word.apply(item);
            int at = text.indexOf('@');
            return at < 0 ? text + (first + item) : text.substring(0, at) + (first + item) + text.substring(at);
        };
        LongFunction<String> prefixed = item -> mapping.keys().templates().isEmpty()
                ? ""
                : mapping.name().substring(0, 1).toLowerCase(Locale.ROOT) + (first + item);
        LongFunction<String> spelling = Stream.concat(
                        Stream.of(usual, prefixed, item -> prefixed.apply(item).toUpperCase(Locale.ROOT)), padded)
                .filter(way -> LongStream.of(0, count / 2, count)
                        .allMatch(item ->
                                !way.apply(item).isEmpty() && attribute.objectionTo(Value.of(way.apply(item))) == null))
                .findFirst()
                .orElse(usual);
        return item -> Value.of(spelling.apply(item));
    }

    private LongFunction<Value> from(List<Value> pool) {
        return item -> pool.get(Math.floorMod(hash(item), pool.size()));
    }

    /** Items are made in the order of their numbers, over the time before the sample's clock. */
    private long millisOf(long item) {
        return Sample.NOW.toEpochMilli() - setting.spanMillis() + (long) ((double) setting.spanMillis() * item / count);
    }

    /** From 0 to 1, and in any run of items as evenly as can be. */
    private double evenly(long item, double step) {
        return (item * step + (salt >>> 11) * 0x1.0p-53) % 1;
    }

    private byte[] bytesOf(long item) {
        return ByteBuffer.allocate(2 * Long.BYTES)
                .putLong(hash(item))
                .putLong(hash(~item))
                .array();
    }

    private long hash(long item) {
        return mix(salt + item);
    }

    private static long mix(long number) {
        return new SplittableRandom(number).nextLong();
    }
}

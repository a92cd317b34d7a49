package dev.keyloom.model.entity;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keyloom.store.dynamo.value.NumberValue;
import dev.keyloom.store.dynamo.value.Value;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.CRC32;

/**
 * The numbers from 0 up to but not including a count.
 *
 * @param by "random", or the attribute whose hash picks one
 */
public record Shards(int count, String by) {
    public static final String RANDOM = "random";
    public static final int MAX_COUNT = 1000;
    public static final Shards DEFAULT = new Shards(10, RANDOM);

    public boolean isRandom() {
        return by.equals(RANDOM);
    }

    public List<Value> all() {
        return IntStream.range(0, count).<Value>mapToObj(Value::of).toList();
    }

    /** CRC-32 of the UTF-8 text, which every language that a data layer is written in has at hand. */
    public Value of(String text) {
        var checksum = new CRC32();
        checksum.update(text.getBytes(UTF_8));
        return Value.of(checksum.getValue() % count);
    }

    boolean includes(Value value) {
        return value instanceof NumberValue(var number)
                && number.scale() <= 0
                && number.signum() >= 0
                && number.compareTo(BigDecimal.valueOf(count)) < 0;
    }
}

package dev.keyloom.store.dynamo.differential;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keyloom.store.dynamo.value.BinaryValue;
import dev.keyloom.store.dynamo.value.NumberValue;
import dev.keyloom.store.dynamo.value.Scalar;
import dev.keyloom.store.dynamo.value.StringValue;
import dev.keyloom.store.dynamo.value.Value;
import dev.keyloom.store.dynamo.value.ValueType;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/** Key values at which an encoding goes wrong, and their order and size worked out without the engine. */
final class AwkwardValues {
    private static final List<Scalar> STRINGS = Stream.of(
                    "\0",
                    "\0\0",
                    "\1",
                    "a",
                    "a\0",
                    "a\0b",
                    "a\1",
                    "aa",
                    "ab",
                    "b",
                    "ÿ",
                    Character.toString(0xE000),
                    Character.toString(0xFFFF),
                    "😀",
                    "😀a",
                    Character.toString(0x10FFFF))
            .<Scalar>map(StringValue::new)
            .toList();
    private static final List<Scalar> NUMBERS = Stream.of(
                    "-9.9999999999999999999999999999999999999E125",
                    "-1E125",
                    "-100",
                    "-10",
                    "-1.01",
                    "-1",
                    "-0.99",
                    "-1E-130",
                    "0",
                    "1E-130",
                    "1E-129",
                    "0.01",
                    "0.1",
                    "1",
                    "1.0000000000000000000000000000000000001",
                    "1.5",
                    "99",
                    "100",
                    "101",
                    "9.9999999999999999999999999999999999999E125")
            .<Scalar>map(text -> new NumberValue(new BigDecimal(text)))
            .toList();
    private static final List<Scalar> BINARIES = Stream.of(
                    "00", "0000", "0001", "00ff", "00ff00", "01", "0100", "7f", "80", "feff", "ff", "ff00", "ffff")
            .<Scalar>map(hex -> new BinaryValue(HexFormat.of().parseHex(hex)))
            .toList();

    private AwkwardValues() {}

    static List<Scalar> of(ValueType type) {
        return type == ValueType.S ? STRINGS : type == ValueType.N ? NUMBERS : BINARIES;
    }

    static int compare(Value one, Value other) {
        return one instanceof NumberValue(var number)
                ? number.compareTo(((NumberValue) other).number())
                : Arrays.compare(units(one), units(other));
    }

    static boolean startsWith(Value value, Value prefix) {
        int[] whole = units(value);
        int[] start = units(prefix);
        return start.length <= whole.length && Arrays.equals(Arrays.copyOf(whole, start.length), start);
    }

    static int sizeOf(Value value) {
        if (value instanceof NumberValue(var number)) {
            String[] halves = (number.abs().toPlainString() + ".").split("\\.", -1);
            String digits =
                    "0".repeat(halves[0].length() % 2) + halves[0] + halves[1] + "0".repeat(halves[1].length() % 2);
            int pairs = digits.replaceAll("^(00)*((..)*?)(00)*$", "$2").length() / 2;
            return 1 + pairs + (number.signum() < 0 ? 1 : 0);
        }
        return value instanceof StringValue(var text) ? text.getBytes(UTF_8).length : units(value).length;
    }

    /** Code points, whose order is that of UTF-8, or unsigned bytes. */
    private static int[] units(Value value) {
        String text =
                value instanceof BinaryValue(var bytes) ? new String(bytes, ISO_8859_1) : ((StringValue) value).text();
        return text.codePoints().toArray();
    }
}

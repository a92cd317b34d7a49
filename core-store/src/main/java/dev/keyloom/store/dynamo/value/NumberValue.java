package dev.keyloom.store.dynamo.value;

import dev.keyloom.store.dynamo.error.DynamoException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;
import java.util.regex.Pattern;

/** An exact decimal of at most 38 significant digits, from 1E-130 to just under 1E+126 in magnitude, or zero. */
public record NumberValue(BigDecimal number) implements Scalar {
    private static final int MAX_DIGITS = 38;
    private static final int MAX_EXPONENT = 125;
    private static final int MIN_EXPONENT = -130;

    /** Far beyond any real spelling, and short enough that parsing stays quick. */
    private static final int MAX_TEXT_LENGTH = 4096;

    private static final Pattern SYNTAX = Pattern.compile("[-+]?(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][-+]?\\d++)?");

    public NumberValue {
        // The service checks the exponent of a zero too, so this comes before the zeros are stripped.
        long exponent = (long) number.precision() - number.scale() - 1;
        if (exponent > MAX_EXPONENT) {
            throw overflow();
        }
        if (exponent < MIN_EXPONENT && number.signum() != 0) {
            throw underflow();
        }
        number = number.stripTrailingZeros();
        if (number.precision() > MAX_DIGITS) {
            throw tooManyDigits();
        }
    }

    public static NumberValue parse(String text) {
        if (!SYNTAX.matcher(text).matches()) {
            throw notNumeric(text);
        }
        if (text.length() > MAX_TEXT_LENGTH) {
            throw tooManyDigits();
        }
        try {
            return new NumberValue(new BigDecimal(text));
        } catch (NumberFormatException exponentBeyondAnInt) {
            var exponent =
                    new BigInteger(text.substring(text.toLowerCase(Locale.ROOT).indexOf('e') + 1));
            throw exponent.bitLength() >= Long.SIZE
                    ? notNumeric(text)
                    : exponent.signum() < 0 ? underflow() : overflow();
        }
    }

    /** Never rounds: a sum that needs a 39th digit is refused. */
    public NumberValue plus(NumberValue other) {
        return new NumberValue(number.add(other.number));
    }

    public NumberValue minus(NumberValue other) {
        return new NumberValue(number.subtract(other.number));
    }

    @Override
    public ValueType type() {
        return ValueType.N;
    }

    @Override
    public String text() {
        return number.toPlainString();
    }

    /** An exponent byte, a byte for each base-100 digit aligned on the point, and an end mark if negative. */
    @Override
    public int size() {
        if (number.signum() == 0) {
            return 1;
        }
        int pairs = pairsBeforePoint() + Math.ceilDiv(number.scale(), 2);
        return 1 + pairs + (number.signum() < 0 ? 1 : 0);
    }

    /** The form that {@link #size} counts. A negative number is mirrored, so that larger magnitudes come first. */
    @Override
    public byte[] orderedBytes() {
        byte[] bytes = new byte[size()];
        if (number.signum() == 0) {
            bytes[0] = (byte) 0x80;
            return bytes;
        }
        boolean negative = number.signum() < 0;
        int exponent = 0xC0 + pairsBeforePoint();
        bytes[0] = (byte) (negative ? ~exponent : exponent);
        String digits = (digitsBeforePoint() % 2 == 0 ? "" : "0")
                + number.unscaledValue().abs() + "0";
        for (int i = 0; i + 1 < digits.length(); i += 2) {
            int pair = Integer.parseInt(digits, i, i + 2, 10);
            bytes[1 + i / 2] = (byte) (negative ? 101 - pair : pair + 1);
        }
        if (negative) {
            bytes[bytes.length - 1] = 102;
        }
        return bytes;
    }

    private int digitsBeforePoint() {
        return number.precision() - number.scale();
    }

    private int pairsBeforePoint() {
        return Math.ceilDiv(digitsBeforePoint(), 2);
    }

    private static DynamoException notNumeric(String text) {
        return DynamoException.invalid(
                "The parameter cannot be converted to a numeric value" + (text.isEmpty() ? "" : ": " + text));
    }

    private static DynamoException overflow() {
        return DynamoException.invalid(
                "Number overflow. Attempting to store a number with magnitude larger than supported range");
    }

    private static DynamoException underflow() {
        return DynamoException.invalid(
                "Number underflow. Attempting to store a number with magnitude smaller than supported range");
    }

    private static DynamoException tooManyDigits() {
        return DynamoException.invalid("Attempting to store more than 38 significant digits in a Number");
    }
}

package dev.keyloom.store.dynamo.value;

import static dev.keyloom.store.dynamo.Fixtures.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.Arrays;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NumberValueTest {
    @ParameterizedTest(name = "[{index}] {0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            0042.1200                                | 42.12
            -0                                       | 0
            1.5E2                                    | 150
            +.5                                      | 0.5
            1e-7                                     | 0.0000001
            99999999999999999999999999999999999999   | 99999999999999999999999999999999999999
            1234567890123456789012345678901234567800 | 1234567890123456789012345678901234567800
            """)
    void repliesAreNormalisedWithoutAnExponent(String given, String expected) {
        assertThat(NumberValue.parse(given).text()).isEqualTo(expected);
        assertThat(NumberValue.parse(given)).isEqualTo(NumberValue.parse(expected));
    }

    @ParameterizedTest(name = "[{index}] {0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            0 -0                                    | 1
            15 100 0042 0.15 0.0000001 1E125 1E-100 | 2
            1.5 1010 -42 -1E125                     | 3
            1.234 100.5 123456                      | 4
            3.14159 -12345                          | 5
            12345678901234567890123456789012345678  | 20
            """)
    void sizesAreThoseCapturedFromTheService(String numbers, int bytes) {
        assertThat(numbers.split(" ", -1))
                .allSatisfy(
                        number -> assertThat(NumberValue.parse(number).size()).isEqualTo(bytes));
    }

    @ParameterizedTest(name = "[{index}] {0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            123456789012345678901234567890123456789 | more than 38 significant digits
            1E126                                   | Number overflow
            -1E126                                  | Number overflow
            0e126                                   | Number overflow
            1E99999999999                           | Number overflow
            1E-131                                  | Number underflow
            1E-99999999999                          | Number underflow
            1E99999999999999999999                  | cannot be converted to a numeric value
            NaN                                     | cannot be converted to a numeric value
            1,5                                     | cannot be converted to a numeric value
            ` 1`                                    | cannot be converted to a numeric value
            ١                                       | cannot be converted to a numeric value
            ``                                      | cannot be converted to a numeric value
            """)
    void refusesWhatTheServiceCannotHold(String text, String words) {
        assertRefused(() -> NumberValue.parse(text), words);
    }

    @Test
    void arithmeticIsExactOrRefused() {
        assertThat(NumberValue.parse("0.1").plus(NumberValue.parse("0.2")).text())
                .isEqualTo("0.3");
        assertThat(NumberValue.parse("1E125").minus(NumberValue.parse("1E125")).text())
                .isEqualTo("0");
        assertRefused(() -> NumberValue.parse("1E50").plus(Value.of(1)), "38 significant digits");
        assertRefused(() -> NumberValue.parse("9E125").plus(NumberValue.parse("9E125")), "overflow");
    }

    @Property(seed = "6")
    void storedBytesSortAsTheNumbersDo(
            @ForAll long digits, @ForAll long otherDigits, @ForAll byte scale, @ForAll boolean alike) {
        BigDecimal one = BigDecimal.valueOf(digits, scale % 100);
        BigDecimal other = BigDecimal.valueOf(otherDigits, alike ? scale % 100 : -scale % 7);

        int order = Arrays.compareUnsigned(new NumberValue(one).orderedBytes(), new NumberValue(other).orderedBytes());
        assertThat(Integer.signum(order)).isEqualTo(one.compareTo(other));
    }
}

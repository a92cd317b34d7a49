package dev.keyloom.model.template;

import static dev.keyloom.model.Examples.item;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keyloom.model.Dice;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.store.dynamo.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeyTemplateTest {
    private static final KeyParser.Spellings N_IS_A_NUMBER =
            (placeholder, spelling) -> !placeholder.attribute().equals("n")
                    ? Value.of(spelling)
                    : spelling.matches("-?\\d{1,9}") ? Value.of(Long.parseLong(spelling)) : null;

    @ParameterizedTest(name = "{0} of {1}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            USER#{a}          | {'a': 'u1'}                        | USER#u1
            {{{a}}}           | {'a': 'x'}                         | {x}
            {n:05}            | {'n': 42}                          | 00042
            {n:02}            | {'n': 123}                         | 123
            {n:03}            | {'n': -1.5}                        | -001.5
            {a:lower}{a:upper}| {'a': 'Ii'}                        | iiII
            {a:yyyy-MM}       | {'a': '2026-02-14'}                | 2026-02
            {a:yyyyMMdd}      | {'a': '2026-12-31T23:30:00-01:00'} | 20270101
            {a:HH}            | {'a': '2026-02-14'}                |
            X#{a}             | {'a': ''}                          |
            X#{a}             | {}                                 |
            """)
    void rendersValuesInTheirFormats(String template, String values, String key) {
        assertThat(KeyTemplate.parse(template).render(item(values).toMap())).isEqualTo(key);
        assertThat(KeyTemplate.parse(template).text()).isEqualTo(template);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            USER#{a  | { at character 6 is never closed
            a}       | } at character 2 closes nothing
            {}       | names no attribute
            {a:099}  | is no format
            {a:week} | is no format
            {a:yyyy-mm-dd} | mixes up MM, the month, and mm, the minute
            {a:HH:MM} | mixes up
            """)
    void refusesWhatIsNoTemplate(String template, String reason) {
        assertThatThrownBy(() -> KeyTemplate.parse(template))
                .isInstanceOf(DesignException.class)
                .hasMessageContaining(reason);
    }

    @Test
    void aRenderedKeyGivesItsValuesBackOrIsAmbiguous() {
        int readBack = 0;
        for (int seed = 0; seed < 3000; seed++) {
            var dice = new Dice(seed);
            var template = KeyTemplate.parse(String.join(
                    "",
                    dice.several(
                            1,
                            5,
                            () -> dice.pick(
                                    "X", "#", "#", "0", "{a}", "{b}", "{n}", "{n:03}", "{a:03}", "{b:lower}"))));
            Supplier<Value> text = () ->
                    Value.of(String.join("", dice.several(1, 3, () -> dice.pick("a", "B", "#", "0", "7", "X", "𝄞"))));
            var values = new HashMap<>(
                    Map.of("a", text.get(), "b", text.get(), "n", Value.of(dice.pick(List.of(-3, 0, 9, 10, 1234)))));
            values.keySet().retainAll(template.attributes());
            KeyParser.Reading reading = read(template, template.render(values));

            assertThat(reading)
                    .as("%s of %s", template.text(), values)
                    .isIn(new KeyParser.Reading.Values(values), new KeyParser.Reading.Ambiguous());
            readBack += reading instanceof KeyParser.Reading.Values ? 1 : 0;
        }
        assertThat(readBack).isGreaterThan(1000);
    }

    @ParameterizedTest(name = "{1} as {0}")
    @CsvSource({
        "{a}#{b}, x#y, Values",
        "{a}#{b}, x#y#z, Ambiguous",
        "{a}#{n}, x#y#7, Values",
        "{a}#{a}, x#y, NoMatch",
        "N#{n:03}, N#7, NoMatch",
        "{a:lower}, x, Ambiguous"
    })
    void tellsOneReadingFromNoneAndSeveral(String template, String key, String outcome) {
        assertThat(read(KeyTemplate.parse(template), key).getClass().getSimpleName())
                .isEqualTo(outcome);
    }

    @Test
    void placeholdersSideBySideDoNotTakeExponentialTime() {
        String template = IntStream.range(0, 30).mapToObj("{a%d}"::formatted).collect(joining("", "", "!"));

        assertThat(read(KeyTemplate.parse(template), "x".repeat(2000))).isNotInstanceOf(KeyParser.Reading.Values.class);
    }

    private static KeyParser.Reading read(KeyTemplate template, String key) {
        return KeyParser.read(List.of(new KeyParser.Rendered(template, key)), Map.of(), N_IS_A_NUMBER);
    }
}

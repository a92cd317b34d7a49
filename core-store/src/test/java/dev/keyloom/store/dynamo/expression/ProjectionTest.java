package dev.keyloom.store.dynamo.expression;

import static dev.keyloom.store.dynamo.Fixtures.expressions;
import static dev.keyloom.store.dynamo.Fixtures.item;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyloom.store.dynamo.value.Item;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProjectionTest {
    @ParameterizedTest(name = "[{index}] {0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            n, absent           | {'n': 1}
            m.y                 | {'m': {'y': 2}}
            l[2], l[0]          | {'l': ['a', {'p': 1, 'q': 2}]}
            l[2].q, m.x         | {'l': [{'q': 2}], 'm': {'x': 1}}
            m.absent, l[9], n.x | {}
            `#dotted`           | {'a.b': 3}
            """)
    void keepsTheShapeAroundWhatItPicks(String text, String expected) {
        Item item = item("{'n': 1, 'm': {'x': 1, 'y': 2}, 'l': ['a', 'b', {'p': 1, 'q': 2}], 'a.b': 3}");

        assertThat(expressions().projection(text).of(item)).isEqualTo(item(expected));
    }
}

package dev.keyloom.store.dynamo;

import static dev.keyloom.store.dynamo.Fixtures.TABLE;
import static dev.keyloom.store.dynamo.Fixtures.engineWith;
import static dev.keyloom.store.dynamo.Fixtures.item;
import static dev.keyloom.store.dynamo.Fixtures.key;
import static dev.keyloom.store.dynamo.Fixtures.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.request.Write.PutItem;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.ListValue;
import dev.keyloom.store.dynamo.value.Scalar;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BrowserTest {
    private final Dynamo engine = engineWith();

    @BeforeEach
    void fill() {
        Stream.of("{'pk': 'apple', 'sk': 1.5}", "{'pk': 'apple', 'sk': 2}", "{'pk': 'berry', 'sk': 1}")
                .forEach(json -> engine.write(new PutItem(TABLE, item(json))));
    }

    @ParameterizedTest(name = "[{index}] {0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            []           | 0
            ['b']        | 2
            ['apple', 2] | 1
            ['apple', 1] |
            ['app', 2]   |
            ['cherry']   |
            """)
    void onlyALastStringMayBeJustABeginning(String values, Long position) {
        try (Browser browser = engine.browse(Source.of(TABLE))) {
            assertThat(browser.seek(((ListValue) value(values))
                            .elements().stream().map(Scalar.class::cast).toList()))
                    .isEqualTo(position == null ? OptionalLong.empty() : OptionalLong.of(position));
        }
    }

    @Test
    void itShowsOneMomentAndNothingBeyondItsEnds() {
        try (Browser browser = engine.browse(Source.of(TABLE))) {
            engine.write(new PutItem(TABLE, key("aardvark", 1)));

            assertThat(browser.rows(2, 10)).extracting(Browser.Row::item).containsExactly(key("berry", 1));
            assertThat(browser.rows(3, 10)).isEmpty();
            assertThat(browser.positionOf(key("aardvark", 1))).isEmpty();
            assertThat(browser.positionOf(Item.EMPTY)).isEmpty();
        }
    }
}

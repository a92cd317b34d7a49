package dev.keyloom.store.dynamo.partiql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyloom.store.dynamo.expression.Condition;
import dev.keyloom.store.dynamo.value.Value;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TokensTest {
    @Test
    void unfinishedTextIsStillColoured() {
        assertThat(Tokens.of("select \"a\", b /* c */ where 1 = 'op"))
                .extracting(stretch -> stretch.kind().name())
                .containsExactly(
                        "KEYWORD", "QUOTED_NAME", "SYMBOL", "NAME", "COMMENT", "KEYWORD", "NUMBER", "SYMBOL", "STRING");
    }

    @ParameterizedTest
    @ValueSource(strings = {"plain", "order", "two words", "a\"b", "it's", "--", "1st", "😀"})
    void anyNameOrStringStaysInsideItsQuotes(String text) {
        Condition condition = Condition.equal(text, Value.of(text));
        var plan = (Plan.Reads) new Statements().compile("SELECT * FROM Things WHERE " + PartiQlText.of(condition));

        assertThat(plan.requests().getFirst().options().filter()).isEqualTo(condition);
    }
}

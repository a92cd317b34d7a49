package dev.keyloom.run;

import static dev.keyloom.model.Examples.modelOf;
import static dev.keyloom.model.Examples.table;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyloom.model.Index;
import dev.keyloom.model.Key;
import dev.keyloom.run.engine.Operation;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExplanationTest {
    private final Sample sample = Sample.of(modelOf(
            table("{'PK': 'a', 'SK': '1', 'price': 1, 'G': 'g', 'H': 'h'}", "{'PK': 'a', 'SK': '2', 'price': 2}")
                    .withIndexes(List.of(new Index("GSI1", Key.of("G", "H"))))));

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        SELECT * FROM App WHERE PK = 'a' AND SK > '1' AND price = 2  | Query: key, and, filter
        SELECT * FROM App WHERE PK = 'a' ORDER BY SK DESC            | Query: key, order
        SELECT * FROM App WHERE price = 2                            | Scan: filter
        INSERT INTO App VALUE {'PK': 'b', 'SK': '1'}                 | PutItem: item, if
        DELETE FROM App WHERE PK = 'a' AND SK = '1'                  | DeleteItem: key, and
        """)
    void aStatementIsSpeltOutAsARequest(String statement, String request) {
        Explanation.Step step = explain(statement).steps().getFirst();
        assertThat(step.verb() + ": "
                        + step.lines().stream().map(Explanation.Line::label).collect(joining(", ")))
                .isEqualTo(request);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        price = 1              | reads the whole table
        G = 'g'                | GSI1 is keyed by G
        PK = 'a' AND price = 1 | The filter on price runs after the read: 1 item was paid for
        PK = 'a' AND Price = 1 | Names are case-sensitive: there is price.
        PK = "a"               | write it in single quotes
        """)
    void aWastefulOrEmptyReadGetsAdvice(String where, String advice) {
        assertThat(explain("SELECT * FROM App WHERE " + where).advice()).anyMatch(line -> line.contains(advice));
    }

    @Test
    void aReadByKeyNeedsNoAdvice() {
        assertThat(explain("SELECT * FROM App WHERE PK = 'a'").advice()).isEmpty();
    }

    private Explanation explain(String statement) {
        Operation operation = sample.compile(statement, "");
        return Explanation.of(
                operation, new Runner(sample, false).run(operation).trace(), sample);
    }
}

package dev.keyloom.store.dynamo.partiql;

import static dev.keyloom.store.dynamo.Fixtures.item;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyloom.store.dynamo.request.PagedRead;
import dev.keyloom.store.dynamo.request.Query;
import dev.keyloom.store.dynamo.request.Scan;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SelectTest {
    private final Statements statements = new Statements();

    @ParameterizedTest(name = "[{index}] {0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Things WHERE pk = 'a'                          | 1 | 3 | a1 a2 a3
            Things WHERE 'a' = pk AND 1 < sk               | 1 | 2 | a2 a3
            Things WHERE pk = 'a' AND sk > 1 AND sk < 3    | 1 | 1 | a2
            Things WHERE pk = 'a' AND sk > 3 AND sk < 1    | 1 | 0 | ``
            Things WHERE pk = 'a' AND sk <> 2              | 1 | 3 | a1 a3
            Things WHERE pk = 'a' AND (sk = 1 OR n = 30)   | 1 | 3 | a1 a3
            Things WHERE pk = 'a' AND sk IN [3, 1]         | 2 | 2 | a3 a1
            Things WHERE pk = 'a' AND pk IN ['a', 'b']     | 1 | 3 | a1 a2 a3
            Things WHERE pk = 'a' AND pk = 'b'             | 1 | 3 | ``
            Things WHERE pk = 'a' AND (sk = 1 AND n = 99 OR sk = 2) | 2 | 2 | a2
            Things WHERE pk IN ['c', 'z', 'b']             | 3 | 3 | c1 c2 b1
            Things WHERE pk = 'b' OR pk = 'a' AND sk = 2   | 2 | 2 | b1 a2
            Things WHERE pk = 'a' ORDER BY sk DESC         | 1 | 3 | a3 a2 a1
            Things WHERE pk IN ('b', 'c') ORDER BY pk DESC, sk ASC | 2 | 3 | c1 c2 b1
            "Things"."ByTag" where "tag" = 'red';          | 1 | 2 | a1 c2
            """)
    void aFixedPartitionKeyIsReadByQueriesEachChargedAlone(String rest, int queries, int read, String expected) {
        String statement = "SELECT * FROM " + rest;
        Plan.Rows rows = statements.select(statement);

        assertThat(((Plan.Reads) statements.compile(statement)).requests())
                .hasSize(queries)
                .hasOnlyElementsOfType(Query.class);
        assertThat(String.join(" ", Statements.labels(rows.items()))).isEqualTo(expected);
        assertThat(rows.trace().read()).isEqualTo(read);
        assertThat(rows.trace().cost().rcu()).isEqualTo(0.5 * queries);
    }

    @ParameterizedTest(name = "[{index}] {0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            pk > 'a'                                     | b1 c1 c2
            pk = 'b' OR n = 20                           | a2 b1
            NOT pk = 'a' AND sk != 1                     | c2
            n NOT BETWEEN 10 AND 20 AND n IS NOT MISSING | a3
            n IS MISSING                                 | c1 c2
            nil IS NULL                                  | a2
            n NOT IN [10, 20] AND EXISTS(n)              | a3
            begins_with(tag, 'ro') OR Contains(m.k, 8)   | a1 a3
            size(tag) = 3 AND attribute_type(n, 'N')     | a1
            m['k'][0] = 7 /* first */ -- of two          | a1
            m = {'k': [7, +8.0]}                         | a1
            """)
    void anyOtherClauseScansAndReadsBackFromItsOwnText(String where, String expected) {
        String statement = "SELECT * FROM Things WHERE " + where;
        List<PagedRead> requests = ((Plan.Reads) statements.compile(statement)).requests();
        String rewritten = "SELECT * FROM Things WHERE "
                + PartiQlText.of(requests.getFirst().options().filter());

        assertThat(requests).singleElement().isInstanceOf(Scan.class);
        assertThat(Stream.of(statement, rewritten))
                .allSatisfy(text -> assertThat(
                                Statements.labels(statements.select(text).items()))
                        .containsExactlyInAnyOrder(expected.split(" ", -1)));
    }

    @ParameterizedTest(name = "[{index}] {0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            n, absent | {'n': 10}
            m.k, sk   | {'k': [7, 8], 'sk': 1}
            m.k[1]    | {'k[1]': 8}
            """)
    void columnsComeBackUnderTheirLastNames(String columns, String expected) {
        assertThat(statements
                        .select(
                                "SELECT " + columns + " FROM Things WHERE pk = ? AND sk = ?",
                                Value.of("a"),
                                Value.of(1))
                        .items())
                .containsExactly(item(expected));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 7})
    void pagesOfAnySizeAddUpAcrossPartitions(int limit) {
        var plan = (Plan.Reads) statements.compile("SELECT * FROM Things WHERE pk IN ['a', 'z', 'c', 'b'] AND n <> 20");
        var items = new ArrayList<Item>();
        for (Plan.Position next = Plan.Position.START; next != null; ) {
            Plan.Rows rows = plan.page(statements.engine(), next, limit, false);
            assertThat(rows.trace().read()).isLessThanOrEqualTo(limit);
            items.addAll(rows.items());
            next = rows.next();
        }

        assertThat(Statements.labels(items)).containsExactly("a1", "a3", "c1", "c2", "b1");
    }
}

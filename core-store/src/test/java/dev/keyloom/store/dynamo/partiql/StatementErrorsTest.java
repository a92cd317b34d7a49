package dev.keyloom.store.dynamo.partiql;

import static dev.keyloom.store.dynamo.Fixtures.assertRefused;
import static dev.keyloom.store.dynamo.Fixtures.underlined;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.error.ErrorType;
import dev.keyloom.store.syntax.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class StatementErrorsTest {
    private static final String WHERE = "SELECT * FROM Things WHERE ";

    private final Statements statements = new Statements();

    /** The place to underline stands between guillemets. */
    @ParameterizedTest(name = "[{index}] {0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            «»                                             | ends too early
            «SELECTT» * FROM Things                        | wasn't well formed
            SELECT * «FROMM» Things                        | Expected FROM
            SELECT * FROM Things «WHERE»                   | ends too early
            SELECT * FROM Things «LIMIT» 5                 | a field of the request
            SELECT * FROM Things WHERE pk = «'open»        | never closed
            SELECT * FROM Things WHERE s = '😀' AND «order» = 1 | needs double quotes
            SELECT * FROM Things WHERE «first-name» = 'a'  | needs double quotes
            SELECT * FROM Things WHERE «n»                 | Expected a comparison
            SELECT * FROM Things WHERE «nope(n)»           | Invalid function name
            SELECT * FROM Things WHERE n = «1e200»         | overflow
            SELECT * FROM Things WHERE n = «?»             | Number of parameters
            SELECT * FROM Things WHERE n = «<<1, 'a'>>»    | cannot hold a string
            SELECT * FROM Things WHERE n = 1 AND «pk = 1»  | data type should match
            SELECT * FROM Things WHERE «pk IN ['a', 1]» AND n = 1 | data type should match
            SELECT * FROM Things «WHERE pk = 'a' OR pk = 'a'» | Overlapping conditions
            SELECT «COUNT(*)» FROM Things                  | no values, functions or aggregates
            SELECT * FROM Things.«Nope»                    | does not have the specified index
            SELECT * FROM «Things.Multi»                   | multi-attribute key
            SELECT * FROM Things ORDER BY «sk DESC»        | Must have WHERE clause
            SELECT * FROM Things WHERE pk = 'a' ORDER BY «n» | must be part of the primary key
            INSERT INTO Things VALUE «{'pk': 'a'}»         | Missing the key sk
            INSERT INTO Things VALUE {'pk': 'a', «'pk': 'b'»} | given twice
            INSERT INTO «Things.ByTag» VALUE {}            | not supported on an index
            UPDATE Things SET n = 1 «WHERE pk = 'a'»       | equality on all key attributes
            UPDATE Things SET n = «n + 'a'» WHERE pk = 'a' AND sk = 1 | operand type: S
            UPDATE Things SET n = 1, «sk» = 2 WHERE pk = 'a' AND sk = 1 | part of the key
            UPDATE Things REMOVE «pk» WHERE pk = 'a' AND sk = 1 | part of the key
            DELETE FROM Things «WHERE pk = '' AND sk = 1»  | empty string
            DELETE FROM Things WHERE pk = 'a' AND sk = 1 «RETURNING ALL NEW *» | Only RETURNING ALL OLD
            """)
    void aRefusalUnderlinesItsCause(String marked, String words) {
        DynamoException refusal = assertRefused(() -> statements.compile(marked.replaceAll("[«»]", "")), words);

        assertThat(refusal.span()).isEqualTo(new Span(marked.indexOf('«'), marked.indexOf('»') - 1));
    }

    @Test
    void aMissingTableIsUnderlinedByLineAndColumn() {
        String statement = "SELECT *\nFROM \"Nothing\"";
        DynamoException refusal = catchThrowableOfType(DynamoException.class, () -> statements.compile(statement));

        assertThat(refusal.type()).isEqualTo(ErrorType.RESOURCE_NOT_FOUND);
        assertThat(underlined(statement, refusal)).isEqualTo("\"Nothing\"");
        assertThat(refusal.span().placeIn(statement)).isEqualTo("line 2, column 6");
    }

    static Stream<Arguments> hostileStatements() {
        return Stream.of(
                arguments("at most 8192 characters", WHERE + "(".repeat(1_000_000)),
                arguments("Nested more than", WHERE + "(".repeat(8000)),
                arguments("Nested more than", WHERE + "n = " + "[".repeat(8000)),
                arguments("Nested more than", WHERE + "n = " + "{'a':".repeat(1500)),
                arguments("Nested more than", WHERE + "f(".repeat(4000)),
                arguments("Nested more than", WHERE + "NOT ".repeat(2000) + "n = 1"),
                arguments("Nested more than", WHERE + "NOT--\n".repeat(1300) + "n = 1"),
                arguments("wasn't well formed", WHERE + "/* ".repeat(2700)),
                arguments(
                        "Too many decomposed read operations",
                        WHERE + "pk = 'a'" + " AND (sk > 1 OR sk < 1)".repeat(300)),
                arguments(
                        "Too many decomposed read operations",
                        WHERE
                                + IntStream.range(0, 51)
                                        .mapToObj(i -> "'" + i + "'")
                                        .collect(joining(",", "pk IN [", "]"))),
                arguments(
                        "too many operators",
                        "UPDATE Things SET n = " + "if_not_exists(x,".repeat(36) + "1"
                                + ("+1".repeat(99) + ")").repeat(36) + " WHERE pk = 'a' AND sk = 1"));
    }

    @ParameterizedTest(name = "{index}: {0}")
    @MethodSource("hostileStatements")
    void hostileTextIsRefusedWithoutExhaustingTheStack(String words, String statement) {
        assertRefused(() -> statements.compile(statement), words);
    }

    @Test
    void longFlatStatementsAreNotMistakenForDeepOnes() {
        assertThat(statements
                        .select(WHERE + "pk = 'a'" + " AND NOT (n = 1)".repeat(500))
                        .items())
                .hasSize(3);
    }

    @Property(seed = "7", tries = 2000)
    void aDamagedStatementCompilesOrIsRefusedAtAPlaceInsideIt(@ForAll long seed) {
        var random = new Random(seed);
        String sound = List.of(
                        "SELECT m . k [ 0 ] , n FROM Things WHERE pk IN [ 'a' , 'b' ] AND NOT ( size ( tag ) BETWEEN 1 AND 2 OR n IS NULL ) ORDER BY pk DESC",
                        "UPDATE Things SET s = set_add ( s , << 1 >> ) , n = n - 1 REMOVE m WHERE pk = 'a' AND sk = 1 RETURNING ALL NEW *",
                        "INSERT INTO Things VALUE { 'pk' : 'a' , 'sk' : - 1 , 'l' : [ NULL , << 'x' >> ] }")
                .get(random.nextInt(3));
        var words = new ArrayList<>(List.of(sound.split(" ", -1)));
        String replacement =
                random.nextBoolean() ? "" : random.nextInt(8) == 0 ? "*" : words.get(random.nextInt(words.size()));
        words.set(random.nextInt(words.size()), replacement);
        String statement = String.join(" ", words);

        try {
            assertThat(statements.compile(statement)).isNotNull();
        } catch (DynamoException refusal) {
            assertThat(underlined(statement, refusal)).as(statement).isNotBlank();
        }
    }
}

package dev.keyloom.store.dynamo.table;

import static dev.keyloom.store.dynamo.Fixtures.KEY;
import static dev.keyloom.store.dynamo.Fixtures.TABLE;
import static dev.keyloom.store.dynamo.Fixtures.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.keyloom.store.dynamo.value.ValueType;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class TableSchemaTest {
    private static final KeyAttribute OTHER = KeyAttribute.string("other");

    static Stream<Arguments> refusedDefinitions() {
        KeySchema local = KeySchema.of(KEY.get(0), OTHER);
        return Stream.of(
                refused("greater than or equal to 3", () -> new TableSchema("ab", KEY)),
                refused("less than or equal to 255", () -> new TableSchema("a".repeat(256), KEY)),
                refused("pattern: [a-zA-Z0-9_.-]+", () -> new TableSchema("bad table", KEY)),
                refused("enum value set: [B, N, S]", () -> new KeyAttribute("flag", ValueType.BOOL)),
                refused("have the same name", () -> KeySchema.of(OTHER, OTHER)),
                refused("1 to 4 partition key attributes", () -> new KeySchema(attributes(5), List.of())),
                refused(
                        "A table has one partition key",
                        () -> new TableSchema(TABLE, new KeySchema(attributes(2), List.of()))),
                refused(
                        "is given two types",
                        () -> new TableSchema(
                                TABLE, KEY, IndexSchema.global("Index", KeySchema.of(KeyAttribute.string("sk"))))),
                refused(
                        "Duplicate index name: Index",
                        () -> new TableSchema(
                                TABLE, KEY, IndexSchema.global("Index", local), IndexSchema.global("Index", local))),
                refused(
                        "does not have a range key",
                        () -> new TableSchema(TABLE, KeySchema.of(KEY.get(0)), indexes(1, true, local, 0))),
                refused(
                        "same leading hash key",
                        () -> new TableSchema(TABLE, KEY, indexes(1, true, KeySchema.of(OTHER, KEY.get(1)), 0))),
                refused("limit of 5", () -> new TableSchema(TABLE, KEY, indexes(6, true, local, 0))),
                refused("limit of 20", () -> new TableSchema(TABLE, KEY, indexes(21, false, local, 0))),
                refused("less than or equal to 20", () -> indexes(1, false, local, 21)),
                refused("limit of 100", () -> new TableSchema(TABLE, KEY, indexes(6, false, local, 17))));
    }

    @ParameterizedTest(name = "[{index}] {0}")
    @MethodSource("refusedDefinitions")
    void refusesWhatCreateTableRefuses(String words, Runnable definition) {
        assertRefused(definition, words);
    }

    @Test
    void aTableMayReachTheLimits() {
        assertThat(new TableSchema("a".repeat(255), KEY, indexes(20, false, new KeySchema(attributes(4), List.of()), 5))
                        .indexes())
                .hasSize(20);
    }

    private static Arguments refused(String words, Runnable definition) {
        return arguments(words, definition);
    }

    private static List<KeyAttribute> attributes(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> KeyAttribute.string("a" + i))
                .toList();
    }

    private static IndexSchema[] indexes(int count, boolean local, KeySchema key, int included) {
        var projection = IndexProjection.including(
                attributes(included).stream().map(KeyAttribute::name).toList());
        return IntStream.range(0, count)
                .mapToObj(i -> new IndexSchema("Index" + i, local, key, projection))
                .toArray(IndexSchema[]::new);
    }
}

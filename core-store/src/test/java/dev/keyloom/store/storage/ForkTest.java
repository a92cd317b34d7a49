package dev.keyloom.store.storage;

import static dev.keyloom.store.storage.Stores.fill;
import static dev.keyloom.store.storage.Stores.indexKeys;
import static dev.keyloom.store.storage.Stores.items;
import static dev.keyloom.store.storage.Stores.read;
import static dev.keyloom.store.storage.Stores.set;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ForkTest {
    @ParameterizedTest
    @EnumSource
    void aForkAndItsSourceNeverSeeEachOthersWrites(Stores.Medium medium, @TempDir Path folder) {
        try (Store<TextTable> source = medium.open(folder)) {
            fill(source, 500, "shared");
            Store<TextTable> fork = source.fork();

            fill(source, 600, "source");
            fill(fork, 100, "fork");
            set(fork, "k9/499", null);

            assertThat(items(source).values()).hasSize(600).containsOnly("source");
            assertThat(indexKeys(source)).hasSize(600).allMatch(key -> key.startsWith("source/"));
            assertThat(items(fork).values().stream().collect(groupingBy(value -> value, counting())))
                    .isEqualTo(Map.of("fork", 100L, "shared", 399L));
            assertThat(indexKeys(fork)).hasSize(499).noneMatch(key -> key.startsWith("source/"));
            assertThat(Stream.of(source, fork)
                            .map(store -> read(store, table -> table.log().lastSequence())))
                    .containsExactly(1100L, 601L);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aForkOutlivesItsSource(Stores.Medium medium, @TempDir Path folder) {
        Store<TextTable> fork;
        try (Store<TextTable> source = medium.open(folder)) {
            fill(source, 500, "shared");
            fork = source.fork();
            source.drop(TextTable.NAME);
        }
        set(fork, "z/1", "later");

        assertThat(items(fork)).hasSize(501);
    }

    @Test
    void forksThatSharePagesCanBeWrittenAtTheSameTime() {
        Store<TextTable> source = Stores.inMemory();
        fill(source, 500, "shared");

        assertThat(IntStream.range(0, 16).parallel().mapToObj(number -> {
                    Store<TextTable> fork = source.fork();
                    fill(fork, 2000, "fork" + number);
                    return Set.copyOf(items(fork).values());
                }))
                .doesNotHaveDuplicates()
                .allMatch(values -> values.size() == 1);
        assertThat(items(source).values()).hasSize(500).containsOnly("shared");
    }
}

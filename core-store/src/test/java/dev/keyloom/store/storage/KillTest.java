package dev.keyloom.store.storage;

import static dev.keyloom.store.storage.Stores.indexKeys;
import static dev.keyloom.store.storage.Stores.items;
import static dev.keyloom.store.storage.Stores.onFile;
import static dev.keyloom.store.storage.Stores.read;
import static dev.keyloom.store.storage.TextTable.bytes;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.BufferedReader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class KillTest {
    @Test
    @Timeout(300)
    void aKilledProcessLosesNoAcknowledgedWriteAndTearsNone(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("killed.store");
        var random = new Random(9);
        for (int kill = 0; kill < 20; kill++) {
            long acknowledged = writeUntilKilled(file, 1 + random.nextInt(300), random.nextInt(1_000_000));

            try (Store<TextTable> store = onFile(file)) {
                long steps = EndlessWriter.stepsIn(store);
                var expected = new HashMap<String, String>();
                LongStream.rangeClosed(1, steps)
                        .mapToObj(EndlessWriter::writesOf)
                        .forEach(expected::putAll);
                assertThat(steps).as("steps after kill %d", kill).isBetween(acknowledged, acknowledged + 1);
                assertThat(items(store)).isEqualTo(expected);
                assertThat(indexKeys(store))
                        .isEqualTo(expected.keySet().stream()
                                .map(key -> expected.get(key) + "/" + key)
                                .collect(toSet()));
                long counted = read(
                        store, table -> table.items().collectionOf(bytes("m/")).count());
                assertThat(counted).isEqualTo(expected.size() / 3);
            }
        }
    }

    /** Gives the last step that the writer reported. */
    private static long writeUntilKilled(Path file, int steps, long furtherNanos) throws Exception {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process writer = new ProcessBuilder(
                        java,
                        "-cp",
                        System.getProperty("java.class.path"),
                        EndlessWriter.class.getName(),
                        file.toString())
                .redirectErrorStream(true)
                .start();
        try (BufferedReader reports = writer.inputReader(UTF_8)) {
            long last = 0;
            for (int i = 0; i < steps; i++) {
                last = Long.parseLong(reports.readLine());
            }
            assertThatThrownBy(() -> onFile(file)).hasMessageContaining("in use by another process");
            Thread.sleep(Duration.ofNanos(furtherNanos));
            // Killing through the handle leaves the pipe open, so the last reports can still be read.
            writer.toHandle().destroyForcibly();
            return reports.lines().mapToLong(Long::parseLong).max().orElse(last);
        } finally {
            writer.destroyForcibly().waitFor();
        }
    }
}

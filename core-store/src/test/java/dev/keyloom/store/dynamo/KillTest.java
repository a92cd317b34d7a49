package dev.keyloom.store.dynamo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keyloom.store.Programs;
import dev.keyloom.store.dynamo.request.Source;
import java.io.BufferedReader;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** -Dkills=200 runs the long form. The writer's heap is small, so that many kills meet a checkpoint. */
@Tag("slow")
class KillTest {
    private long lastAcknowledged;

    @Test
    void aKilledProcessLosesNoAcknowledgedWriteAndLeavesNothingOutOfStep(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("killed.store");
        try (Dynamo engine = Dynamo.open(file, InstantSource.system())) {
            Bank.open(engine);
        }
        var random = new Random(9);
        Map<Integer, Long> expected =
                IntStream.range(0, Bank.ACCOUNTS).boxed().collect(toMap(id -> id, _ -> (long) Bank.OPENING_BALANCE));
        long checked = 0;
        for (int kill = 0; kill < Integer.getInteger("kills", 20); kill++) {
            long acknowledged = writeUntilKilled(file, 1 + random.nextInt(3000), random.nextInt(5_000_000));
            // Every other writer is left to recover the file by itself.
            if (kill % 2 == 0) {
                continue;
            }
            try (Dynamo engine = Dynamo.open(file, InstantSource.system())) {
                long done = Bank.transfersIn(engine);
                assertThat(done).as("transfers after kill %d", kill).isBetween(acknowledged, acknowledged + 1);
                assertThat(Bank.streamOf(engine).last()).isEven();
                for (long step = checked + 1; step <= done; step++) {
                    expected.merge(Bank.from(step), -Bank.amount(step), Long::sum);
                    expected.merge(Bank.to(step), Bank.amount(step), Long::sum);
                    assertThat(engine.streams()
                                    .read(
                                            Bank.TABLE,
                                            Bank.streamOf(engine).stream().created(),
                                            2 * step - 2,
                                            2))
                            .extracting(Streams.Event::key)
                            .containsExactly(Bank.key(Bank.from(step)), Bank.key(Bank.to(step)));
                }
                checked = done;
                assertThat(Bank.balances(engine, Source.of(Bank.TABLE))).isEqualTo(expected);
                assertThat(Bank.balances(engine, Bank.BY_BALANCE)).isEqualTo(expected);
            }
        }
    }

    /** Gives the last step that the writer reported. */
    private long writeUntilKilled(Path file, int steps, long furtherNanos) throws Exception {
        long before = lastAcknowledged;
        Process writer = Programs.start(Bank.class, "64m", file);
        try (BufferedReader reports = writer.inputReader(UTF_8)) {
            long last = Long.parseLong(reports.readLine());
            assertThat(last).as("the first step after a kill").isBetween(before + 1, before + 2);
            for (int i = 1; i < steps; i++) {
                last = Long.parseLong(reports.readLine());
            }
            assertThatThrownBy(() -> Dynamo.open(file, InstantSource.system()))
                    .hasMessageContaining("in use by another process");
            Thread.sleep(Duration.ofNanos(furtherNanos));
            // Killing through the handle leaves the pipe open, so the last reports can still be read.
            writer.toHandle().destroyForcibly();
            lastAcknowledged = reports.lines().mapToLong(Long::parseLong).max().orElse(last);
            return lastAcknowledged;
        } finally {
            writer.destroyForcibly().waitFor();
        }
    }
}

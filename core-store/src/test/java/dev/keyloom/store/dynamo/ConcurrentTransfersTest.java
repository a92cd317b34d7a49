package dev.keyloom.store.dynamo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyloom.store.dynamo.request.Source;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConcurrentTransfersTest {
    private static final int WRITERS = 16;
    private static final int TRANSFERS_EACH = 500;

    @ParameterizedTest(name = "on file: {0}")
    @ValueSource(booleans = {false, true})
    void everyReaderSeesTheSameTotal(boolean onFile, @TempDir Path folder) {
        InstantSource clock = InstantSource.system();
        try (Dynamo engine = onFile ? Dynamo.open(folder.resolve("bank.store"), clock) : Dynamo.inMemory(clock);
                ExecutorService threads = Executors.newCachedThreadPool()) {
            Bank.open(engine);
            CompletableFuture<Void> writing = CompletableFuture.allOf(IntStream.range(0, WRITERS)
                    .mapToObj(writer -> CompletableFuture.runAsync(
                            () -> IntStream.range(0, TRANSFERS_EACH)
                                    .forEach(step -> Bank.transfer(engine, (long) writer * TRANSFERS_EACH + step)),
                            threads))
                    .toArray(CompletableFuture[]::new));
            List<CompletableFuture<Set<Long>>> readers = Stream.of(Source.of(Bank.TABLE), Bank.BY_BALANCE)
                    .map(source -> CompletableFuture.supplyAsync(() -> totalsWhile(writing, engine, source), threads))
                    .toList();
            writing.join();
            readers.forEach(
                    reader -> assertThat(reader.join()).containsExactly((long) Bank.ACCOUNTS * Bank.OPENING_BALANCE));
            assertThat(Bank.transfersIn(engine)).isEqualTo(WRITERS * TRANSFERS_EACH);
        }
    }

    private static Set<Long> totalsWhile(CompletableFuture<Void> writing, Dynamo engine, Source source) {
        var totals = new HashSet<Long>();
        do {
            totals.add(Bank.balances(engine, source).values().stream()
                    .mapToLong(Long::longValue)
                    .sum());
        } while (!writing.isDone());
        return totals;
    }
}

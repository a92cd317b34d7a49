package dev.keyloom.store.benchmark;

import dev.keyloom.store.cosmos.Cosmos;
import dev.keyloom.store.dynamo.Dynamo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import org.h2.mvstore.MVStore;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Where a benchmark keeps its data. */
@State(Scope.Benchmark)
public class Medium {
    @Param({"memory", "file"})
    public String medium;

    private Path file;

    @Setup
    public void createFile() throws IOException {
        file = Files.createTempFile("keyloom-benchmark", ".store");
    }

    @TearDown
    public void deleteFile() throws IOException {
        Files.delete(file);
    }

    Dynamo openEngine() {
        return medium.equals("file")
                ? Dynamo.open(file, InstantSource.system())
                : Dynamo.inMemory(InstantSource.system());
    }

    Cosmos openCosmos() {
        return medium.equals("file")
                ? Cosmos.open(file, InstantSource.system())
                : Cosmos.inMemory(InstantSource.system());
    }

    /** With the engine's cache size, so that both miss equally often. */
    MVStore openBareStore() {
        var settings = new MVStore.Builder().cacheSize(64).autoCommitDisabled().autoCommitBufferSize(0);
        return medium.equals("file") ? settings.fileName(file.toString()).open() : settings.open();
    }
}

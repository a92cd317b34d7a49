package dev.keyloom.store.dynamo.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyloom.store.dynamo.Dynamo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;

@PropertyDefaults(tries = 40, shrinking = ShrinkingMode.OFF)
class EngineAgainstNaiveTableTest {
    private static final InstantSource CLOCK = InstantSource.fixed(Instant.EPOCH);

    @Property(seed = "1")
    void queriesAgreeInBothDirectionsAndAtAnyPageSize(@ForAll long seed) {
        played(seed).queries();
    }

    @Property(seed = "2")
    void scansAndTheirSegmentsCoverEachEntryOnce(@ForAll long seed) {
        played(seed).scans();
    }

    @Property(seed = "3")
    void theBrowserAgreesOnPositionsCountsAndBytes(@ForAll long seed) {
        played(seed).browsing();
    }

    @Property(seed = "4", tries = 15)
    void indexesAddedLaterHoldWhatTheyWouldHaveHeldAllAlong(@ForAll long seed) {
        var scenario = new Scenario(seed);
        Dynamo engine = Dynamo.inMemory(CLOCK);
        engine.createTable(scenario.schema().withIndexes(List.of()));
        scenario.play(engine, 100);
        engine.updateTable(scenario.schema());
        scenario.play(engine, 20);
        compareAll(scenario, engine);
    }

    @Property(seed = "5", tries = 8)
    void aFileAgreesAfterReopeningAndSoDoesItsFork(@ForAll long seed) throws IOException {
        var scenario = new Scenario(seed);
        Path file = Files.createTempFile("keyloom", ".store");
        try {
            try (Dynamo engine = Dynamo.open(file, CLOCK)) {
                engine.createTable(scenario.schema());
                scenario.play(engine, 120);
            }
            Dynamo fork;
            try (Dynamo engine = Dynamo.open(file, CLOCK)) {
                assertThat(engine.describeTable(Scenario.NAME)).isEqualTo(scenario.schema());
                scenario.play(engine, 40);
                compareAll(scenario, engine);
                fork = engine.fork();
            }
            scenario.play(fork, 40);
            compareAll(scenario, fork);
        } finally {
            Files.delete(file);
        }
    }

    private static Comparisons played(long seed) {
        var scenario = new Scenario(seed);
        Dynamo engine = Dynamo.inMemory(CLOCK);
        engine.createTable(scenario.schema());
        scenario.play(engine, 150);
        return new Comparisons(scenario, engine);
    }

    private static void compareAll(Scenario scenario, Dynamo engine) {
        var comparisons = new Comparisons(scenario, engine);
        comparisons.queries();
        comparisons.scans();
        comparisons.browsing();
    }
}

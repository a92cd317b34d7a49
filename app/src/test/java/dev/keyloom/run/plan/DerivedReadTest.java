package dev.keyloom.run.plan;

import static dev.keyloom.run.pattern.Bench.column;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyloom.model.Dice;
import dev.keyloom.model.pattern.AccessPattern;
import dev.keyloom.model.pattern.Intent;
import dev.keyloom.model.pattern.IntentText;
import dev.keyloom.model.pattern.Rate;
import dev.keyloom.model.pattern.Tally;
import dev.keyloom.run.pattern.Bench;
import dev.keyloom.run.pattern.PatternRun;
import dev.keyloom.run.pattern.Program;
import dev.keyloom.run.pattern.ProgramText;
import dev.keyloom.store.dynamo.value.Item;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DerivedReadTest {
    private static final int CASES = 700;

    @Test
    void aDerivedReadGivesWhatItsIntentSays() {
        var served = new HashSet<String>();
        assertThat(IntStream.range(0, CASES).boxed()).allSatisfy(seed -> served.add(tryCase(seed)));

        // Otherwise a planner that always scanned would pass.
        assertThat(served)
                .contains(
                        "Query on Table",
                        "Query ↓ on GSI1",
                        "Query on Local",
                        "Query, BatchGetItem on GSI1, Table",
                        "Scan on Table");
    }

    /** Gives the way in which it was served. */
    private static String tryCase(int seed) {
        var dice = new Dice(seed);
        var read = new RandomRead(dice);
        var bench = new Bench(read.model());
        Intent intent = read.intent()
                .withLimit(dice.oneIn(2) ? OptionalInt.empty() : OptionalInt.of(1 + dice.below(6)))
                .withAttributes(dice.pick(List.of(List.of(), List.of("id"), List.of("id", "n"))));
        Program program = compile(bench, intent);
        String about = "seed %d: %s with %s, keyed %s"
                .formatted(
                        seed,
                        IntentText.of(intent),
                        read.parameters(),
                        read.model().entities().getFirst().keys());

        List<PatternRun> pages = pagesOf(bench, program, read.parameters());
        assertThat(pages.getLast().failure()).as(about).isEmpty();
        List<Map<String, String>> found = pages.stream()
                .flatMap(page -> column(page, "id").stream())
                .map(read::thingWith)
                .toList();
        assertThat(found)
                .as(about)
                .containsExactlyInAnyOrderElementsOf(read.answer())
                .isSortedAccordingTo(read.order());
        assertThat(pages.subList(0, pages.size() - 1))
                .as(about)
                .allMatch(page -> page.items().size() == intent.limit().orElseThrow());

        Program sum = compile(bench, read.intent().withTally(Tally.sumOf("n")));
        assertThat(bench.run(sum, read.parameters(), Optional.empty()).total())
                .as(about)
                .map(BigDecimal::longValueExact)
                .contains(read.answer().stream()
                        .mapToLong(thing -> Long.parseLong(thing.get("n")))
                        .sum());
        return ProgramText.operations(program) + " on " + ProgramText.sources(program, true);
    }

    private static Program compile(Bench bench, Intent intent) {
        return bench.compile(
                AccessPattern.named("Read").withIntent(Optional.of(intent)).withRate(Rate.UNKNOWN.withOffline(true)));
    }

    private static List<PatternRun> pagesOf(Bench bench, Program program, Item parameters) {
        var pages = new ArrayList<>(List.of(bench.run(program, parameters, Optional.empty())));
        while (pages.getLast().next().isPresent()) {
            pages.add(bench.run(program, parameters, pages.getLast().next()));
        }
        return pages;
    }
}

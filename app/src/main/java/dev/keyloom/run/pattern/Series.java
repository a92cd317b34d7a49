package dev.keyloom.run.pattern;

import dev.keyloom.model.ItemChange;
import dev.keyloom.model.Wording;
import dev.keyloom.run.engine.Cost;
import java.util.List;

/** Runs of one pattern with the same parameters, each of which saw the writes of those before it. There is at least one. */
public record Series(List<PatternRun> runs) {
    public static final int MOST_RUNS = 10_000;

    public PatternRun last() {
        return runs.getLast();
    }

    public List<ItemChange> written() {
        return runs.stream().flatMap(run -> run.written().stream()).toList();
    }

    /** "999 runs, 2 failed, 999 requests, 999 WCU". */
    public String summary() {
        long failed = runs.stream().filter(run -> run.failure().isPresent()).count();
        return String.join(
                ", ",
                Wording.count(runs.size(), "run") + (failed == 0 ? "" : ", " + Wording.number(failed) + " failed"),
                Wording.count(runs.stream().mapToInt(PatternRun::requests).sum(), "request"),
                runs.stream()
                        .map(run -> run.trace().cost())
                        .reduce(Cost.NONE, Cost::plus)
                        .text());
    }
}

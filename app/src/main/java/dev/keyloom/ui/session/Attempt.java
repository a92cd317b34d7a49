package dev.keyloom.ui.session;

import dev.keyloom.model.pattern.Example;
import dev.keyloom.run.pattern.PatternRun;
import dev.keyloom.run.pattern.Program;
import dev.keyloom.run.pattern.Series;
import dev.keyloom.store.dynamo.value.Item;
import java.util.List;
import java.util.Optional;

/**
 * One run of a pattern, or why there was none.
 *
 * @param before the writes that the scratch copy held when it ran
 * @param applied whether its own writes are in the scratch copy
 * @param refusal empty for a write to a sandbox, which is not tried until it is run
 */
public record Attempt(
        Program program,
        Item given,
        List<Example.Earlier> before,
        int page,
        boolean applied,
        Optional<Series> series,
        String refusal) {
    /** The last, if there were several. */
    public Optional<PatternRun> run() {
        return series.map(Series::last);
    }
}

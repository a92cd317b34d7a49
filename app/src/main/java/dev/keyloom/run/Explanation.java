package dev.keyloom.run;

import dev.keyloom.run.engine.Operation;
import dev.keyloom.run.engine.Trace;
import dev.keyloom.store.dynamo.request.Source;
import java.util.List;

/**
 * An operation in the service's terms, for a person to read.
 *
 * @param advice what is worth knowing about why it cost or returned what it did
 */
public record Explanation(List<Step> steps, List<String> advice) {
    /** One request: "Query", the table or index, and labelled lines such as its key condition. */
    public record Step(String verb, Source source, List<Line> lines) {}

    public record Line(String label, String text) {}

    /** Explains an operation, with the trace of its run or {@link Trace#NONE} before it has run. */
    public static Explanation of(Operation operation, Trace trace, Sample sample) {
        return new Explanation(Steps.of(operation, sample.model().target()), Advice.on(operation, trace, sample));
    }
}

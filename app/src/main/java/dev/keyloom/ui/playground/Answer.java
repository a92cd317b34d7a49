package dev.keyloom.ui.playground;

import static java.util.stream.Collectors.joining;

import dev.keyloom.model.Wording;
import dev.keyloom.run.Explanation;
import dev.keyloom.run.Runner;
import dev.keyloom.run.Sample;
import dev.keyloom.run.engine.Cost;
import dev.keyloom.run.engine.Operation;
import dev.keyloom.run.engine.Outcome;
import dev.keyloom.run.engine.Trace;
import dev.keyloom.run.form.FieldException;
import dev.keyloom.store.cosmos.error.CosmosException;
import dev.keyloom.store.dynamo.request.ConditionFailedException;
import dev.keyloom.store.dynamo.request.TransactionCanceledException;
import dev.keyloom.store.syntax.RefusedException;
import dev.keyloom.ui.session.Highlight;
import dev.keyloom.ui.session.Session;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** A result with what the other views show of it, all worked out off the UI thread. */
record Answer(Result result, Optional<Session.Run> run, Highlight highlight) {

    static Answer to(Typed request, Sample sample, boolean onCommand, boolean reveal) {
        try {
            Operation operation = request.compile(sample).orElse(null);
            if (operation == null) {
                return only(new Result.Nothing());
            }
            if ((operation.isWrite() || sample.isRemote()) && !onCommand) {
                var run = new Session.Run(Explanation.of(operation, Trace.NONE, sample), null);
                return new Answer(new Result.Ready(), Optional.of(run), Highlight.NONE);
            }
            return of(operation, new Runner(sample, true).run(operation), sample, reveal);
        } catch (RefusedException refusal) {
            return only(new Result.Refused(messageOf(refusal), refusal.span(), null));
        } catch (FieldException refusal) {
            return only(new Result.Refused(String.valueOf(refusal.getMessage()), null, refusal));
        }
    }

    static Answer of(Operation operation, Outcome outcome, Sample sample, boolean reveal) {
        var run = new Session.Run(Explanation.of(operation, outcome.trace(), sample), outcome);
        return new Answer(
                Result.Ran.of(operation, outcome, sample), Optional.of(run), Highlight.of(outcome.trace(), reveal));
    }

    private static Answer only(Result result) {
        return new Answer(result, Optional.empty(), Highlight.NONE);
    }

    private static String messageOf(RefusedException refusal) {
        if (refusal instanceof CosmosException failed
                && failed.isAnswer()
                && failed.batch().isEmpty()) {
            return "%d %s: %s".formatted(failed.status().code(), failed.serviceName(), failed.getMessage());
        }
        if (refusal instanceof TransactionCanceledException cancelled) {
            List<TransactionCanceledException.Reason> reasons = cancelled.reasons();
            return IntStream.range(0, reasons.size())
                    .filter(action -> reasons.get(action).message() != null)
                    .mapToObj(action -> "Action " + (action + 1) + ": "
                            + reasons.get(action).message())
                    .collect(joining(". ", "Cancelled, and nothing was written. ", ""));
        }
        if (refusal instanceof ConditionFailedException failed) {
            // A real service tells neither what the item is nor what the attempt cost.
            return failed.cost().wcu() == 0
                    ? failed.getMessage() + ". Nothing was written."
                    : "%s: %s. Nothing was written, and it still costs %s."
                            .formatted(
                                    failed.getMessage(),
                                    failed.item() == null ? "there is no such item" : "the item does not meet it",
                                    Cost.text(0, failed.cost().wcu()));
        }
        return Wording.reason(refusal).replaceFirst("^Statement wasn't well formed, can't be processed: ", "Syntax: ");
    }
}

package dev.keyloom.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.keyloom.model.Wording;
import dev.keyloom.run.engine.Cost;
import dev.keyloom.run.engine.Trace;
import dev.keyloom.store.dynamo.api.Reply;
import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.wire.Exchange;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * What is worth keeping of a request that the endpoint answered.
 *
 * @param body the start of its JSON
 * @param refusal the service's name for the error and its message, or empty
 */
public record ServedRequest(
        Instant time, Duration took, String operation, String table, Trace trace, String refusal, String body) {
    private static final int BYTES_KEPT = 4096;

    public static ServedRequest of(Exchange exchange) {
        Reply reply = exchange.reply();
        byte[] body = exchange.request();
        return new ServedRequest(
                exchange.time(),
                exchange.took(),
                exchange.operation().isEmpty() ? "Request" : exchange.operation(),
                reply.table(),
                Trace.of(reply.trace()),
                reply.refusal() instanceof DynamoException refusal
                        ? refusal.type().serviceName() + ": " + refusal.getMessage()
                        : "",
                new String(body, 0, Math.min(body.length, BYTES_KEPT), UTF_8) + (body.length > BYTES_KEPT ? "…" : ""));
    }

    /** The tables that it went to, and for a read the index. */
    public String sources() {
        List<Cost.Charge> charges = trace.cost().charges();
        return charges.isEmpty()
                ? table
                : charges.stream()
                        .map(charge -> (charge.rcu() > 0
                                        ? charge.source()
                                        : Source.of(charge.source().table()))
                                .label())
                        .distinct()
                        .collect(joining(", "));
    }

    /** Why it was refused, or else what it read. */
    public String outcome() {
        if (!refusal.isEmpty() || trace.cost().rcu() == 0) {
            return refusal;
        }
        return Wording.number(trace.returned()) + " returned"
                + (trace.read() == trace.returned() ? "" : ", " + Wording.number(trace.read()) + " read");
    }

    public String cost() {
        return trace.cost().charges().isEmpty() ? "" : trace.cost().text();
    }

    public String duration() {
        return String.format(Locale.ROOT, "%.1f ms", took.toNanos() / 1e6);
    }

    public String line() {
        return Stream.of(operation, sources(), cost(), duration(), outcome())
                .filter(part -> !part.isEmpty())
                .collect(joining("  "));
    }
}

package dev.keyloom.cli;

import dev.keyloom.store.syntax.RefusedException;
import dev.keyloom.store.syntax.Span;

/** A statement that was refused. The message shows its line, with the wrong part underlined. */
final class StatementException extends RuntimeException {
    private final boolean answer;

    StatementException(String model, String statement, RefusedException refusal) {
        super(describe(model, statement, refusal), refusal);
        answer = refusal.isAnswer();
    }

    /** Whether the statement was sound and the data said no. */
    boolean isAnswer() {
        return answer;
    }

    private static String describe(String model, String statement, RefusedException refusal) {
        String reason = refusal.serviceName() + ": " + refusal.getMessage();
        Span span = refusal.span();
        if (span == null || statement.isBlank()) {
            return model + ": " + reason;
        }
        int lineStart = statement.lastIndexOf('\n', span.start() - 1) + 1;
        String line = statement.substring(lineStart).lines().findFirst().orElse("");
        int column = span.start() - lineStart;
        int length = Math.max(1, Math.min(span.end() - span.start(), line.length() - column));
        return "%s: statement, %s: %s%n  %s%n  %s%s"
                .formatted(
                        model,
                        span.placeIn(statement),
                        reason,
                        line.replace('\t', ' '),
                        " ".repeat(column),
                        "^".repeat(length));
    }
}

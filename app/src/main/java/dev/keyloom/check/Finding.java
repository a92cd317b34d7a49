package dev.keyloom.check;

import java.util.List;

/**
 * A fault of the design.
 *
 * @param evidence what shows it, such as the two items that have one key
 */
public record Finding(Rule rule, Severity severity, Subject subject, String message, List<String> evidence) {
    /** The gravest first. */
    public enum Severity {
        ERROR,
        WARNING,
        NOTE
    }

    static Finding error(Rule rule, Subject subject, String message) {
        return new Finding(rule, Severity.ERROR, subject, message, List.of());
    }

    static Finding warning(Rule rule, Subject subject, String message) {
        return new Finding(rule, Severity.WARNING, subject, message, List.of());
    }

    public boolean isError() {
        return severity == Severity.ERROR;
    }
}

package dev.keyloom.model;

/** A finding that is accepted, by its rule's id and the name of its subject. */
public record Waiver(String rule, String subject, String reason) {
    /** The subject is a name, which a key may follow after a dot. */
    Waiver renamed(String from, String to) {
        return subject.equals(from) || subject.startsWith(from + ".")
                ? new Waiver(rule, to + subject.substring(from.length()), reason)
                : this;
    }
}

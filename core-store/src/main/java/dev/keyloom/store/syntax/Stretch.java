package dev.keyloom.store.syntax;

/** A token as an editor sees it, even while the statement is not yet well formed. */
public record Stretch(Kind kind, Span span, String text) {
    public enum Kind {
        KEYWORD,
        NAME,
        QUOTED_NAME,
        STRING,
        NUMBER,
        COMMENT,
        SYMBOL
    }
}

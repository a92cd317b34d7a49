package dev.keyloom.store.syntax;

/** A stretch of a statement or expression, as {@code String} offsets with the end left out. */
public record Span(int start, int end) {
    /** Where it starts, as a person counts: "line 2, column 7". */
    public String placeIn(String text) {
        String before = text.substring(0, Math.min(start, text.length()));
        long line = before.chars().filter(character -> character == '\n').count() + 1;
        return "line %d, column %d".formatted(line, before.length() - before.lastIndexOf('\n'));
    }
}

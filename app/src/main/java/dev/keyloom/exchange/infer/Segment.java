package dev.keyloom.exchange.infer;

/** A stretch of a key between delimiters, and what it seems to be for. */
record Segment(int start, String text, Role role) {
    enum Role {
        /** It says what kind of item or value this is. */
        LABEL,
        /** A label or a value: only other items can tell. */
        WORD,
        VALUE
    }
}

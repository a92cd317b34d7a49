package dev.keyloom.exchange.ddl;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A word, a quoted name, a string, a number, a sign, or all that stands in one pair of parentheses. */
record Token(Kind kind, String text, List<Token> inside, int line) {
    enum Kind {
        WORD,
        QUOTED,
        STRING,
        SIGN,
        GROUP
    }

    boolean is(String... words) {
        return (kind == Kind.WORD || kind == Kind.SIGN) && Stream.of(words).anyMatch(text::equalsIgnoreCase);
    }

    boolean isName() {
        return kind == Kind.WORD || kind == Kind.QUOTED;
    }

    /** The stretches between the commas of some tokens. */
    static List<List<Token>> listOf(List<Token> tokens) {
        var parts = new ArrayList<List<Token>>(List.of(new ArrayList<>()));
        for (Token token : tokens) {
            if (token.is(",")) {
                parts.add(new ArrayList<>());
            } else {
                parts.getLast().add(token);
            }
        }
        parts.removeIf(List::isEmpty);
        return parts;
    }

    /** The first of each stretch inside it, such as the columns of a key without their directions. */
    List<String> names() {
        return listOf(inside).stream().map(part -> part.getFirst().text()).toList();
    }
}

package dev.keyloom.exchange.ddl;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Reads some tokens from the front. */
final class Words {
    private List<Token> rest;

    Words(List<Token> tokens) {
        rest = tokens;
    }

    List<Token> rest() {
        return rest;
    }

    /** Passes the next token if it is one of some words. */
    boolean take(String... words) {
        boolean found = !rest.isEmpty() && rest.getFirst().is(words);
        rest = found ? rest.subList(1, rest.size()) : rest;
        return found;
    }

    /** Passes as many tokens as are among some words. */
    Words skip(String... words) {
        rest = rest.stream().dropWhile(token -> token.is(words)).toList();
        return this;
    }

    /** The parts of a name such as dbo.Orders, or one empty part if there is none. */
    List<String> name() {
        var parts = new ArrayList<String>();
        do {
            boolean present = !rest.isEmpty() && rest.getFirst().isName();
            parts.add(present ? rest.getFirst().text() : "");
            rest = present ? rest.subList(1, rest.size()) : rest;
        } while (take("."));
        return parts;
    }

    Optional<Token> group() {
        return rest.stream().findFirst().filter(token -> token.kind() == Token.Kind.GROUP);
    }

    /** Whether two words follow one another anywhere ahead. */
    boolean holds(String first, String second) {
        return IntStream.range(1, rest.size())
                .anyMatch(i -> rest.get(i - 1).is(first) && rest.get(i).is(second));
    }
}

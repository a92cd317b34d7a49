package dev.keyloom.store.dynamo.partiql;

import dev.keyloom.store.dynamo.grammar.PartiQlLexer;
import dev.keyloom.store.syntax.Span;
import dev.keyloom.store.syntax.Syntax;
import java.util.List;
import org.antlr.v4.runtime.Token;

/** A statement as an editor sees it: stretches of a kind, even while it is not yet well formed. */
public final class Tokens {
    /** What a stretch of text is. */
    public enum Kind {
        KEYWORD,
        NAME,
        QUOTED_NAME,
        STRING,
        NUMBER,
        COMMENT,
        SYMBOL
    }

    public record Stretch(Kind kind, Span span, String text) {}

    private Tokens() {}

    public static List<Stretch> of(String statement) {
        return lex(statement).stream()
                .map(token -> new Stretch(kindOf(token), Syntax.spanOf(token), token.getText()))
                .toList();
    }

    /** Whether a name can be written without double quotes. */
    static boolean isPlainName(String name) {
        List<? extends Token> tokens = lex(name);
        return tokens.size() == 1
                && tokens.getFirst().getType() == PartiQlLexer.NAME
                && tokens.getFirst().getText().equals(name);
    }

    static boolean isKeyword(String text) {
        return lex(text).stream().anyMatch(token -> kindOf(token) == Kind.KEYWORD);
    }

    static boolean isUnclosed(String text) {
        return lex(text).stream().anyMatch(token -> token.getType() == PartiQlLexer.UNCLOSED);
    }

    /** The text between a token's quotes, in which a doubled quote is one. */
    static String unquote(String quoted) {
        String quote = quoted.substring(0, 1);
        return quoted.substring(1, quoted.length() - 1).replace(quote + quote, quote);
    }

    private static List<? extends Token> lex(String text) {
        return new PartiQlLexer(Syntax.charactersOf(text)).getAllTokens();
    }

    private static Kind kindOf(Token token) {
        int type = token.getType();
        return switch (type) {
            case PartiQlLexer.NAME -> Kind.NAME;
            case PartiQlLexer.QUOTED_NAME -> Kind.QUOTED_NAME;
            case PartiQlLexer.STRING -> Kind.STRING;
            case PartiQlLexer.UNCLOSED -> token.getText().startsWith("'") ? Kind.STRING : Kind.QUOTED_NAME;
            case PartiQlLexer.NUMBER -> Kind.NUMBER;
            case PartiQlLexer.COMMENT -> Kind.COMMENT;
            default -> type >= PartiQlLexer.ALL && type <= PartiQlLexer.WHERE ? Kind.KEYWORD : Kind.SYMBOL;
        };
    }
}

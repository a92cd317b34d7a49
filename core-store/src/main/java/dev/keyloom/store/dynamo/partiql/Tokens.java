package dev.keyloom.store.dynamo.partiql;

import dev.keyloom.store.dynamo.grammar.PartiQlLexer;
import dev.keyloom.store.syntax.Stretch;
import dev.keyloom.store.syntax.Syntax;
import java.util.List;
import org.antlr.v4.runtime.Token;

/** A statement as an editor sees it: stretches of a kind, even while it is not yet well formed. */
public final class Tokens {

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
        return lex(text).stream().anyMatch(token -> kindOf(token) == Stretch.Kind.KEYWORD);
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

    private static Stretch.Kind kindOf(Token token) {
        int type = token.getType();
        return switch (type) {
            case PartiQlLexer.NAME -> Stretch.Kind.NAME;
            case PartiQlLexer.QUOTED_NAME -> Stretch.Kind.QUOTED_NAME;
            case PartiQlLexer.STRING -> Stretch.Kind.STRING;
            case PartiQlLexer.UNCLOSED ->
                token.getText().startsWith("'") ? Stretch.Kind.STRING : Stretch.Kind.QUOTED_NAME;
            case PartiQlLexer.NUMBER -> Stretch.Kind.NUMBER;
            case PartiQlLexer.COMMENT -> Stretch.Kind.COMMENT;
            default ->
                type >= PartiQlLexer.ALL && type <= PartiQlLexer.WHERE ? Stretch.Kind.KEYWORD : Stretch.Kind.SYMBOL;
        };
    }
}

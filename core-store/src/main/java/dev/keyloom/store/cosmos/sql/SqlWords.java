package dev.keyloom.store.cosmos.sql;

import static java.util.stream.Collectors.joining;

import dev.keyloom.store.cosmos.grammar.CosmosSqlLexer;
import dev.keyloom.store.cosmos.value.JsonCodec;
import dev.keyloom.store.cosmos.value.JsonValue;
import dev.keyloom.store.cosmos.value.PropertyPath;
import dev.keyloom.store.syntax.Stretch;
import dev.keyloom.store.syntax.Syntax;
import java.util.List;
import org.antlr.v4.runtime.Token;

/** The words of the query language, for an editor and for whoever writes a query. */
public final class SqlWords {
    private SqlWords() {}

    public static List<Stretch> of(String query) {
        return lex(query).stream()
                .filter(token -> token.getType() != CosmosSqlLexer.SPACE)
                .map(token -> new Stretch(kindOf(token), Syntax.spanOf(token), token.getText()))
                .toList();
    }

    /** The way from an alias to a property, such as {@code c.address["zip code"]}. */
    public static String property(String alias, PropertyPath path) {
        return alias
                + path.steps().stream()
                        .map(step -> isPlainName(step) ? "." + step : "[" + JsonCodec.text(JsonValue.of(step)) + "]")
                        .collect(joining());
    }

    public static boolean isPlainName(String name) {
        List<? extends Token> tokens = lex(name);
        return tokens.size() == 1 && tokens.getFirst().getType() == CosmosSqlLexer.NAME;
    }

    private static List<? extends Token> lex(String text) {
        return new CosmosSqlLexer(Syntax.charactersOf(text)).getAllTokens();
    }

    private static Stretch.Kind kindOf(Token token) {
        int type = token.getType();
        return switch (type) {
            case CosmosSqlLexer.NAME, CosmosSqlLexer.PARAMETER -> Stretch.Kind.NAME;
            case CosmosSqlLexer.STRING -> Stretch.Kind.STRING;
            case CosmosSqlLexer.NUMBER, CosmosSqlLexer.CONSTANT -> Stretch.Kind.NUMBER;
            case CosmosSqlLexer.COMMENT -> Stretch.Kind.COMMENT;
            default ->
                type >= CosmosSqlLexer.AND && type <= CosmosSqlLexer.WHERE ? Stretch.Kind.KEYWORD : Stretch.Kind.SYMBOL;
        };
    }
}

package dev.keyloom.store.syntax;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.antlr.v4.runtime.ANTLRInputStream;
import org.antlr.v4.runtime.BaseErrorListener;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.Lexer;
import org.antlr.v4.runtime.NoViableAltException;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Recognizer;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;

/** What the ANTLR parsers share: stopping at the first error, a bound on nesting, and places in the text. */
public final class Syntax {
    /** Far above real use, and far below what the parser's recursion can take. */
    public static final int MAX_NESTING = 100;

    /**
     * The token at which parsing stopped.
     *
     * @param expected the tokens that could have stood there, as the grammar names them
     */
    public record Offence(String text, boolean atEnd, Span withNeighbours, List<String> expected) {}

    private Syntax() {}

    /** A parser that throws a refusal at the first error. */
    public static <P extends Parser> P strictParser(
            String text,
            Function<CharStream, Lexer> lexers,
            Function<TokenStream, P> parsers,
            Function<Offence, String> wording,
            BiFunction<String, Span, RuntimeException> refusal) {
        var tokens = new CommonTokenStream(lexers.apply(charactersOf(text)));
        tokens.fill();
        requireShallow(tokens.getTokens(), refusal);
        P parser = parsers.apply(tokens);
        parser.removeErrorListeners();
        parser.addErrorListener(new BaseErrorListener() {
            @Override
            public void syntaxError(
                    Recognizer<?, ?> recognizer,
                    Object symbol,
                    int line,
                    int column,
                    String message,
                    RecognitionException cause) {
                Token token = (Token) symbol;
                boolean atEnd = token.getType() == Token.EOF;
                Token previous = tokens.get(Math.max(0, token.getTokenIndex() - 1));
                Token next = tokens.get(Math.min(tokens.size() - 1, token.getTokenIndex() + 1));
                List<String> expected = cause instanceof NoViableAltException failed
                                && !failed.getStartToken().equals(token)
                        ? List.of()
                        : parser.getExpectedTokens().toList().stream()
                                .map(parser.getVocabulary()::getDisplayName)
                                .toList();
                var near = new Span(previous.getStartIndex(), next.getStopIndex() + 1);
                throw refusal.apply(
                        wording.apply(new Offence(token.getText(), atEnd, near, expected)),
                        spanOf(atEnd ? previous : token));
            }
        });
        return parser;
    }

    /** Counts in UTF-16 units, as editors and {@code String} do; its replacement counts code points. */
    @SuppressWarnings("deprecation")
    public static CharStream charactersOf(String text) {
        return new ANTLRInputStream(text);
    }

    public static Span spanOf(Token token) {
        return new Span(token.getStartIndex(), token.getStopIndex() + 1);
    }

    public static Span spanOf(ParserRuleContext node) {
        return new Span(node.getStart().getStartIndex(), node.getStop().getStopIndex() + 1);
    }

    private static void requireShallow(List<Token> tokens, BiFunction<String, Span, RuntimeException> refusal) {
        var enclosing = new ArrayDeque<Integer>();
        int base = 0;
        int depth = 0;
        for (Token token : tokens) {
            if (token.getChannel() != Token.DEFAULT_CHANNEL) {
                continue;
            }
            switch (token.getText().toUpperCase(Locale.ROOT)) {
                case "NOT" -> depth++;
                case "(", "[", "{", "<<" -> {
                    enclosing.push(base);
                    base = ++depth;
                }
                case ")", "]", "}", ">>" -> {
                    base = enclosing.isEmpty() ? 0 : enclosing.pop();
                    depth = base;
                }
                default -> depth = base;
            }
            if (depth > MAX_NESTING) {
                throw refusal.apply("Nested more than " + MAX_NESTING + " levels deep", spanOf(token));
            }
        }
    }
}

package dev.keyloom.store.cosmos.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keyloom.store.cosmos.error.CosmosException;
import dev.keyloom.store.cosmos.grammar.CosmosSqlLexer;
import dev.keyloom.store.cosmos.grammar.CosmosSqlParser;
import dev.keyloom.store.cosmos.grammar.CosmosSqlParser.QueryContext;
import dev.keyloom.store.syntax.Syntax;
import java.util.Locale;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ErrorNode;
import org.antlr.v4.runtime.tree.ParseTreeListener;
import org.antlr.v4.runtime.tree.TerminalNode;

/** Text to a parse tree, or a refusal that says where and what to write instead. */
final class SqlParser {
    private static final int MAX_BYTES = 512 << 10;

    /** Of rules, which prefix operators and conditionals nest without any bracket. */
    private static final int MAX_DEPTH = 800;

    private static final Set<String> WRITES = Set.of("INSERT", "UPDATE", "DELETE", "UPSERT", "MERGE");
    private static final Set<String> ABSENT = Set.of("HAVING", "UNION", "INTERSECT", "EXCEPT");
    private static final Set<String> JOINS = Set.of("ON", "INNER", "LEFT", "RIGHT", "OUTER", "CROSS", "FULL");

    private SqlParser() {}

    static QueryContext parse(String text) {
        if (text.getBytes(UTF_8).length > MAX_BYTES) {
            throw CosmosException.invalid("A query has at most 512 KB");
        }
        CosmosSqlParser parser = Syntax.strictParser(
                text,
                CosmosSqlLexer::new,
                CosmosSqlParser::new,
                offence -> complaint(offence, text),
                CosmosException::invalid);
        parser.addParseListener(new ParseTreeListener() {
            @Override
            public void enterEveryRule(ParserRuleContext rule) {
                if (rule.depth() > MAX_DEPTH) {
                    throw CosmosException.invalid("The query is nested too deeply", Syntax.spanOf(rule.getStart()));
                }
            }

            @Override
            public void exitEveryRule(ParserRuleContext rule) {}

            @Override
            public void visitTerminal(TerminalNode node) {}

            @Override
            public void visitErrorNode(ErrorNode node) {}
        });
        return parser.statement().query();
    }

    private static String complaint(Syntax.Offence offence, String text) {
        if (offence.atEnd()) {
            return "Syntax error: the query ends too early";
        }
        String word = offence.text().toUpperCase(Locale.ROOT);
        String near = text.substring(
                offence.withNeighbours().start(), offence.withNeighbours().end());
        String advice;
        if (WRITES.contains(word)) {
            advice = ". The query language only reads";
        } else if (ABSENT.contains(word)) {
            advice = ". The query language has no " + word;
        } else if (JOINS.contains(word)
                || (word.equals(",") && text.matches("(?is).*\\bfrom\\s+\\w+(\\s+\\w+)?\\s*,.*"))) {
            advice =
                    ". A query reads one container, and cannot join two. JOIN goes into the arrays of one document, as in JOIN t IN c.tags";
        } else if (near.startsWith(".") && word.matches("[A-Z]+")) {
            advice = ". It is a keyword, so as a property it is written [\"" + offence.text() + "\"]";
        } else if (word.equals("*") && near.startsWith("(")) {
            advice = ". Count with COUNT(1)";
        } else {
            advice = switch (word) {
                case "'", "\"" -> ". The quote is never closed";
                case "LIMIT" -> ". Write TOP n, or OFFSET 0 LIMIT n";
                case "IS" -> ". Write IS_NULL(...) or IS_DEFINED(...)";
                default -> "";
            };
        }
        return "Syntax error near " + offence.text() + advice;
    }
}

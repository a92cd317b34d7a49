package dev.keyloom.model.expression;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.keyloom.model.expression.grammar.ModelExpressionLexer;
import dev.keyloom.model.expression.grammar.ModelExpressionParser;
import dev.keyloom.model.expression.grammar.ModelExpressionParser.AmongContext;
import dev.keyloom.model.expression.grammar.ModelExpressionParser.AssignmentContext;
import dev.keyloom.model.expression.grammar.ModelExpressionParser.BetweenContext;
import dev.keyloom.model.expression.grammar.ModelExpressionParser.ComparisonContext;
import dev.keyloom.model.expression.grammar.ModelExpressionParser.DisjunctionContext;
import dev.keyloom.model.expression.grammar.ModelExpressionParser.ElementContext;
import dev.keyloom.model.expression.grammar.ModelExpressionParser.LiteralContext;
import dev.keyloom.model.expression.grammar.ModelExpressionParser.MemberContext;
import dev.keyloom.model.expression.grammar.ModelExpressionParser.NameContext;
import dev.keyloom.model.expression.grammar.ModelExpressionParser.NegationContext;
import dev.keyloom.model.expression.grammar.ModelExpressionParser.OperandContext;
import dev.keyloom.model.expression.grammar.ModelExpressionParser.PresenceContext;
import dev.keyloom.model.expression.grammar.ModelExpressionParser.SearchContext;
import dev.keyloom.model.expression.grammar.ModelExpressionParser.TermContext;
import dev.keyloom.model.expression.grammar.ModelExpressionParser.TestContext;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.expression.Path;
import dev.keyloom.store.dynamo.expression.Relation;
import dev.keyloom.store.dynamo.value.ListValue;
import dev.keyloom.store.dynamo.value.MapValue;
import dev.keyloom.store.dynamo.value.NullValue;
import dev.keyloom.store.dynamo.value.NumberValue;
import dev.keyloom.store.dynamo.value.Value;
import dev.keyloom.store.syntax.Span;
import dev.keyloom.store.syntax.Syntax;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/** Reads the language. Text that is not well formed gets a {@link DesignException} that names the place. */
public final class ExpressionReader {
    public static final int MAX_LENGTH = 4096;

    /** What a negative term is subtracted from. */
    static final Term ZERO = new Term.Literal(Value.of(0));

    // Every edit plans every pattern again, from texts that have mostly not changed.
    private static final LoadingCache<String, Expression> CONDITIONS = Caffeine.newBuilder()
            .maximumSize(4096)
            .executor(Runnable::run)
            .build(text ->
                    read(text, parser -> disjunction(parser.wholeCondition().disjunction())));

    private ExpressionReader() {}

    /** Blank text always holds. */
    public static Expression condition(String text) {
        return text.isBlank() ? Expression.always() : CONDITIONS.get(text);
    }

    public static Term term(String text) {
        return read(text, parser -> term(parser.wholeTerm().term()));
    }

    public static Order order(String text) {
        return text.isBlank()
                ? Order.NONE
                : read(
                        text,
                        parser -> new Order(parser.wholeOrder().sortKey().stream()
                                .map(key -> new Order.By(name(key.name()), key.DESC() != null))
                                .toList()));
    }

    /** Reads "name = :value, other". A name alone takes the parameter of that name. */
    static Map<String, Term> assignments(String text) {
        var terms = new LinkedHashMap<String, Term>();
        for (AssignmentContext assignment :
                read(text, parser -> parser.wholeAssignments().assignment())) {
            String name = name(assignment.name());
            if (terms.put(name, assignment.term() == null ? new Term.Parameter(name) : term(assignment.term()))
                    != null) {
                throw new DesignException(name + " is given twice");
            }
        }
        return terms;
    }

    private static <T> T read(String text, Function<ModelExpressionParser, T> rule) {
        if (text.length() > MAX_LENGTH) {
            throw new DesignException("An expression has at most " + MAX_LENGTH + " characters");
        }
        try {
            return rule.apply(Syntax.strictParser(
                    text,
                    ModelExpressionLexer::new,
                    ModelExpressionParser::new,
                    ExpressionReader::complaint,
                    DynamoException::invalid));
        } catch (DynamoException refusal) {
            String place = refusal.span() instanceof Span span ? " at character " + (span.start() + 1) : "";
            throw new DesignException("\"%s\" cannot be read%s: %s".formatted(text, place, refusal.getMessage()));
        }
    }

    private static String complaint(Syntax.Offence offence) {
        if (offence.atEnd()) {
            return "it ends too early";
        }
        String word = offence.text().toLowerCase(Locale.ROOT);
        return switch (word) {
            case "contains", "begins_with" -> "write it as %s(name, :value)".formatted(word);
            case "like", "includes", "matches", "has" -> "write contains(name, :value) or begins_with(name, :value)";
            case "starts", "begins", "startswith", "beginswith", "starts_with" ->
                "write it as begins_with(name, :value)";
            case "is" -> "compare with =, or write exists(name) or absent(name)";
            case "&", "|" -> "join tests with and, or with or";
            case "@", "?" -> "a parameter starts with a colon, as :name does";
            case "'", "\"" -> "the quote is never closed";
            case "#", "{" -> "put text in single quotes, and a name with signs in it in double quotes";
            default -> offence.text() + " is not expected there";
        };
    }

    private static Expression disjunction(DisjunctionContext node) {
        return Expression.anyOf(node.conjunction().stream()
                .map(all -> Expression.allOf(
                        all.negation().stream().map(ExpressionReader::negation).toList()))
                .toList());
    }

    private static Expression negation(NegationContext node) {
        if (node.NOT() != null) {
            return new Expression.Not(negation(node.negation()));
        }
        return node.test() == null ? disjunction(node.disjunction()) : test(node.test());
    }

    private static Expression test(TestContext node) {
        List<Term> terms = node.getRuleContexts(TermContext.class).stream()
                .map(ExpressionReader::term)
                .toList();
        return switch (node) {
            case ComparisonContext _ ->
                comparison(terms.get(0), Relation.ofSymbol(node.getChild(1).getText()), terms.get(1));
            case BetweenContext _ -> new Expression.Between(terms.get(0), terms.get(1), terms.get(2));
            case AmongContext _ -> new Expression.Among(terms.getFirst(), terms.subList(1, terms.size()));
            case SearchContext search
            when search.CONTAINS() != null -> new Expression.Contains(terms.get(0), terms.get(1));
            case SearchContext _ -> new Expression.BeginsWith(terms.get(0), terms.get(1));
            default -> {
                Expression present =
                        terms.isEmpty() ? new Expression.ItemExists() : new Expression.HasValue(terms.getFirst());
                yield ((PresenceContext) node).EXISTS() != null ? present : new Expression.Not(present);
            }
        };
    }

    private static Expression comparison(Term left, Relation relation, Term right) {
        return left.isGiven() && !right.isGiven()
                ? new Expression.Comparison(right, relation.mirrored(), left)
                : new Expression.Comparison(left, relation, right);
    }

    private static Term term(TermContext node) {
        Term left = operand(node.operand(0));
        if (node.first != null) {
            left = left instanceof Term.Literal(NumberValue(var number))
                    ? new Term.Literal(new NumberValue(number.negate()))
                    : new Term.Difference(ZERO, left);
        }
        if (node.sign == null) {
            return left;
        }
        Term right = operand(node.operand(1));
        return node.sign.getText().equals("+") ? new Term.Sum(left, right) : new Term.Difference(left, right);
    }

    private static Term operand(OperandContext node) {
        if (node.literal() != null) {
            return new Term.Literal(literal(node.literal()));
        }
        String text = node.getText();
        return switch (node.getStart().getType()) {
            case ModelExpressionLexer.PARAMETER -> new Term.Parameter(unquoted(text.substring(1)));
            case ModelExpressionLexer.RESULT -> new Term.Earlier(name(node.name(0)), name(node.name(1)));

            default ->
                new Term.Own(new Path(
                        name(node.name(0)),
                        node.name().stream()
                                .skip(1)
                                .<Path.Step>map(member -> new Path.Member(name(member)))
                                .toList()));
        };
    }

    private static Value literal(LiteralContext node) {
        return switch (node.getStart().getType()) {
            case ModelExpressionLexer.STRING -> Value.of(unquoted(node.getText()));
            case ModelExpressionLexer.NUMBER -> number(node.getText());
            case ModelExpressionLexer.TRUE, ModelExpressionLexer.FALSE -> Value.of(node.TRUE() != null);
            case ModelExpressionLexer.NULL -> NullValue.NULL;
            default ->
                node.getStart().getText().equals("[")
                        ? new ListValue(node.element().stream()
                                .map(ExpressionReader::element)
                                .toList())
                        : map(node.member());
        };
    }

    private static Value map(List<MemberContext> members) {
        var values = new LinkedHashMap<String, Value>();
        members.forEach(member -> values.put(unquoted(member.STRING().getText()), element(member.element())));
        return new MapValue(values);
    }

    private static Value element(ElementContext node) {
        return node.literal() == null ? number(node.getText()) : literal(node.literal());
    }

    private static Value number(String digits) {
        try {
            return NumberValue.parse(digits);
        } catch (DynamoException refusal) {
            throw new DesignException(refusal.getMessage());
        }
    }

    private static String name(NameContext node) {
        return unquoted(node.getText());
    }

    private static String unquoted(String text) {
        String quote = text.substring(0, 1);
        return "'\"".contains(quote) ? text.substring(1, text.length() - 1).replace(quote + quote, quote) : text;
    }
}

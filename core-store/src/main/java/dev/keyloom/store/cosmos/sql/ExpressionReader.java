package dev.keyloom.store.cosmos.sql;

import dev.keyloom.store.cosmos.error.CosmosException;
import dev.keyloom.store.cosmos.grammar.CosmosSqlLexer;
import dev.keyloom.store.cosmos.grammar.CosmosSqlParser.ArrayLiteralContext;
import dev.keyloom.store.cosmos.grammar.CosmosSqlParser.AtomContext;
import dev.keyloom.store.cosmos.grammar.CosmosSqlParser.BinaryContext;
import dev.keyloom.store.cosmos.grammar.CosmosSqlParser.DisjunctionContext;
import dev.keyloom.store.cosmos.grammar.CosmosSqlParser.ExpressionContext;
import dev.keyloom.store.cosmos.grammar.CosmosSqlParser.ExpressionsContext;
import dev.keyloom.store.cosmos.grammar.CosmosSqlParser.InvocationContext;
import dev.keyloom.store.cosmos.grammar.CosmosSqlParser.MemberContext;
import dev.keyloom.store.cosmos.grammar.CosmosSqlParser.NegationContext;
import dev.keyloom.store.cosmos.grammar.CosmosSqlParser.ObjectLiteralContext;
import dev.keyloom.store.cosmos.grammar.CosmosSqlParser.OperationContext;
import dev.keyloom.store.cosmos.grammar.CosmosSqlParser.ParenthesisedContext;
import dev.keyloom.store.cosmos.grammar.CosmosSqlParser.PropertyContext;
import dev.keyloom.store.cosmos.grammar.CosmosSqlParser.SubqueryContext;
import dev.keyloom.store.cosmos.grammar.CosmosSqlParser.SubscriptContext;
import dev.keyloom.store.cosmos.grammar.CosmosSqlParser.TestContext;
import dev.keyloom.store.cosmos.grammar.CosmosSqlParser.UnaryContext;
import dev.keyloom.store.cosmos.sql.function.Aggregate;
import dev.keyloom.store.cosmos.sql.function.Functions;
import dev.keyloom.store.cosmos.sql.function.SqlFunction;
import dev.keyloom.store.cosmos.value.JsonBoolean;
import dev.keyloom.store.cosmos.value.JsonValue;
import dev.keyloom.store.syntax.Span;
import dev.keyloom.store.syntax.Syntax;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** From the parse tree of an expression to what is evaluated, within one select. */
final class ExpressionReader {
    /** Of operators that follow one another, as in a long sum. */
    private static final int MAX_DEPTH = 500;

    private final SelectReader select;
    private final Names names;
    private int depth;

    ExpressionReader(SelectReader select, Names names) {
        this.select = select;
        this.names = names;
    }

    Expression read(ExpressionContext node) {
        List<Expression> choices =
                node.coalescence().disjunction().stream().map(this::disjunction).toList();
        Expression first = choices.size() == 1 ? choices.getFirst() : operator("??", choices);
        return node.expression().isEmpty()
                ? first
                : operator("IIF", List.of(first, read(node.expression(0)), read(node.expression(1))));
    }

    List<Expression> read(@Nullable ExpressionsContext node) {
        return node == null
                ? List.of()
                : node.expression().stream().map(this::read).toList();
    }

    Expression read(OperationContext node) {
        if (++depth > MAX_DEPTH) {
            throw CosmosException.invalid(
                    "More than " + MAX_DEPTH + " operators follow one another", Syntax.spanOf(node.getStop()));
        }
        Expression read = switch (node) {
            case PropertyContext property ->
                new Expression.Member(
                        read(property.operation()),
                        new Expression.Literal(JsonValue.of(property.NAME().getText())));
            case SubscriptContext subscript ->
                new Expression.Member(read(subscript.operation()), read(subscript.expression()));
            case UnaryContext unary -> operator(unary.operator.getText(), List.of(read(unary.operation())));
            case BinaryContext binary ->
                operator(
                        binary.operator.getText().replace("<>", "!="),
                        List.of(read(binary.operation(0)), read(binary.operation(1))));
            case InvocationContext invocation -> invocation(invocation);
            case SubqueryContext subquery ->
                new Expression.Subquery(
                        subquery.kind == null
                                ? Expression.Subquery.Use.SCALAR
                                : Expression.Subquery.Use.valueOf(
                                        subquery.kind.getText().toUpperCase(Locale.ROOT)),
                        select.subquery(subquery.query()),
                        new Place(Syntax.spanOf(subquery)));
            case ParenthesisedContext inner -> read(inner.expression());
            case ArrayLiteralContext array -> new Expression.ArrayOf(read(array.expressions()));
            case ObjectLiteralContext object -> object(object);
            default -> atom(((AtomContext) node).token);
        };
        depth--;
        return read;
    }

    Expression atom(Token token) {
        return switch (token.getType()) {
            case CosmosSqlLexer.NUMBER -> new Expression.Literal(Literals.number(token));
            case CosmosSqlLexer.STRING -> new Expression.Literal(JsonValue.of(Literals.string(token)));
            case CosmosSqlLexer.CONSTANT -> new Expression.Literal(Literals.constant(token));
            case CosmosSqlLexer.PARAMETER -> names.parameter(token.getText(), Syntax.spanOf(token));
            default -> select.alias(token);
        };
    }

    private Expression disjunction(DisjunctionContext node) {
        return junction(
                JsonBoolean.TRUE,
                node.conjunction().stream()
                        .map(all -> junction(
                                JsonBoolean.FALSE,
                                all.negation().stream().map(this::negation).toList()))
                        .toList());
    }

    private Expression negation(NegationContext node) {
        return node.test() == null ? operator("NOT", List.of(negation(node.negation()))) : test(node.test());
    }

    private Expression test(TestContext node) {
        var operands = new ArrayList<Expression>();
        node.operation().forEach(operand -> operands.add(read(operand)));
        operands.addAll(read(node.expressions()));
        if (operands.size() == 1) {
            return operands.getFirst();
        }
        if (node.STRING() != null) {
            operands.add(atom(node.STRING().getSymbol()));
        }
        Expression test = operator(node.BETWEEN() != null ? "BETWEEN" : node.IN() != null ? "IN" : "LIKE", operands);
        return node.NOT() == null ? test : operator("NOT", List.of(test));
    }

    private Expression invocation(InvocationContext node) {
        String name = node.NAME().getText();
        Span place = Syntax.spanOf(node.NAME().getSymbol());
        if (node.UDF() != null || Functions.isLeftOut(name)) {
            throw CosmosException.invalid(
                    node.UDF() != null
                            ? "udf." + name + " is a user-defined function, which this engine does not run"
                            : name + " is a spatial, vector or full-text function, which this engine does not run",
                    place);
        }
        if (Aggregate.named(name).orElse(null) instanceof Aggregate aggregate) {
            if (node.expressions() == null || node.expressions().expression().size() != 1) {
                throw CosmosException.invalid(aggregate + " takes 1 argument", place);
            }
            return select.aggregate(aggregate, node.expressions().expression(0), place);
        }
        SqlFunction function =
                Functions.named(name).orElseThrow(() -> CosmosException.invalid("There is no function " + name, place));
        List<Expression> arguments = read(node.expressions());
        function.objectionTo(arguments.size()).ifPresent(objection -> {
            throw CosmosException.invalid(objection, place);
        });
        return new Expression.Call(function, arguments, Optional.of(new Place(place)));
    }

    private Expression object(ObjectLiteralContext node) {
        var members = new LinkedHashMap<String, Expression>();
        for (MemberContext member : node.member()) {
            put(
                    members,
                    member.STRING() == null ? member.key.getText() : Literals.string(member.key),
                    read(member.expression()),
                    Syntax.spanOf(member.key));
        }
        return objectOf(members);
    }

    static void put(Map<String, Expression> members, String name, Expression value, Span place) {
        if (members.put(name, value) != null) {
            throw CosmosException.invalid("Two properties of the result are called " + name, place);
        }
    }

    static Expression objectOf(SequencedMap<String, Expression> members) {
        return new Expression.ObjectOf(List.copyOf(members.keySet()), List.copyOf(members.values()));
    }

    private static Expression junction(JsonBoolean decisive, List<Expression> parts) {
        return parts.size() == 1 ? parts.getFirst() : new Expression.Junction(decisive, parts);
    }

    private static Expression operator(String sign, List<Expression> operands) {
        return new Expression.Call(Functions.named(sign).orElseThrow(), List.copyOf(operands), Optional.empty());
    }
}

package dev.keyloom.store.cosmos.sql;

import dev.keyloom.store.cosmos.error.CosmosException;
import dev.keyloom.store.cosmos.grammar.CosmosSqlLexer;
import dev.keyloom.store.cosmos.grammar.CosmosSqlParser.AtomContext;
import dev.keyloom.store.cosmos.grammar.CosmosSqlParser.ExpressionContext;
import dev.keyloom.store.cosmos.grammar.CosmosSqlParser.FieldContext;
import dev.keyloom.store.cosmos.grammar.CosmosSqlParser.InvocationContext;
import dev.keyloom.store.cosmos.grammar.CosmosSqlParser.OperationContext;
import dev.keyloom.store.cosmos.grammar.CosmosSqlParser.PropertyContext;
import dev.keyloom.store.cosmos.grammar.CosmosSqlParser.QueryContext;
import dev.keyloom.store.cosmos.grammar.CosmosSqlParser.SelectionContext;
import dev.keyloom.store.cosmos.grammar.CosmosSqlParser.SourceContext;
import dev.keyloom.store.cosmos.grammar.CosmosSqlParser.SubqueryContext;
import dev.keyloom.store.cosmos.grammar.CosmosSqlParser.SubscriptContext;
import dev.keyloom.store.cosmos.sql.function.Aggregate;
import dev.keyloom.store.cosmos.value.JsonBoolean;
import dev.keyloom.store.syntax.Span;
import dev.keyloom.store.syntax.Syntax;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.stream.Stream;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.ParseTree;
import org.jspecify.annotations.Nullable;

/** From the parse tree of one select to what is run. It knows the select's aliases, and refuses what the service refuses. */
final class SelectReader {
    private static final int MAX_JOINS = 10;

    private final Names names;
    private final @Nullable SelectReader outer;
    private final ExpressionReader expressions;
    private final SequencedMap<String, Integer> aliases = new LinkedHashMap<>();
    private final List<Source> sources = new ArrayList<>();
    private final List<Select.Aggregation> aggregations = new ArrayList<>();

    /** Whether the next unknown name means the container. */
    private boolean awaitsContainer;

    private boolean mayAggregate;

    SelectReader(Names names, @Nullable SelectReader outer) {
        this.names = names;
        this.outer = outer;
        this.expressions = new ExpressionReader(this, names);
    }

    ExpressionReader expressions() {
        return expressions;
    }

    /** A select whose first source is the container is the statement's own, or the first source of such a one. */
    Select read(QueryContext node, boolean startsAtContainer) {
        if (node.source().size() > MAX_JOINS + 1) {
            throw CosmosException.invalid(
                    "A query has at most " + MAX_JOINS + " JOINs", Syntax.spanOf(node.source(MAX_JOINS + 1)));
        }
        node.source().forEach(source -> addSource(source, startsAtContainer && sources.isEmpty()));
        Expression filter =
                node.where == null ? new Expression.Literal(JsonBoolean.TRUE) : expressions.read(node.where);
        List<Expression> groupBy = expressions.read(node.groups);
        mayAggregate = true;
        Expression projection = projection(node.selection());
        mayAggregate = false;
        var select = new Select(
                node.DISTINCT() != null, projection, List.copyOf(sources), filter, groupBy, List.copyOf(aggregations));
        if (select.isGrouped()) {
            requireGrouped(projection, groupBy, node.selection());
        }
        return select;
    }

    Select subquery(QueryContext node) {
        return subquery(node, false);
    }

    Expression alias(Token name) {
        if (awaitsContainer) {
            awaitsContainer = false;
            sources.add(names.placed(new Source.Root(names.newSlot())));
            return new Expression.Slot(sources.getLast().slot(), Expression.Slot.Role.ALIAS);
        }
        for (SelectReader reader = this; reader != null; reader = reader.outer) {
            if (reader.aliases.get(name.getText()) instanceof Integer slot) {
                return new Expression.Slot(slot, Expression.Slot.Role.ALIAS);
            }
        }
        throw CosmosException.invalid(
                "The name " + name.getText() + " is not known"
                        + (aliases.isEmpty()
                                ? ""
                                : ". A property is written as %s.%s"
                                        .formatted(aliases.firstEntry().getKey(), name.getText())),
                Syntax.spanOf(name));
    }

    Expression aggregate(Aggregate aggregate, ExpressionContext argument, Span place) {
        if (!mayAggregate) {
            throw CosmosException.invalid(
                    aggregate + " can stand only in the SELECT clause, and not inside another aggregate", place);
        }
        mayAggregate = false;
        Expression read = expressions.read(argument);
        mayAggregate = true;
        aggregations.add(new Select.Aggregation(names.newSlot(), aggregate, read));
        return new Expression.Slot(aggregations.getLast().slot(), Expression.Slot.Role.AGGREGATE);
    }

    private Select subquery(QueryContext node, boolean startsAtContainer) {
        Stream.of(node.TOP(), node.ORDER(), node.OFFSET())
                .filter(Objects::nonNull)
                .findFirst()
                .ifPresent(word -> {
                    throw CosmosException.invalid(
                            "A subquery cannot have TOP, ORDER BY or OFFSET", Syntax.spanOf(word.getSymbol()));
                });
        return new SelectReader(names, this).read(node, startsAtContainer);
    }

    private void addSource(SourceContext node, boolean isContainer) {
        OperationContext what = node.operation();
        Expression value;
        if (what instanceof SubqueryContext nested && nested.kind == null) {
            Select select = subquery(nested.query(), isContainer);
            sources.add(new Source.Nested(names.newSlot(), select));
            value = new Expression.Slot(sources.getLast().slot(), Expression.Slot.Role.ALIAS);
        } else {
            requireWithinDocument(what, isContainer);
            awaitsContainer = isContainer
                    && what.getStart().getType() == CosmosSqlLexer.NAME
                    && !(what instanceof InvocationContext);
            value = expressions.read(what);
        }
        int slot = names.newSlot();
        sources.add(names.placed(node.IN() == null ? new Source.One(slot, value) : new Source.Each(slot, value)));
        String alias =
                node.NAME() != null ? node.NAME().getText() : nameOf(what).orElse("$" + slot);
        if (aliases.put(alias, slot) != null) {
            throw CosmosException.invalid("Two sources are called " + alias, Syntax.spanOf(node));
        }
    }

    private void requireWithinDocument(OperationContext what, boolean isContainer) {
        if (!isContainer
                && what instanceof AtomContext atom
                && atom.NAME() != null
                && Stream.iterate(this, Objects::nonNull, reader -> reader.outer)
                        .noneMatch(reader -> reader.aliases.containsKey(atom.getText()))) {
            throw CosmosException.invalid(
                    "A query reads one container, so it cannot join %s. JOIN goes into the arrays of one document, as in JOIN t IN c.tags"
                            .formatted(atom.getText()),
                    Syntax.spanOf(what));
        }
    }

    private Expression projection(SelectionContext node) {
        if (node.VALUE() != null) {
            return expressions.read(node.expression());
        }
        if (node.field().isEmpty()) {
            if (aliases.size() != 1) {
                throw CosmosException.invalid(
                        "SELECT * needs exactly one source. Name what is wanted, as in SELECT VALUE c",
                        Syntax.spanOf(node));
            }
            return new Expression.Slot(aliases.firstEntry().getValue(), Expression.Slot.Role.ALIAS);
        }
        var members = new LinkedHashMap<String, Expression>();
        int unnamed = 0;
        for (FieldContext field : node.field()) {
            Expression value = expressions.read(field.expression());
            String name = field.NAME() != null
                    ? field.NAME().getText()
                    : nameOf(field.expression()).orElse(null);
            ExpressionReader.put(members, name == null ? "$" + ++unnamed : name, value, Syntax.spanOf(field));
        }
        return ExpressionReader.objectOf(members);
    }

    private void requireGrouped(Expression expression, List<Expression> groupBy, SelectionContext place) {
        if (groupBy.contains(expression)) {
            return;
        }
        if (expression instanceof Expression.Slot slot && aliases.containsValue(slot.number())) {
            throw CosmosException.invalid(
                    "With an aggregate or GROUP BY, everything that is selected must be aggregated or grouped by",
                    Syntax.spanOf(place));
        }
        expression.parts().forEach(part -> requireGrouped(part, groupBy, place));
    }

    /** An alias, or the last property of a path. */
    private static Optional<String> nameOf(ParseTree node) {
        return switch (node) {
            case PropertyContext property -> Optional.of(property.NAME().getText());
            case SubscriptContext subscript ->
                Optional.of(subscript.expression())
                        .filter(key -> key.getStart().equals(key.getStop())
                                && key.getStart().getType() == CosmosSqlLexer.STRING)
                        .map(key -> Literals.string(key.getStart()));
            case AtomContext atom -> Optional.ofNullable(atom.NAME()).map(ParseTree::getText);
            default -> node.getChildCount() == 1 ? nameOf(node.getChild(0)) : Optional.empty();
        };
    }
}

package dev.keyloom.store.dynamo.partiql;

import dev.keyloom.store.dynamo.Dynamo;
import dev.keyloom.store.dynamo.expression.Condition;
import dev.keyloom.store.dynamo.expression.Path;
import dev.keyloom.store.dynamo.expression.Projection;
import dev.keyloom.store.dynamo.grammar.PartiQlParser.OrderingContext;
import dev.keyloom.store.dynamo.grammar.PartiQlParser.SelectContext;
import dev.keyloom.store.dynamo.grammar.PartiQlParser.SourceContext;
import dev.keyloom.store.dynamo.grammar.PartiQlParser.TermContext;
import dev.keyloom.store.dynamo.grammar.PartiQlParser.WhereContext;
import dev.keyloom.store.dynamo.partiql.KeyReads.KeyRead;
import dev.keyloom.store.dynamo.request.PagedRead;
import dev.keyloom.store.dynamo.request.Query;
import dev.keyloom.store.dynamo.request.ReadOptions;
import dev.keyloom.store.dynamo.request.Scan;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.table.KeySchema;
import dev.keyloom.store.dynamo.table.TableSchema;
import dev.keyloom.store.dynamo.value.Scalar;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** Plans a SELECT as queries where the WHERE clause fixes the partition key, and as a scan where it does not. */
final class SelectPlanner {
    private final Terms terms;
    private final SelectContext node;
    private final Source source;
    private final KeySchema key;

    SelectPlanner(Dynamo engine, Terms terms, SelectContext node) {
        this.terms = terms;
        this.node = node;
        SourceContext from = node.source();
        TableSchema table = Terms.table(from, engine);
        String index = from.name().size() == 1 ? null : Terms.name(from.name(1));
        this.source = new Source(table.name(), index);
        this.key = Terms.placed(from.name().getLast(), () -> table.keyOf(index));
        if (key.isMultiAttribute()) {
            throw Terms.refusal(from, "PartiQL cannot read an index with a multi-attribute key. Use a Query request");
        }
    }

    Plan.Reads plan() {
        List<Path> columns = node.term().stream().map(SelectPlanner::column).toList();
        var projection = new Projection(
                columns.stream().map(Path::attribute).distinct().map(Path::of).toList());
        ReadOptions options = ReadOptions.DEFAULT.withProjection(projection);
        WhereContext where = node.where();
        Condition condition = where == null ? Condition.always() : terms.condition(where.disjunction());
        List<KeyRead> reads =
                where == null ? List.of() : Terms.placed(where, () -> new KeyReads(key, terms).of(condition));
        if (reads.isEmpty()) {
            requireNoOrder();
            return new Plan.Reads(List.of(new Scan(source).with(options.withFilter(condition))), columns);
        }
        boolean descending = isDescending(1);
        return new Plan.Reads(
                inOrder(reads).stream()
                        .<PagedRead>map(read ->
                                new Query(source, read.key(), descending, options.withFilter(read.filter()), true))
                        .toList(),
                columns);
    }

    private static Path column(TermContext term) {
        if (term.path() == null) {
            throw Terms.refusal(term, "DynamoDB selects only attributes: no values, functions or aggregates");
        }
        return Terms.path(term.path());
    }

    private void requireNoOrder() {
        if (!node.ordering().isEmpty()) {
            throw Terms.refusal(
                    node.ordering(0),
                    node.where() == null
                            ? "Must have WHERE clause in the statement when using ORDER BY clause."
                            : "Must have at least one non-optional hash key condition in WHERE clause when using ORDER BY clause.");
        }
    }

    private List<KeyRead> inOrder(List<KeyRead> reads) {
        if (node.ordering().isEmpty()) {
            return reads;
        }
        boolean ordersPartitions = node.ordering().stream().anyMatch(ordering -> position(ordering) == 0);
        if (!ordersPartitions
                && reads.stream().map(KeyRead::partition).distinct().count() > 1) {
            throw Terms.refusal(
                    node.ordering(0),
                    "Must have hash key in ORDER BY clause when more than one hash key condition specified in WHERE clause.");
        }
        Comparator<KeyRead> byPartition = Comparator.comparing(KeyRead::partition, Scalar::compare);
        Comparator<KeyRead> byRange = Comparator.comparing(read -> read.range().from(), Arrays::compareUnsigned);
        return reads.stream()
                .sorted((isDescending(0) ? byPartition.reversed() : byPartition)
                        .thenComparing(isDescending(1) ? byRange.reversed() : byRange))
                .toList();
    }

    private boolean isDescending(int keyPosition) {
        return node.ordering().stream()
                .anyMatch(ordering -> position(ordering) == keyPosition && ordering.DESC() != null);
    }

    private int position(OrderingContext ordering) {
        Path path = Terms.path(ordering.path());
        int position = path.steps().isEmpty() ? key.positionOf(path.attribute()) : -1;
        if (position < 0) {
            throw Terms.refusal(
                    ordering.path(),
                    "Attribute " + PartiQlText.of(path) + " in ORDER BY clause must be part of the primary key");
        }
        return position;
    }
}

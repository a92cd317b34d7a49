package dev.keyloom.store.dynamo.api;

import static dev.keyloom.store.dynamo.api.Shape.list;

import dev.keyloom.store.dynamo.Dynamo;
import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.expression.Projection;
import dev.keyloom.store.dynamo.partiql.Plan;
import dev.keyloom.store.dynamo.request.Found;
import dev.keyloom.store.dynamo.request.Get;
import dev.keyloom.store.dynamo.request.Trace;
import dev.keyloom.store.dynamo.request.TransactionCanceledException;
import dev.keyloom.store.dynamo.request.Written;
import dev.keyloom.store.dynamo.value.Item;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** BatchExecuteStatement, in which each statement succeeds or fails by itself. */
record StatementBatches(Dynamo engine) {
    private static final int MAX_STATEMENTS = 25;

    /** A statement with its plan, or with why it has none. */
    private sealed interface Member {}

    private record Planned(Input statement, Plan plan, String table, Item key) implements Member {}

    /** What came of a statement. One that failed before it ran names no table. */
    private record Result(
            @Nullable String table,
            @Nullable Item item,
            @Nullable DynamoException refusal,
            Trace trace) implements Member {}

    List<Operation> all() {
        return List.of(Operation.onItems(
                "BatchExecuteStatement",
                Members.CAPACITY.required("Statements", list(StatementOperations.STATEMENT, 1, MAX_STATEMENTS)),
                this::execute));
    }

    private Answer execute(Input request) {
        List<Member> members =
                request.list("Statements").stream().map(this::plan).toList();
        List<Planned> planned = members.stream()
                .filter(Planned.class::isInstance)
                .map(Planned.class::cast)
                .toList();
        if (planned.stream().map(each -> each.plan().getClass()).distinct().count() > 1) {
            throw DynamoException.invalid("Read and write requests together in the same batch is not supported.");
        }
        if (planned.stream()
                        .map(each -> List.of(each.table(), each.key()))
                        .distinct()
                        .count()
                < planned.size()) {
            throw DynamoException.invalid("Provided list of item keys contains duplicates");
        }
        List<Result> results = members.stream()
                .map(member -> switch (member) {
                    case Planned each -> run(each);
                    case Result refused -> refused;
                })
                .toList();
        Trace trace = Trace.sum(results.stream().map(Result::trace).toList());
        return new Answer(
                trace,
                out -> new Usage(engine, request)
                        .capacities(
                                out.structures("Responses", results, StatementBatches::write), trace.cost(), false));
    }

    private Member plan(Input statement) {
        try {
            Plan plan = StatementOperations.planOf(statement, engine);
            return switch (plan) {
                case Plan.Reads reads ->
                    new Planned(
                            statement,
                            plan,
                            reads.table(),
                            reads.itemKey(engine)
                                    .orElseThrow(
                                            () -> DynamoException.invalid(
                                                    "Select statements within BatchExecuteStatement must specify the primary key in the where clause.")));
                case Plan.Writes(var write, var _) ->
                    new Planned(
                            statement,
                            plan,
                            write.table(),
                            write.target()
                                    .only(engine.describeTable(write.table())
                                            .key()
                                            .names()));
            };
        } catch (DynamoException refusal) {
            return new Result(null, null, refusal, Trace.NONE);
        }
    }

    private Result run(Planned member) {
        try {
            return switch (member.plan()) {
                case Plan.Reads reads -> {
                    Found found = engine.get(new Get(
                            member.table(),
                            member.key(),
                            Projection.ALL,
                            member.statement().flag("ConsistentRead", false)));
                    yield new Result(
                            member.table(), reads.resultFor(found.item()).orElse(null), null, found.trace());
                }
                case Plan.Writes writes -> {
                    Written written = ItemRequests.hidingItemUnlessAsked(member.statement(), () -> writes.run(engine));
                    yield new Result(
                            member.table(), writes.returning().from(writes.request(), written), null, written.trace());
                }
            };
        } catch (DynamoException refusal) {
            return new Result(member.table(), null, refusal, Refusals.traceOf(refusal));
        }
    }

    private static void write(Output out, Result result) {
        if (result.refusal() instanceof DynamoException refusal) {
            out.structure(
                    "Error",
                    _ -> Refusals.write(
                            out, TransactionCanceledException.Reason.of(Operation.withoutTableName(refusal))));
        }
        out.item("Item", result.item()).text("TableName", result.table());
    }
}

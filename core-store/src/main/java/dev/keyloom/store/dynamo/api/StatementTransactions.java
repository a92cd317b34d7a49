package dev.keyloom.store.dynamo.api;

import static dev.keyloom.store.dynamo.api.Shape.list;

import dev.keyloom.store.dynamo.Dynamo;
import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.error.ErrorType;
import dev.keyloom.store.dynamo.partiql.PartiQl;
import dev.keyloom.store.dynamo.partiql.Plan;
import dev.keyloom.store.dynamo.request.FoundMany;
import dev.keyloom.store.dynamo.request.Get;
import dev.keyloom.store.dynamo.request.Limits;
import dev.keyloom.store.dynamo.request.Trace;
import dev.keyloom.store.dynamo.request.TransactionCanceledException;
import dev.keyloom.store.dynamo.request.Write;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** ExecuteTransaction: statements that are all reads, or all writes and checks. */
record StatementTransactions(Dynamo engine) {
    private static final String STATEMENTS = "TransactStatements";

    List<Operation> all() {
        Shape.Structure shape = Members.CAPACITY
                .with(Members.TOKEN)
                .required(STATEMENTS, list(StatementOperations.STATEMENT, 1, Limits.TRANSACTION_ACTIONS));
        return List.of(Operation.onItems("ExecuteTransaction", shape, this::execute));
    }

    private Answer execute(Input request) {
        var reads = new ArrayList<Plan.Reads>();
        var writes = new ArrayList<Write>();
        for (Input statement : request.list(STATEMENTS)) {
            try {
                switch (PartiQl.compileInTransaction(
                        statement.text("Statement"), statement.values("Parameters"), engine)) {
                    case Plan.Reads read -> reads.add(read);
                    case Plan.Writes write -> writes.add(write.request());
                }
            } catch (DynamoException refusal) {
                throw refusal.type() == ErrorType.VALIDATION
                        ? refusal.prefixed(
                                "Validation failed in TransactStatements[" + (reads.size() + writes.size()) + "]: ")
                        : refusal;
            }
        }
        if (!reads.isEmpty() && !writes.isEmpty()) {
            throw DynamoException.invalid(
                    "ExecuteTransaction API does not support both read and write operations in the same request.");
        }
        return writes.isEmpty() ? read(request, reads) : write(request, writes);
    }

    private Answer read(Input request, List<Plan.Reads> reads) {
        FoundMany answer = engine.transactGet(reads.stream()
                .map(read -> new Get(read.table(), read.itemKey(engine).orElseThrow()))
                .toList());
        return new Answer(answer.trace(), out -> {
            out.structures(
                    "Responses",
                    IntStream.range(0, reads.size()).boxed().toList(),
                    (_, position) -> out.item(
                            "Item",
                            reads.get(position)
                                    .resultFor(answer.found().get(position).item())
                                    .orElse(null)));
            new Usage(engine, request).capacities(out, answer.trace().cost(), true);
        });
    }

    private Answer write(Input request, List<Write> writes) {
        try {
            Trace trace = TransactionOperations.transact(engine, writes, request, STATEMENTS, request.list(STATEMENTS))
                    .trace();
            return new Answer(
                    trace,
                    out -> new Usage(engine, request).capacities(out.array("Responses", () -> {}), trace.cost(), true));
        } catch (TransactionCanceledException cancelled) {
            // The only condition that an INSERT has is that its key is free.
            throw cancelled.withEachReason((position, reason) -> writes.get(position) instanceof Write.PutItem
                            && reason.code().equals(ErrorType.CONDITIONAL_CHECK_FAILED.memberCode())
                    ? TransactionCanceledException.Reason.of(DynamoException.duplicateItem())
                    : reason);
        }
    }
}

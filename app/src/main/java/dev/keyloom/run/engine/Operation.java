package dev.keyloom.run.engine;

import dev.keyloom.store.cosmos.request.DocumentOperation;
import dev.keyloom.store.cosmos.request.QueryRequest;
import dev.keyloom.store.dynamo.partiql.Plan;
import dev.keyloom.store.dynamo.request.Get;
import dev.keyloom.store.dynamo.request.Returning;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.request.Write;
import java.util.List;

/** One call to the database, however it was written: as a statement, in the request form, or by a step. */
public sealed interface Operation {
    /** How several gets or writes go together. */
    enum Grouping {
        ALONE,
        BATCH,
        TRANSACTION
    }

    /** Items by their keys, from either database. */
    record Gets(List<Get> gets, Grouping grouping) implements Operation {}

    /** A page of a SELECT, a query or a scan of DynamoDB. */
    record Paged(Plan.Reads plan, Plan.Position from) implements Operation {
        public Paged(Plan.Reads plan) {
            this(plan, Plan.Position.START);
        }
    }

    /** An INSERT, UPDATE or DELETE statement. */
    record WriteStatement(Plan.Writes plan) implements Operation {}

    /** Writes to DynamoDB, of which one that stands alone can return its item. */
    record Writes(List<Write> writes, Grouping grouping, Returning returning) implements Operation {}

    /** A page of a query of Cosmos DB. */
    record Sql(QueryRequest request) implements Operation {}

    /** One operation on a document, or a transactional batch. */
    record OnDocuments(String container, List<DocumentOperation> operations, boolean batch) implements Operation {}

    default boolean isWrite() {
        return switch (this) {
            case Gets _, Paged _, Sql _ -> false;
            case WriteStatement _, Writes _ -> true;
            case OnDocuments(var _, var operations, var _) ->
                !operations.stream().allMatch(DocumentOperation.Read.class::isInstance);
        };
    }

    /** The table or index that its first request goes to. */
    default Source source() {
        return switch (this) {
            case Gets(var gets, var _) -> Source.of(gets.getFirst().table());
            case Paged(var plan, var _) -> plan.requests().getFirst().source();
            case WriteStatement(var plan) -> Source.of(plan.request().table());
            case Writes(var writes, var _, var _) -> Source.of(writes.getFirst().table());
            case Sql(var request) -> Source.of(request.container());
            case OnDocuments(var container, var _, var _) -> Source.of(container);
        };
    }
}

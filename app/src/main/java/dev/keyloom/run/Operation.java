package dev.keyloom.run;

import dev.keyloom.store.dynamo.partiql.PartiQl;
import dev.keyloom.store.dynamo.partiql.Plan;
import dev.keyloom.store.dynamo.request.Get;
import dev.keyloom.store.dynamo.request.Returning;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.request.Write;
import dev.keyloom.store.dynamo.value.Value;
import java.util.List;
import java.util.stream.Stream;

/** One call to the database, however it was written: as a statement or in the request form. */
public sealed interface Operation {
    /** How several gets or writes go together. */
    enum Grouping {
        ALONE,
        BATCH,
        TRANSACTION
    }

    /** A SELECT, a query or a scan. */
    record Paged(Plan.Reads plan) implements Operation {}

    record Gets(List<Get> gets, Grouping grouping) implements Operation {}

    /** An INSERT, UPDATE or DELETE statement. */
    record WriteStatement(Plan.Writes plan) implements Operation {}

    /** Writes, of which one that stands alone can return its item. */
    record Writes(List<Write> writes, Grouping grouping, Returning returning) implements Operation {}

    static Operation of(String statement, Sample sample) {
        return of(statement, List.of(), sample);
    }

    /** A statement with a value for each of its question marks. */
    static Operation of(String statement, List<Value> parameters, Sample sample) {
        return switch (PartiQl.compile(statement, parameters, sample.engine())) {
            case Plan.Reads reads -> new Paged(reads);
            case Plan.Writes writes -> new WriteStatement(writes);
        };
    }

    default boolean isWrite() {
        return this instanceof WriteStatement || this instanceof Writes;
    }

    /** How many of the items that are there now it would delete or replace whole. */
    default long destroys(Sample sample) {
        Stream<Write> doomed = switch (this) {
            case Paged _, Gets _ -> Stream.empty();
            case WriteStatement(var plan) -> Stream.of(plan.request()).filter(Write.DeleteItem.class::isInstance);
            case Writes(var writes, var _, var _) ->
                writes.stream().filter(write -> write instanceof Write.DeleteItem || write instanceof Write.PutItem);
        };
        return doomed.filter(write ->
                        sample.successorOf(write.table(), write.target()).isPresent())
                .count();
    }

    /** The table or index that its first request goes to. */
    default Source source() {
        return switch (this) {
            case Paged(var plan) -> plan.requests().getFirst().source();
            case Gets(var gets, var _) -> Source.of(gets.getFirst().table());
            case WriteStatement(var plan) -> Source.of(plan.request().table());
            case Writes(var writes, var _, var _) -> Source.of(writes.getFirst().table());
        };
    }
}

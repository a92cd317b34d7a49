package dev.keyloom.store.cosmos.sql;

import dev.keyloom.store.cosmos.error.CosmosException;
import dev.keyloom.store.cosmos.value.JsonNumber;
import dev.keyloom.store.cosmos.value.JsonValue;
import java.util.ArrayList;
import java.util.List;

/** A query with its parameters, for one run on one thread. */
public final class BoundQuery {
    private final SqlQuery query;
    private final Row row;

    BoundQuery(SqlQuery query, Row row) {
        this.query = query;
        this.row = row;
    }

    /** Its results for some documents, before OFFSET, LIMIT and TOP. */
    public List<JsonValue> resultsOf(Documents documents) {
        var results = new ArrayList<JsonValue>();
        row.documents = documents;
        query.select.forEach(row, results::add);
        return results;
    }

    /** A number that rises whenever a document passes the filter. */
    public long matches() {
        return row.matches;
    }

    /** What a document must be like to pass the filter. */
    public Seek seek() {
        return new SeekReader(query.names, row).of(query.select.chain().getLast());
    }

    public long offset() {
        return query.offset.map(this::count).orElse(0L);
    }

    public long limit() {
        return query.limit.map(this::count).orElse((long) Integer.MAX_VALUE);
    }

    private long count(SqlQuery.Amount amount) {
        if (amount.value().in(row) instanceof JsonNumber number
                && number.isInteger()
                && number.value() >= 0
                && number.value() <= Integer.MAX_VALUE) {
            return (long) number.value();
        }
        throw CosmosException.invalid(
                "TOP, OFFSET and LIMIT take a whole number from 0 to 2,147,483,647", amount.place());
    }
}

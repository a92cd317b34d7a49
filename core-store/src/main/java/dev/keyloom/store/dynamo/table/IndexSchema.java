package dev.keyloom.store.dynamo.table;

import dev.keyloom.store.dynamo.error.DynamoException;

/** A global or local secondary index. An item that lacks one of its key attributes is not in it. */
public record IndexSchema(String name, boolean local, KeySchema key, IndexProjection projection) {
    private static final int MAX_INCLUDED = 20;

    public IndexSchema {
        Names.require(name, "indexName");
        projection.named().forEach(Names::requireKeyAttribute);
        if (projection.named().size() > MAX_INCLUDED) {
            throw DynamoException.constraint(
                    projection.named(), "nonKeyAttributes", "have length less than or equal to " + MAX_INCLUDED);
        }
    }

    public static IndexSchema global(String name, KeySchema key) {
        return new IndexSchema(name, false, key, IndexProjection.ALL);
    }
}

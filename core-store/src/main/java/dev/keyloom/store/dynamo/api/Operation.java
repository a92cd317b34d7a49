package dev.keyloom.store.dynamo.api;

import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.error.ErrorType;
import dev.keyloom.store.dynamo.table.Names;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/** One operation of the service. */
record Operation(String name, Kind kind, Shape.Structure shape, Function<Input, Answer> handler) {
    /** The two halves of the service word some refusals differently. */
    enum Kind {
        ON_ITEMS,
        ON_TABLES
    }

    static Operation onItems(String name, Shape.Structure shape, Function<Input, Answer> handler) {
        return new Operation(name, Kind.ON_ITEMS, shape, handler);
    }

    static Operation onTables(String name, Shape.Structure shape, Function<Input, Answer> handler) {
        return new Operation(name, Kind.ON_TABLES, shape, handler);
    }

    Answer answer(JsonNode request) {
        if (shape.members().contains(Members.TABLE_NAME)) {
            checkTableName(request.path("TableName"));
        }
        ShapeCheck.require(shape, request);
        try {
            return handler.apply(new Input(request));
        } catch (DynamoException refusal) {
            throw kind == Kind.ON_ITEMS ? withoutTableName(refusal) : refusal;
        }
    }

    static DynamoException withoutTableName(DynamoException refusal) {
        return refusal.type() == ErrorType.RESOURCE_NOT_FOUND
                ? new DynamoException(refusal.type(), "Requested resource not found")
                : refusal;
    }

    /** The service looks at the name first, and reports a fault in it alone. */
    private void checkTableName(JsonNode table) {
        if (!table.isString()) {
            if (kind == Kind.ON_TABLES && (table.isMissingNode() || table.isNull())) {
                throw DynamoException.invalid(
                        "The parameter 'TableName' is required but was not present in the request");
            }
        } else if (kind == Kind.ON_ITEMS && table.stringValue().isEmpty()) {
            throw DynamoException.constraint("", "tableName", "have length greater than or equal to 1");
        } else {
            Names.require(Arns.tableNameIn(table.stringValue()), "tableName");
        }
    }
}

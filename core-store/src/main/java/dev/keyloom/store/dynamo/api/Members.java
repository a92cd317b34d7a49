package dev.keyloom.store.dynamo.api;

import static dev.keyloom.store.dynamo.api.Shape.ATTRIBUTES;
import static dev.keyloom.store.dynamo.api.Shape.FLAG;
import static dev.keyloom.store.dynamo.api.Shape.TEXT;
import static dev.keyloom.store.dynamo.api.Shape.UNBOUNDED;
import static dev.keyloom.store.dynamo.api.Shape.choice;
import static dev.keyloom.store.dynamo.api.Shape.list;
import static dev.keyloom.store.dynamo.api.Shape.map;
import static dev.keyloom.store.dynamo.api.Shape.members;
import static dev.keyloom.store.dynamo.api.Shape.text;

import dev.keyloom.store.dynamo.table.Names;
import java.util.List;
import java.util.regex.Pattern;

/** The members that several operations share. */
final class Members {
    static final Shape.Member TABLE_NAME = new Shape.Member("TableName", TEXT, true);
    static final Shape NAME =
            new Shape.Text(Names.MIN_LENGTH, Names.MAX_LENGTH, Pattern.compile("[" + Names.CHARACTERS + "]+"));

    static final Shape.Structure TABLE = new Shape.Structure("", List.of(TABLE_NAME));
    static final Shape.Structure CAPACITY =
            members().optional("ReturnConsumedCapacity", choice("INDEXES", "TOTAL", "NONE"));
    static final Shape.Structure METRICS = members().optional("ReturnItemCollectionMetrics", choice("SIZE", "NONE"));
    static final Shape.Structure TOKEN = members().optional("ClientRequestToken", text(1, 36));
    static final Shape.Structure ON_FAILURE =
            members().optional("ReturnValuesOnConditionCheckFailure", choice("ALL_OLD", "NONE"));
    static final Shape.Structure VALUES = members().optional("ExpressionAttributeValues", map(ATTRIBUTES));

    static final Shape.Structure PROJECTION = members()
            .optional("AttributesToGet", list(TEXT, 1, UNBOUNDED))
            .optional("ConsistentRead", FLAG)
            .optional("ProjectionExpression", TEXT)
            .optional("ExpressionAttributeNames", map(TEXT));

    static final Shape.Structure CONDITION = members()
            .optional("ConditionExpression", TEXT)
            .optional("ExpressionAttributeNames", map(TEXT))
            .with(VALUES)
            .with(ON_FAILURE);

    private Members() {}

    static boolean returnsItemOnFailure(Input request) {
        return request.text("ReturnValuesOnConditionCheckFailure").equals("ALL_OLD");
    }
}

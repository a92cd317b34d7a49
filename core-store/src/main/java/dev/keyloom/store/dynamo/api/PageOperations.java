package dev.keyloom.store.dynamo.api;

import static dev.keyloom.store.dynamo.api.Shape.ATTRIBUTES;
import static dev.keyloom.store.dynamo.api.Shape.FLAG;
import static dev.keyloom.store.dynamo.api.Shape.TEXT;
import static dev.keyloom.store.dynamo.api.Shape.UNBOUNDED;
import static dev.keyloom.store.dynamo.api.Shape.choice;
import static dev.keyloom.store.dynamo.api.Shape.whole;

import dev.keyloom.store.dynamo.Dynamo;
import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.error.ErrorType;
import dev.keyloom.store.dynamo.expression.Condition;
import dev.keyloom.store.dynamo.expression.Projection;
import dev.keyloom.store.dynamo.request.Page;
import dev.keyloom.store.dynamo.request.PagedRead;
import dev.keyloom.store.dynamo.request.Query;
import dev.keyloom.store.dynamo.request.ReadOptions;
import dev.keyloom.store.dynamo.request.Scan;
import dev.keyloom.store.dynamo.request.Select;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.value.Item;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Query and Scan. */
record PageOperations(Dynamo engine) {
    private static final Shape.Structure READ = Members.TABLE
            .optional("Select", choice("SPECIFIC_ATTRIBUTES", "COUNT", "ALL_ATTRIBUTES", "ALL_PROJECTED_ATTRIBUTES"))
            .optional("IndexName", Members.NAME)
            .with(Members.CAPACITY)
            .with(Members.PROJECTION)
            .with(Members.VALUES)
            .with(Legacy.OPERATOR)
            .optional("FilterExpression", TEXT)
            .optional("ExclusiveStartKey", ATTRIBUTES);

    private static final Shape.Structure QUERY = READ.optional("Limit", whole(Long.MIN_VALUE, UNBOUNDED))
            .optional("ScanIndexForward", FLAG)
            .optional("KeyConditionExpression", TEXT)
            .optional("KeyConditions", Legacy.CONDITIONS)
            .optional("QueryFilter", Legacy.CONDITIONS);

    private static final Shape.Structure SCAN = READ.optional("Limit", whole(1, UNBOUNDED))
            .optional("TotalSegments", whole(1, Scan.MAX_SEGMENTS))
            .optional("Segment", whole(0, Scan.MAX_SEGMENTS - 1))
            .optional("ScanFilter", Legacy.CONDITIONS);

    List<Operation> all() {
        return List.of(Operation.onItems("Query", QUERY, this::query), Operation.onItems("Scan", SCAN, this::scan));
    }

    private Answer query(Input request) {
        if (request.whole("Limit", 1) < 1) {
            throw ShapeCheck.unquoted("Limit", "have value greater than or equal to 1");
        }
        return read(request, Clauses.read(request, Clauses.Form.QUERY, clauses -> {
            ReadOptions options = optionsOf(request, clauses, "QueryFilter");
            return new Query(
                    sourceOf(request), clauses.keyCondition(), !request.flag("ScanIndexForward", true), options);
        }));
    }

    private Answer scan(Input request) {
        if (request.has("Segment") != request.has("TotalSegments")) {
            throw DynamoException.invalid(
                    request.has("Segment")
                            ? "The TotalSegments parameter is required but was not present in the request when Segment parameter is present"
                            : "The Segment parameter is required but was not present in the request when parameter TotalSegments is present");
        }
        return read(
                request,
                Clauses.read(
                        request,
                        Clauses.Form.SCAN,
                        clauses -> new Scan(
                                sourceOf(request),
                                request.count("Segment", 0),
                                request.count("TotalSegments", 1),
                                optionsOf(request, clauses, "ScanFilter"))));
    }

    private Answer read(Input request, PagedRead read) {
        Page page = engine.page(read);
        return new Answer(page.trace(), out -> {
            out.whole("Count", page.trace().returned());
            if (read.options().select() != Select.COUNT) {
                out.items("Items", page.items());
            }
            out.item("LastEvaluatedKey", page.lastKey())
                    .whole("ScannedCount", page.trace().read());
            new Usage(engine, request).capacity(out, page.trace().cost());
        });
    }

    private static Source sourceOf(Input request) {
        return new Source(request.table(), request.has("IndexName") ? request.text("IndexName") : null);
    }

    private static ReadOptions optionsOf(Input request, Clauses clauses, String legacyFilter) {
        Item start = startOf(request);
        Projection projection = clauses.projection();
        Condition filter = clauses.filter(legacyFilter);
        return new ReadOptions(
                filter,
                projection,
                selectOf(request, projection),
                request.count("Limit", ReadOptions.NO_LIMIT),
                start,
                request.flag("ConsistentRead", false),
                false);
    }

    private static Select selectOf(Input request, Projection projection) {
        String select = request.text("Select");
        if (select.equals("SPECIFIC_ATTRIBUTES") && projection.isAll()) {
            throw DynamoException.invalid(
                    "Must specify the AttributesToGet or ProjectionExpression when choosing to get SPECIFIC_ATTRIBUTES");
        }
        if (!select.isEmpty() && !select.equals("SPECIFIC_ATTRIBUTES") && !projection.isAll()) {
            throw DynamoException.invalid("Cannot specify the %s when choosing to get %s"
                    .formatted(
                            request.has("AttributesToGet") ? "AttributesToGet" : "ProjectionExpression",
                            select.equals("COUNT") ? "only the Count" : select));
        }
        if (select.equals("ALL_PROJECTED_ATTRIBUTES") && !request.has("IndexName")) {
            throw DynamoException.invalid("ALL_PROJECTED_ATTRIBUTES can be used only when Querying using an IndexName");
        }
        return switch (select) {
            case "COUNT" -> Select.COUNT;
            case "ALL_ATTRIBUTES" -> Select.ALL_ATTRIBUTES;
            default -> Select.PROJECTED;
        };
    }

    private static @Nullable Item startOf(Input request) {
        try {
            return request.has("ExclusiveStartKey") ? request.item("ExclusiveStartKey") : null;
        } catch (DynamoException refusal) {
            throw refusal.type() == ErrorType.VALIDATION
                    ? refusal.prefixed("The provided starting key is invalid: ")
                    : refusal;
        }
    }
}

package dev.keyloom.store.dynamo.api;

import static dev.keyloom.store.dynamo.api.Shape.list;
import static dev.keyloom.store.dynamo.api.Shape.structure;
import static java.util.Objects.requireNonNull;

import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.error.ErrorType;
import dev.keyloom.store.dynamo.table.Billing;
import dev.keyloom.store.dynamo.table.IndexSchema;
import dev.keyloom.store.dynamo.table.TableDefinition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;

/** What an UpdateTable request makes of a table, but for its stream. */
record TableUpdate(Input request) {
    private static final String INDEXES = "GlobalSecondaryIndexUpdates";
    private static final List<String> ACTIONS = List.of("Update", "Create", "Delete");
    private static final Shape.Structure NAMED = structure("Action").required("IndexName", Members.NAME);

    static final Shape.Structure SHAPE = Members.TABLE
            .with(SettingsInput.SHAPE)
            .optional("AttributeDefinitions", SchemaInput.DEFINITIONS)
            .optional(
                    INDEXES,
                    list(structure("GlobalSecondaryIndexUpdate")
                            .optional("Update", NAMED.with(BillingInput.UNITS))
                            .optional("Create", SchemaInput.GLOBAL_INDEX)
                            .optional("Delete", NAMED)));

    TableUpdate {
        if (request.list(INDEXES).isEmpty()
                && SettingsInput.SHAPE.members().stream().noneMatch(member -> request.has(member.name()))) {
            throw DynamoException.invalid(
                    "At least one of ProvisionedThroughput, BillingMode, UpdateStreamEnabled, GlobalSecondaryIndexUpdates or SSESpecification or ReplicaUpdates is required");
        }
        var named = new HashSet<String>();
        for (Input update : request.list(INDEXES)) {
            if (ACTIONS.stream().noneMatch(update::has)) {
                throw DynamoException.invalidParameter(
                        "One of GlobalSecondaryIndexUpdate.Update, GlobalSecondaryIndexUpdate.Create, GlobalSecondaryIndexUpdate.Delete must not be null");
            }
            for (String action : ACTIONS) {
                String index = update.structure(action).text("IndexName");
                if (update.has(action) && !named.add(index)) {
                    throw DynamoException.invalidParameter(
                            "Only one global secondary index update per index is allowed simultaneously. Index: "
                                    + index);
                }
            }
        }
    }

    TableDefinition applyTo(TableDefinition table) {
        if (actions("Create").size() + actions("Delete").size() > 1) {
            throw new DynamoException(
                    ErrorType.LIMIT_EXCEEDED,
                    "Subscriber limit exceeded: Only 1 online index can be created or deleted simultaneously per table");
        }
        Billing old = table.settings().billing();
        Billing billing = BillingInput.withUnitsOf(request, Billing.TABLE, BillingInput.withModeOf(request, old));
        var indexes = new ArrayList<>(table.schema().indexes());
        for (Input update : actions("Update")) {
            billing = BillingInput.withUnitsOf(update, existing(update, indexes).name(), billing);
        }
        for (Input delete : actions("Delete")) {
            indexes.remove(existing(delete, indexes));
            billing = billing.with(delete.text("IndexName"), null);
        }
        for (Input create : actions("Create")) {
            if (indexes.stream().anyMatch(index -> index.name().equals(create.text("IndexName")))) {
                throw DynamoException.invalid("Attempting to create an index which already exists");
            }
            indexes.add(new SchemaInput(request).index(create, false));
            billing = BillingInput.withUnitsOf(create, create.text("IndexName"), billing);
        }
        if (!billing.onDemand() && !billing.units().containsKey(Billing.TABLE)) {
            throw DynamoException.invalidParameter(
                    "ProvisionedThroughput must be specified when BillingMode is PROVISIONED");
        }
        BillingInput.requireComplete(billing, indexes);
        var changed = new TableDefinition(
                table.schema().withIndexes(indexes),
                SettingsInput.withFeaturesOf(request, table.settings()).withBilling(billing));
        if (changed.equals(table)
                && !billing.onDemand()
                && !request.has(SettingsInput.STREAM)
                && (request.has(BillingInput.PROVISIONED) || !actions("Update").isEmpty())) {
            throw unchanged(requireNonNull(old.units().get(Billing.TABLE)));
        }
        return changed;
    }

    /** The status that the reply gives each index that it touches. */
    Map<String, String> indexStatuses() {
        var statuses = new HashMap<String, String>();
        Map.of("Update", "UPDATING", "Create", "CREATING", "Delete", "DELETING")
                .forEach((kind, status) ->
                        actions(kind).forEach(action -> statuses.put(action.text("IndexName"), status)));
        return statuses;
    }

    private List<Input> actions(String kind) {
        return request.list(INDEXES).stream()
                .filter(update -> update.has(kind))
                .map(update -> update.structure(kind))
                .toList();
    }

    private static IndexSchema existing(Input action, List<IndexSchema> indexes) {
        String name = action.text("IndexName");
        return indexes.stream()
                .filter(index -> !index.local() && index.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new DynamoException(
                        ErrorType.RESOURCE_NOT_FOUND, "Requested resource not found: Index: " + name + " not found"));
    }

    private static DynamoException unchanged(Billing.Units units) {
        return DynamoException.invalid(
                ("The provisioned throughput for the table will not change. The requested value equals the current value."
                                + " Current ReadCapacityUnits provisioned for the table: %1$d. Requested ReadCapacityUnits: %1$d."
                                + " Current WriteCapacityUnits provisioned for the table: %2$d. Requested WriteCapacityUnits: %2$d."
                                + " Refer to the Amazon DynamoDB Developer Guide for current limits and how to request higher limits.")
                        .formatted(units.read(), units.write()));
    }
}

package dev.keyloom.store.dynamo.api;

import static dev.keyloom.store.dynamo.api.Shape.list;
import static dev.keyloom.store.dynamo.api.Shape.members;
import static dev.keyloom.store.dynamo.api.Shape.whole;

import dev.keyloom.store.dynamo.Catalog;
import dev.keyloom.store.dynamo.Dynamo;
import dev.keyloom.store.dynamo.table.Billing;
import dev.keyloom.store.dynamo.table.TableDefinition;
import dev.keyloom.store.dynamo.table.TableSchema;
import dev.keyloom.store.dynamo.table.TableSettings;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** The life of a table. A reply says that the change is under way, as clients expect, though it is already complete. */
record TableOperations(Dynamo engine) {
    private static final int MAX_LISTED = 100;
    private static final String GLOBAL = "GlobalSecondaryIndexes";

    private static final Shape.Structure CREATE = Members.TABLE
            .required("AttributeDefinitions", SchemaInput.DEFINITIONS)
            .with(SettingsInput.SHAPE)
            .required("KeySchema", SchemaInput.KEY)
            .optional("LocalSecondaryIndexes", list(SchemaInput.LOCAL_INDEX))
            .optional(GLOBAL, list(SchemaInput.GLOBAL_INDEX))
            .optional("Tags", SettingsInput.TAGS);

    List<Operation> all() {
        return List.of(
                Operation.onTables("CreateTable", CREATE, this::create),
                Operation.onTables("UpdateTable", TableUpdate.SHAPE, this::update),
                Operation.onTables(
                        "DescribeTable",
                        Members.TABLE,
                        request -> answer("Table", TableDescription.of(engine.catalog(), request.table(), "ACTIVE"))),
                Operation.onTables("DeleteTable", Members.TABLE, this::delete),
                Operation.onTables(
                        "ListTables",
                        members()
                                .optional("Limit", whole(1, MAX_LISTED))
                                .optional("ExclusiveStartTableName", Members.NAME),
                        this::listTables));
    }

    private Answer create(Input request) {
        Billing billing = BillingInput.withUnitsOf(
                request, Billing.TABLE, BillingInput.withModeOf(request, new Billing(false, Map.of())));
        BillingInput.requireComplete(billing, List.of());
        TableSchema schema = new SchemaInput(request).table(request);
        for (Input index : request.list(GLOBAL)) {
            billing = BillingInput.withUnitsOf(index, index.text("IndexName"), billing);
        }
        BillingInput.requireComplete(billing, schema.indexes());
        Instant now = engine.clock().instant();
        TableSettings settings =
                TableSettings.plain(now).withBilling(billing).withStream(SettingsInput.imagesOf(request), 0, now);
        engine.catalog()
                .create(new TableDefinition(
                        schema, SettingsInput.withTagsOf(request, SettingsInput.withFeaturesOf(request, settings))));
        return answer("TableDescription", TableDescription.of(engine.catalog(), schema.name(), "CREATING"));
    }

    private Answer update(Input request) {
        var update = new TableUpdate(request);
        Catalog catalog = engine.catalog();
        TableSchema old = engine.describeTable(request.table());
        TableDefinition changed = request.has(SettingsInput.STREAM)
                ? catalog.change(request.table(), update::applyTo, SettingsInput.imagesOf(request))
                : catalog.change(request.table(), update::applyTo);
        // An index that is being deleted is still listed.
        TableDefinition shown =
                changed.schema().indexes().size() < old.indexes().size() ? changed.with(old) : changed;
        return answer(
                "TableDescription",
                new TableDescription(shown, catalog.extentsOf(request.table()), "UPDATING", update.indexStatuses()));
    }

    private Answer delete(Input request) {
        TableDescription description = TableDescription.of(engine.catalog(), request.table(), "DELETING");
        engine.deleteTable(request.table());
        return answer("TableDescription", description);
    }

    private Answer listTables(Input request) {
        List<String> rest = engine.listTables().stream()
                .filter(name -> name.compareTo(request.text("ExclusiveStartTableName")) > 0)
                .toList();
        List<String> page = rest.subList(0, Math.min(rest.size(), request.count("Limit", MAX_LISTED)));
        return Answer.of(out -> out.texts("TableNames", page)
                .text("LastEvaluatedTableName", page.size() < rest.size() ? page.getLast() : null));
    }

    private static Answer answer(String member, TableDescription description) {
        return Answer.of(out -> out.structure(member, description::write));
    }
}

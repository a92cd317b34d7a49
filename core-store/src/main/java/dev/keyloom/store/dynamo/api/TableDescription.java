package dev.keyloom.store.dynamo.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.keyloom.store.dynamo.Catalog;
import dev.keyloom.store.dynamo.table.Billing;
import dev.keyloom.store.dynamo.table.IndexProjection;
import dev.keyloom.store.dynamo.table.IndexSchema;
import dev.keyloom.store.dynamo.table.KeyAttribute;
import dev.keyloom.store.dynamo.table.KeySchema;
import dev.keyloom.store.dynamo.table.TableDefinition;
import dev.keyloom.store.dynamo.table.TableSchema;
import dev.keyloom.store.dynamo.table.TableSettings;
import java.util.Comparator;
import java.util.Map;
import java.util.UUID;

/**
 * A table as the service describes it.
 *
 * @param extents by index, and under {@link Billing#TABLE} the table's own
 * @param indexStatuses for the global indexes that are not active
 */
record TableDescription(
        TableDefinition table, Map<String, Catalog.Extent> extents, String status, Map<String, String> indexStatuses) {
    private static final Catalog.Extent EMPTY = new Catalog.Extent(0, 0);

    static TableDescription of(Catalog catalog, String name, String status) {
        TableDefinition table = catalog.describe(name);
        return new TableDescription(
                table,
                catalog.extentsOf(name),
                status,
                status.equals("ACTIVE")
                        ? Map.of()
                        : table.schema().indexes().stream().collect(toMap(IndexSchema::name, _ -> status)));
    }

    static void writeKey(Output out, KeySchema key) {
        out.structures(
                "KeySchema",
                key.attributes(),
                (_, attribute) -> out.text("AttributeName", attribute.name())
                        .text("KeyType", key.partition().contains(attribute) ? "HASH" : "RANGE"));
    }

    void write(Output out) {
        TableSchema schema = table.schema();
        TableSettings settings = table.settings();
        out.text("TableName", schema.name())
                .text("TableArn", Arns.ofTable(schema.name()))
                .text(
                        "TableId",
                        UUID.nameUUIDFromBytes((schema.name() + settings.created()).getBytes(UTF_8))
                                .toString())
                .text("TableStatus", status)
                .time("CreationDateTime", settings.created())
                .flag("DeletionProtectionEnabled", settings.has(TableSettings.Feature.DELETION_PROTECTION))
                .structures(
                        "AttributeDefinitions",
                        schema.keyAttributes().stream()
                                .sorted(Comparator.comparing(KeyAttribute::name))
                                .toList(),
                        (_, attribute) -> out.text("AttributeName", attribute.name())
                                .text("AttributeType", attribute.type().name()));
        writeKey(out, schema.key());
        writeExtent(out, Billing.TABLE, "TableSizeBytes");
        writeUnits(out, Billing.TABLE);
        schema.indexes().stream()
                .collect(groupingBy(index -> index.local() ? "LocalSecondaryIndexes" : "GlobalSecondaryIndexes"))
                .forEach((kind, indexes) -> out.structures(kind, indexes, this::writeIndex));
        writeOptions(out, settings);
    }

    private void writeOptions(Output out, TableSettings settings) {
        if (settings.billing().onDemand()) {
            out.structure(
                    "BillingModeSummary",
                    _ -> out.text("BillingMode", "PAY_PER_REQUEST")
                            .time("LastUpdateToPayPerRequestDateTime", settings.created()));
        }
        if (settings.has(TableSettings.Feature.INFREQUENT_ACCESS)) {
            out.structure("TableClassSummary", _ -> out.text("TableClass", "STANDARD_INFREQUENT_ACCESS"));
        }
        if (settings.has(TableSettings.Feature.KMS_ENCRYPTION)) {
            out.structure(
                    "SSEDescription",
                    _ -> out.text("Status", "ENABLED")
                            .text("SSEType", "KMS")
                            .text(
                                    "KMSMasterKeyArn",
                                    "arn:aws:kms:%s:%s:key/%s".formatted(Arns.REGION, Arns.ACCOUNT, new UUID(0, 0))));
        }
        settings.enabledStream()
                .ifPresent(stream -> out.structure(
                        SettingsInput.STREAM,
                        _ -> out.flag("StreamEnabled", true)
                                .text("StreamViewType", stream.images().name())));
        if (!settings.streams().isEmpty()) {
            var latest = new Arns.StreamName(
                    table.schema().name(), settings.streams().getLast().created());
            out.text("LatestStreamArn", latest.arn()).text("LatestStreamLabel", latest.label());
        }
    }

    private void writeIndex(Output out, IndexSchema index) {
        IndexProjection projection = index.projection();
        out.text("IndexName", index.name())
                .text("IndexArn", Arns.ofTable(table.schema().name()) + "/index/" + index.name())
                .structure("Projection", _ -> {
                    out.text(
                            "ProjectionType",
                            projection.all() ? "ALL" : projection.named().isEmpty() ? "KEYS_ONLY" : "INCLUDE");
                    if (!projection.named().isEmpty()) {
                        out.texts("NonKeyAttributes", projection.named());
                    }
                });
        writeKey(out, index.key());
        writeExtent(out, index.name(), "IndexSizeBytes");
        if (!index.local()) {
            writeUnits(out.text("IndexStatus", indexStatuses.getOrDefault(index.name(), "ACTIVE")), index.name());
        }
    }

    private void writeExtent(Output out, String index, String sizeMember) {
        Catalog.Extent extent = extents.getOrDefault(index, EMPTY);
        out.whole("ItemCount", extent.items()).whole(sizeMember, extent.bytes());
    }

    private void writeUnits(Output out, String index) {
        Billing billing = table.settings().billing();
        Billing.Units units = billing.units().get(index);
        Billing.Units provisioned = units == null || billing.onDemand() ? new Billing.Units(0, 0) : units;
        out.structure(
                BillingInput.PROVISIONED,
                _ -> out.whole("NumberOfDecreasesToday", 0)
                        .whole("ReadCapacityUnits", provisioned.read())
                        .whole("WriteCapacityUnits", provisioned.write()));
        if (units != null && billing.onDemand()) {
            out.structure(
                    BillingInput.ON_DEMAND,
                    _ -> out.whole("MaxReadRequestUnits", units.read()).whole("MaxWriteRequestUnits", units.write()));
        }
        // Nothing is throttled, so this is only what a new table has. Terraform waits for its status.
        Billing.Units warm = billing.onDemand() ? new Billing.Units(12_000, 4_000) : provisioned;
        out.structure(
                "WarmThroughput",
                _ -> out.whole("ReadUnitsPerSecond", warm.read())
                        .whole("WriteUnitsPerSecond", warm.write())
                        .text("Status", "ACTIVE"));
    }
}

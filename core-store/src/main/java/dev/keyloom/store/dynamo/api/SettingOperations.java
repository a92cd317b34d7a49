package dev.keyloom.store.dynamo.api;

import static dev.keyloom.store.dynamo.api.Shape.FLAG;
import static dev.keyloom.store.dynamo.api.Shape.list;
import static dev.keyloom.store.dynamo.api.Shape.members;
import static dev.keyloom.store.dynamo.api.Shape.structure;
import static dev.keyloom.store.dynamo.api.Shape.text;

import dev.keyloom.store.dynamo.Dynamo;
import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.error.ErrorType;
import dev.keyloom.store.dynamo.table.Names;
import dev.keyloom.store.dynamo.table.TableSettings;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import tools.jackson.databind.node.BooleanNode;

/** Tags, time to live, and what infrastructure tools ask of every table: its backup setting and the account's limits. */
record SettingOperations(Dynamo engine) {
    private static final Shape.Structure RESOURCE = members().required("ResourceArn", text(1, 1283));
    private static final String TIME_TO_LIVE = "TimeToLiveSpecification";
    private static final String RECOVERY = "PointInTimeRecoverySpecification";

    List<Operation> all() {
        Shape timeToLive = structure(TIME_TO_LIVE)
                .required("AttributeName", text(1, Names.MAX_LENGTH))
                .required("Enabled", FLAG);
        Shape recovery = structure(RECOVERY).required("PointInTimeRecoveryEnabled", FLAG);
        return List.of(
                Operation.onTables("TagResource", RESOURCE.required("Tags", SettingsInput.TAGS), this::tag),
                Operation.onTables(
                        "UntagResource", RESOURCE.required("TagKeys", list(SettingsInput.TAG_KEY)), this::untag),
                Operation.onTables("ListTagsOfResource", RESOURCE, this::listTags),
                Operation.onTables(
                        "UpdateTimeToLive", Members.TABLE.required(TIME_TO_LIVE, timeToLive), this::updateTimeToLive),
                Operation.onTables("DescribeTimeToLive", Members.TABLE, this::describeTimeToLive),
                Operation.onTables(
                        "UpdateContinuousBackups", Members.TABLE.required(RECOVERY, recovery), this::backups),
                Operation.onTables("DescribeContinuousBackups", Members.TABLE, this::backups),
                Operation.onTables("DescribeLimits", members(), _ -> Answer.of(SettingOperations::limits)));
    }

    private Answer tag(Input request) {
        if (request.list("Tags").isEmpty()) {
            throw DynamoException.invalid("Atleast one Tag needs to be provided as Input.");
        }
        change(resourceOf(request), settings -> SettingsInput.withTagsOf(request, settings));
        return Answer.EMPTY;
    }

    private Answer untag(Input request) {
        if (request.list("TagKeys").isEmpty()) {
            throw DynamoException.invalid("Atleast one Tag Key needs to be provided as Input.");
        }
        change(resourceOf(request), settings -> {
            var tags = new LinkedHashMap<>(settings.tags());
            request.texts("TagKeys").forEach(tags::remove);
            return settings.withTags(tags);
        });
        return Answer.EMPTY;
    }

    private Answer listTags(Input request) {
        Map<String, String> tags = settingsOf(resourceOf(request)).tags();
        return Answer.of(out -> out.structures(
                "Tags",
                tags.entrySet(),
                (_, tag) -> out.text("Key", tag.getKey()).text("Value", tag.getValue())));
    }

    private Answer updateTimeToLive(Input request) {
        String attribute = request.structure(TIME_TO_LIVE).text("AttributeName");
        boolean enables = request.structure(TIME_TO_LIVE).flag("Enabled", false);
        change(request.table(), settings -> {
            String active = settings.timeToLive();
            if (!active.isEmpty() && !active.equals(attribute)) {
                throw DynamoException.invalid(
                        "TimeToLive is active on a different AttributeName: current AttributeName is " + active);
            }
            if (enables != active.isEmpty()) {
                throw DynamoException.invalid("TimeToLive is already " + (enables ? "enabled" : "disabled"));
            }
            return settings.withTimeToLive(enables ? attribute : "");
        });
        return Answer.of(out -> out.structure(
                TIME_TO_LIVE, _ -> out.text("AttributeName", attribute).flag("Enabled", enables)));
    }

    private Answer describeTimeToLive(Input request) {
        String attribute = settingsOf(request.table()).timeToLive();
        return Answer.of(out -> out.structure(
                "TimeToLiveDescription",
                _ -> out.text("AttributeName", attribute.isEmpty() ? null : attribute)
                        .text("TimeToLiveStatus", attribute.isEmpty() ? "DISABLED" : "ENABLED")));
    }

    private Answer backups(Input request) {
        var feature = TableSettings.Feature.POINT_IN_TIME_RECOVERY;
        if (!engine.listTables().contains(request.table())) {
            throw new DynamoException(ErrorType.TABLE_NOT_FOUND, "Table not found: " + request.table());
        }
        if (request.structure(RECOVERY).node().path("PointInTimeRecoveryEnabled") instanceof BooleanNode enabled) {
            change(request.table(), settings -> settings.with(feature, enabled.booleanValue()));
        }
        String status = settingsOf(request.table()).has(feature) ? "ENABLED" : "DISABLED";
        return Answer.of(out -> out.structure(
                "ContinuousBackupsDescription",
                _ -> out.text("ContinuousBackupsStatus", "ENABLED")
                        .structure(
                                "PointInTimeRecoveryDescription", _ -> out.text("PointInTimeRecoveryStatus", status))));
    }

    /** A new account's quotas. */
    private static void limits(Output out) {
        out.whole("AccountMaxReadCapacityUnits", 80_000)
                .whole("AccountMaxWriteCapacityUnits", 80_000)
                .whole("TableMaxReadCapacityUnits", 40_000)
                .whole("TableMaxWriteCapacityUnits", 40_000);
    }

    private String resourceOf(Input request) {
        return Arns.existingTable(request.text("ResourceArn"), engine.catalog());
    }

    private TableSettings settingsOf(String table) {
        return engine.catalog().describe(table).settings();
    }

    private void change(String table, UnaryOperator<TableSettings> change) {
        engine.catalog().change(table, old -> old.with(change));
    }
}

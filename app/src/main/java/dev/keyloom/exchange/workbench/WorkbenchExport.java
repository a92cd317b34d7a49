package dev.keyloom.exchange.workbench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keyloom.exchange.report.Report;
import dev.keyloom.model.Model;
import dev.keyloom.model.file.Json;
import dev.keyloom.run.Sample;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Writes a model as Workbench 3.0 does, and reports whatever that format has no place for. */
public final class WorkbenchExport {
    private static final DateTimeFormatter DATE = DateTimeFormatter.ofPattern("MMM dd, yyyy, hh:mm a", Locale.US);

    private WorkbenchExport() {}

    public static byte[] write(Model model, ZonedDateTime now, Report report) {
        ObjectNode kept = Json.treeOf(model.workbench());
        ObjectNode root = Json.MAPPER.createObjectNode().put("ModelName", model.name());
        ObjectNode metadata = root.putObject("ModelMetadata")
                .put("Author", "")
                .put("DateCreated", DATE.format(now))
                .put("DateLastModified", DATE.format(now))
                .put("Description", model.description())
                .put("AWSService", "Amazon DynamoDB")
                .put("Version", "3.0");
        if (kept.remove("ModelMetadata") instanceof ObjectNode original) {
            metadata.setAll(original);
        }
        ArrayNode tables = root.putArray("DataModel");
        Sample.of(model)
                .tables()
                .forEach(table -> new TableExport(
                                table, report.about(table.table().name()))
                        .write()
                        .ifPresent(tables::add));
        TableExport.restore(root, kept);
        DesignLoss.report(model, root, report);
        return Json.indented(root).getBytes(UTF_8);
    }
}

package dev.keyloom.exchange.workbench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keyloom.exchange.report.Note;
import dev.keyloom.exchange.report.Report;
import dev.keyloom.model.Model;
import dev.keyloom.model.file.Json;
import java.time.ZonedDateTime;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** A model as a Workbench file, with its report. */
record Exported(String text, List<String> notes) {
    static Exported from(Model model) {
        var report = new Report();
        byte[] content = WorkbenchExport.write(model, ZonedDateTime.parse("2020-06-04T16:20:00Z"), report);
        return new Exported(
                new String(content, UTF_8),
                report.notes().stream().map(Note::line).toList());
    }

    JsonNode at(String pointer) {
        return Json.MAPPER.readTree(text).at(pointer);
    }

    Imported importedAgain() {
        return Imported.from(text.getBytes(UTF_8));
    }
}

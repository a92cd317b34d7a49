package dev.keyloom.exchange.workbench;

import static dev.keyloom.model.Examples.json;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keyloom.exchange.report.Note;
import dev.keyloom.exchange.report.Report;
import dev.keyloom.model.Model;
import dev.keyloom.model.Table;
import dev.keyloom.model.file.JsonFile;
import dev.keyloom.run.Sample;
import java.util.List;

/** A Workbench file that has been read, with its report. */
record Imported(Model model, List<String> notes) {
    static final String PK_AND_SK = """
        'KeyAttributes': {'PartitionKey': {'AttributeName': 'PK', 'AttributeType': 'S'},
                          'SortKey': {'AttributeName': 'SK', 'AttributeType': 'S'}}""";

    static final String INDEX_ON_G = """
        'GlobalSecondaryIndexes': [{'IndexName': 'GSI1', 'Projection': {'ProjectionType': 'ALL'},
          'KeyAttributes': {'PartitionKey': {'AttributeName': 'G', 'AttributeType': 'S'}}}]""";

    static Imported from(byte[] content) {
        var report = new Report();
        Model model = WorkbenchImport.read(JsonFile.parse("w.json", content).root(), report);
        return new Imported(model, report.notes().stream().map(Note::line).toList());
    }

    static Imported file(String singleQuoted) {
        return from(json(singleQuoted).getBytes(UTF_8));
    }

    /** A file with one table, App, that has these members. */
    static Imported app(String... members) {
        return file("{'ModelName': 'M', 'DataModel': [{'TableName': 'App', " + String.join(", ", members) + "}]}");
    }

    /** With its entities' items among its own, as it stores them. */
    Table onlyTable() {
        return Sample.of(model).tables().getFirst().table();
    }
}

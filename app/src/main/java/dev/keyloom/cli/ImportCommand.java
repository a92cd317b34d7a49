package dev.keyloom.cli;

import dev.keyloom.exchange.ExportFormat;
import dev.keyloom.exchange.Models;
import dev.keyloom.exchange.Opened;
import dev.keyloom.model.file.Disk;
import dev.keyloom.model.file.ModelWriter;
import dev.keyloom.run.Sample;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "import",
        description = "Converts a NoSQL Workbench file to a model. The import report goes to stderr.",
        footer = "  keyloom import AnOnlineShop.json -o shop.keyloom.json")
final class ImportCommand extends Subcommand {
    @Parameters(paramLabel = "FILE", description = "The file to convert. Its kind is recognised from its content.")
    private String file = "";

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "MODEL",
            description = "The model file to write.")
    private Path output = Path.of("");

    @Option(names = "--json", description = "Print the summary as one JSON value.")
    private boolean json;

    @Override
    int execute() {
        Opened opened = Models.open(file);
        ExportFormat.KEYLOOM.requireOriginalSpared(opened.origin(), output);
        byte[] content = ModelWriter.write(opened.model());
        // The file may be a model that has been edited since it was last imported.
        Disk.backUp(output, content).ifPresent(copy -> err().println("What " + output + " held before is in " + copy));
        Disk.write(output, content);
        report(opened.report());
        Summary.print(Sample.of(opened.model()), json, out());
        return 0;
    }
}

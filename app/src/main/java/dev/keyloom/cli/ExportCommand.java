package dev.keyloom.cli;

import dev.keyloom.exchange.ExportFormat;
import dev.keyloom.exchange.Models;
import dev.keyloom.exchange.Opened;
import dev.keyloom.exchange.data.DataFormat;
import dev.keyloom.exchange.data.Destination;
import dev.keyloom.exchange.report.Note;
import dev.keyloom.model.file.Disk;
import dev.keyloom.model.file.FileException;
import dev.keyloom.model.file.Json;
import dev.keyloom.run.Sample;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "export",
        description =
                "Writes a model, or its items, in another format. What the format cannot hold is listed on stderr.",
        footer = "  keyloom export sample:shop --format workbench -o shop.json")
final class ExportCommand extends Subcommand {
    @Parameters(paramLabel = "MODEL", description = Keyloom.MODEL_HELP)
    private String model = "";

    @Option(
            names = "--format",
            required = true,
            paramLabel = "FORMAT",
            description = "keyloom, workbench or markdown; for the items, csv or jsonl.")
    private String format = "";

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "PATH",
            description = "The file to write. The items of several tables go into a folder, a file for each.")
    private Path output = Path.of("");

    @Option(names = "--json", description = "Print the file's path and the notes as one JSON value.")
    private boolean json;

    @Mixin
    private DestinationOption destination = new DestinationOption();

    @Mixin
    private SandboxOption sandbox = new SandboxOption();

    @Override
    int execute() {
        List<Enum<?>> formats = Stream.<Enum<?>>concat(Stream.of(ExportFormat.values()), Stream.of(DataFormat.values()))
                .toList();
        Enum<?> chosen = formats.stream()
                .filter(each -> each.name().equalsIgnoreCase(format))
                .findFirst()
                .orElseThrow(() -> badUsage("there is no format '" + format + "'; there are "
                        + formats.toString().toLowerCase(Locale.ROOT)));
        Opened opened = Models.open(model);
        var notes = new ArrayList<>(opened.report());
        if (chosen instanceof DataFormat items) {
            ExportFormat.MARKDOWN.requireOriginalSpared(opened.origin(), output);
            on(Sample.of(opened.model()), sandbox, data -> write(items, data));
        } else {
            notes.addAll(((ExportFormat) chosen).write(opened.model(), opened.origin(), output, clock()));
        }
        report(notes);
        if (json) {
            ObjectNode root = Json.MAPPER.createObjectNode().put("path", output.toString());
            notes.stream().map(Note::line).forEach(root.putArray("notes")::add);
            out().print(Json.indented(root));
        }
        return 0;
    }

    private int write(DataFormat items, Sample data) {
        if (sandbox.file().filter(file -> Disk.isSameFile(file, output)).isPresent()) {
            throw new FileException(output.toString(), "is the sandbox itself. Choose another name");
        }
        destination.in(data.model()).ifPresentOrElse(one -> items.write(data, one, output), () -> {
            Disk.makeFolder(output);
            data.model().tables().stream()
                    .map(table -> Destination.of(data.model(), table.name(), false))
                    .forEach(from -> items.write(data, from, output.resolve(items.fileNameFor(from))));
        });
        return 0;
    }
}

package dev.keyloom.cli;

import dev.keyloom.exchange.ExportFormat;
import dev.keyloom.exchange.Models;
import dev.keyloom.exchange.Opened;
import dev.keyloom.exchange.report.Note;
import dev.keyloom.model.file.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "export",
        description = "Writes a model in another format. What the format cannot hold is listed on stderr.",
        footer = "  keyloom export sample:shop --format workbench -o shop.json")
final class ExportCommand extends Subcommand {
    @Parameters(paramLabel = "MODEL", description = Keyloom.MODEL_HELP)
    private String model = "";

    @Option(
            names = "--format",
            required = true,
            paramLabel = "FORMAT",
            converter = Formats.class,
            description = "keyloom, workbench or markdown.")
    private ExportFormat format = ExportFormat.KEYLOOM;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "PATH",
            description = "The file to write.")
    private Path output = Path.of("");

    @Option(names = "--json", description = "Print the file's path and the notes as one JSON value.")
    private boolean json;

    @Override
    int execute() {
        Opened opened = Models.open(model);
        List<Note> notes = Stream.concat(
                        opened.report().stream(),
                        format.write(opened.model(), opened.origin(), output, clock()).stream())
                .toList();
        report(notes);
        if (json) {
            ObjectNode root = Json.MAPPER.createObjectNode().put("path", output.toString());
            notes.stream().map(Note::line).forEach(root.putArray("notes")::add);
            out().print(Json.indented(root));
        }
        return 0;
    }

    static final class Formats implements CommandLine.ITypeConverter<ExportFormat> {
        @Override
        public ExportFormat convert(String name) {
            List<ExportFormat> formats = List.of(ExportFormat.values());
            return formats.stream()
                    .filter(format -> format.name().equalsIgnoreCase(name))
                    .findFirst()
                    .orElseThrow(() -> new CommandLine.TypeConversionException("there is no format '" + name
                            + "'; there are " + formats.toString().toLowerCase(Locale.ROOT)));
        }
    }
}

package dev.keyloom.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "info",
        description = "Summarises a model: its tables, indexes, entities and patterns.",
        footer = "  keyloom info sample:shop --json")
final class InfoCommand extends Subcommand {
    @Parameters(paramLabel = "MODEL", description = Keyloom.MODEL_HELP)
    private String model = "";

    @Option(names = "--json", description = "Print one JSON value.")
    private boolean json;

    @Override
    int execute() {
        Summary.print(load(model), json, out());
        return 0;
    }
}

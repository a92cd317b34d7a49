package dev.keyloom.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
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

    @Mixin
    private SandboxOption sandbox = new SandboxOption();

    @Override
    int execute() {
        return on(model, sandbox, sample -> {
            Summary.print(sample, json, out());
            return 0;
        });
    }
}

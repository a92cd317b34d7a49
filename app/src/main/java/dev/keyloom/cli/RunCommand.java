package dev.keyloom.cli;

import dev.keyloom.model.Model;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.model.file.FileException;
import dev.keyloom.model.pattern.AccessPattern;
import dev.keyloom.run.Sample;
import dev.keyloom.run.pattern.Handlers;
import dev.keyloom.run.pattern.PatternRun;
import dev.keyloom.run.pattern.Program;
import dev.keyloom.run.pattern.ProgramText;
import dev.keyloom.run.pattern.Scratch;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "run",
        description = "Runs one access pattern on a copy of the sample. The model file is left alone.",
        footer = "  keyloom run sample:instagram \"List photos\" --param username=ana")
final class RunCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "MODEL", description = Keyloom.MODEL_HELP)
    private String model = "";

    @Parameters(index = "1", paramLabel = "PATTERN", description = "The pattern's name.")
    private String pattern = "";

    @Option(
            names = "--param",
            paramLabel = "NAME=VALUE",
            description = "A parameter. Its value takes the type of its attribute.")
    private Map<String, String> parameters = new LinkedHashMap<>();

    @Option(names = "--after", paramLabel = "KEY", description = "Go on from the continuation key of an earlier page.")
    private @Nullable String after;

    @Option(names = "--json", description = "Print one JSON value.")
    private boolean json;

    @Mixin
    private SandboxOption sandbox = new SandboxOption();

    @Mixin
    private RemoteOption remote = new RemoteOption();

    @Override
    boolean buildsKeys() {
        return true;
    }

    @Override
    int execute() {
        return on(model, sandbox, remote, this::run);
    }

    private int run(Sample sample) {
        RunReport report;
        try {
            Program program = Program.of(find(sample.model()), sample.mappings());
            var scratch = new Scratch(sample);
            PatternRun made = scratch.run(
                    program, arguments(program), Optional.ofNullable(after).map(RunReport::continuationIn));
            report = new RunReport(
                    program,
                    made,
                    sample,
                    sample.isLive() ? List.of() : Handlers.of(sample).settle(made.written(), scratch));
        } catch (DesignException fault) {
            throw new FileException(model, fault.getMessage());
        }
        PatternRun run = report.run();
        if (json) {
            out().print(report.json());
        } else {
            report.print(out());
        }
        run.failure()
                .ifPresent(failure -> err().println(Terminal.printable(
                        "keyloom: %s: %s: %s: %s".formatted(model, pattern, failure.kind(), failure.message()))));
        return run.failure()
                .map(failure -> failure.isAnswer() ? Keyloom.ANSWER_IS_NO : Keyloom.BAD_INPUT)
                .orElse(0);
    }

    private AccessPattern find(Model loaded) {
        List<String> names = loaded.patterns().stream().map(AccessPattern::name).toList();
        return loaded.pattern(pattern)
                .or(() -> loaded.patterns().stream()
                        .filter(each -> each.name().equalsIgnoreCase(pattern))
                        .findFirst())
                .orElseThrow(() -> new DesignException("there is no pattern \"%s\"; the model has %s"
                        .formatted(pattern, names.isEmpty() ? "none" : String.join(", ", names))));
    }

    private Item arguments(Program program) {
        var values = new LinkedHashMap<String, Value>();
        if (program.canRun()) {
            parameters.forEach((name, text) -> values.put(
                    name,
                    program.parameter(name)
                            .orElseThrow(() -> new DesignException("%s has no parameter %s; it takes %s"
                                    .formatted(
                                            program.name(),
                                            name,
                                            program.parameters().isEmpty() ? "none" : ProgramText.parameters(program))))
                            .read(text)));
        }
        return Item.of(values);
    }
}

package dev.keyloom.cli;

import dev.keyloom.exchange.Models;
import dev.keyloom.exchange.Opened;
import dev.keyloom.exchange.report.Note;
import dev.keyloom.exchange.report.Report;
import dev.keyloom.model.Key;
import dev.keyloom.model.Model;
import dev.keyloom.model.Problem;
import dev.keyloom.model.Wording;
import dev.keyloom.run.Sample;
import dev.keyloom.run.Sandbox;
import java.io.PrintWriter;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.ToIntFunction;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** What every command has: its streams, and one way to open a model and to print a report. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields before it calls the command.
abstract class Subcommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @ParentCommand
    private Keyloom keyloom;

    /** Does the work, and gives the exit status. */
    abstract int execute();

    @Override
    public Integer call() {
        return execute();
    }

    PrintWriter out() {
        return spec.commandLine().getOut();
    }

    PrintWriter err() {
        return spec.commandLine().getErr();
    }

    Clock clock() {
        return keyloom.clock();
    }

    /** Reports go to stderr, so that stdout stays one result. */
    void report(List<Note> notes) {
        notes.forEach(note -> err().println(Terminal.printable(note.line())));
    }

    /** Reads a model, and says so if importing it has notes. */
    Model open(String reference) {
        Opened opened = Models.open(reference);
        if (!opened.report().isEmpty()) {
            err().printf(
                            "%s: the import has %s; 'keyloom import' lists them%n",
                            reference, Wording.count(opened.report().size(), "note"));
        }
        return opened.model();
    }

    CommandLine.ParameterException badUsage(String reason) {
        return new CommandLine.ParameterException(spec.commandLine(), reason);
    }

    /** Works on a model's sample, or on the sandbox that was asked for in its place. */
    int on(String reference, SandboxOption option, ToIntFunction<Sample> work) {
        Sample sample = load(reference);
        if (option.file().isEmpty()) {
            return work.applyAsInt(sample);
        }
        try (Sandbox sandbox = Sandbox.open(option.file().get(), clock())) {
            prepare(sandbox, sample);
            return work.applyAsInt(sandbox.seenBy(sample.model()));
        }
    }

    /** Fills a new sandbox, and never an old one. */
    void prepare(Sandbox sandbox, Sample sample) {
        if (sandbox.isNew()) {
            sandbox.rebuild(sample);
        } else if (sandbox.builtFrom()
                .filter(built -> !Sandbox.keyAlike(built, sample.model()))
                .isPresent()) {
            err().println(
                            "keyloom: the sandbox was built with other keys than the model's, and is used as it is. Delete it to start again from the sample");
        }
    }

    /** Loads a model for reading, and says so if the result will not cover all that the file holds. */
    Sample load(String reference) {
        Sample sample = Sample.of(open(reference));
        var report = new Report();
        for (Problem problem : sample.problems()) {
            Key key =
                    sample.model().table(problem.source().table()).orElseThrow().key();
            report.about(problem.source().label())
                    .add(
                            Note.Kind.NOT_LOADED,
                            problem.reason(),
                            Optional.ofNullable(problem.item()).stream()
                                    .map(item -> Wording.keyOf(item, key))
                                    .toArray(String[]::new));
        }
        report(report.notes());
        return sample;
    }
}

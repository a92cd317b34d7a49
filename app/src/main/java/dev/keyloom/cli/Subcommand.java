package dev.keyloom.cli;

import dev.keyloom.exchange.Models;
import dev.keyloom.exchange.Opened;
import dev.keyloom.exchange.report.Note;
import dev.keyloom.exchange.report.Report;
import dev.keyloom.model.Key;
import dev.keyloom.model.Problem;
import dev.keyloom.model.Wording;
import dev.keyloom.run.Sample;
import java.io.PrintWriter;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** What every command has: its streams, and one way to open a model and to print a report. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields before it calls run.
abstract class Subcommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @ParentCommand
    private Keyloom keyloom;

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

    /** Loads a model for reading, and says so if the result will not cover all that the file holds. */
    Sample load(String reference) {
        Opened opened = Models.open(reference);
        Sample sample = Sample.of(opened.model());
        if (!opened.report().isEmpty()) {
            err().printf(
                            "%s: the import has %s; 'keyloom import' lists them%n",
                            reference, Wording.count(opened.report().size(), "note"));
        }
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

package dev.keyloom.cli;

import dev.keyloom.connect.Connection;
import dev.keyloom.exchange.Models;
import dev.keyloom.exchange.Opened;
import dev.keyloom.exchange.report.Note;
import dev.keyloom.exchange.report.Report;
import dev.keyloom.migrate.Migrator;
import dev.keyloom.model.Key;
import dev.keyloom.model.Model;
import dev.keyloom.model.Problem;
import dev.keyloom.model.Wording;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.model.file.Disk;
import dev.keyloom.model.file.ModelWriter;
import dev.keyloom.run.Sample;
import dev.keyloom.run.Sandbox;
import dev.keyloom.run.feed.Processor;
import java.io.Console;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ToIntFunction;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** What every command has: its streams, and one way to open a model and to print a report. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields before it calls the command.
abstract class Subcommand implements Callable<Integer> {
    private static final int MILLIS_BETWEEN_PROGRESS = 200;

    private long lastProgress;

    @Spec
    private CommandSpec spec;

    @ParentCommand
    private Keyloom keyloom;

    /** Does the work, and gives the exit status. */
    abstract int execute();

    /** Whether it makes keys from the model's templates, which a sandbox's items must then follow. */
    boolean buildsKeys() {
        return false;
    }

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

    InstantSource clock() {
        return host().clock();
    }

    Host host() {
        return keyloom.host();
    }

    /** Reports go to stderr, so that stdout stays one result. */
    void report(List<Note> notes) {
        notes.forEach(note -> err().println(Terminal.printable(note.line())));
    }

    /** Reads a model, and says so if importing it has notes. */
    Model open(String reference) {
        return opened(reference).model();
    }

    Opened opened(String reference) {
        Opened opened = Models.open(reference);
        if (!opened.report().isEmpty()) {
            err().printf(
                            "%s: the import has %s; 'keyloom import' lists them%n",
                            reference, Wording.count(opened.report().size(), "note"));
        }
        return opened;
    }

    CommandLine.ParameterException badUsage(String reason) {
        return new CommandLine.ParameterException(spec.commandLine(), reason);
    }

    /** The same, or on the service that was asked for. */
    int on(String reference, SandboxOption option, RemoteOption remote, ToIntFunction<Sample> work) {
        if (!remote.isGiven()) {
            return on(reference, option, work);
        }
        if (option.file().isPresent()) {
            throw badUsage("give a sandbox or a service, not both");
        }
        Model design = open(reference);
        try (Connection connection = remote.to(design, clock())) {
            connection.meet(design);
            return work.applyAsInt(connection.seenBy(design, remote.allowsScans()));
        }
    }

    /** Works on a model's sample, or on the sandbox that was asked for in its place. */
    int on(String reference, SandboxOption option, ToIntFunction<Sample> work) {
        return on(load(reference), option, work);
    }

    /** In a sandbox, the feed then catches up with what was written. */
    int on(Sample sample, SandboxOption option, ToIntFunction<Sample> work) {
        if (option.file().isEmpty()) {
            return work.applyAsInt(sample);
        }
        try (Sandbox sandbox =
                Sandbox.open(sample.model().target(), option.file().get(), clock())) {
            prepare(sandbox, sample);
            Sample live = sandbox.seenBy(sample.model());
            var feed = new Processor(live);
            long revision = sandbox.revision();
            int status = work.applyAsInt(live);
            if (sandbox.revision() != revision && !option.pausesFeed()) {
                drain(feed);
            }
            return status;
        }
    }

    void drain(Processor feed) {
        var requests = new AtomicLong();
        var written = new AtomicLong();
        feed.drain(work -> {
            written.addAndGet(work.written().size());
            showProgress("The feed has sent " + Wording.count(requests.addAndGet(work.requests()), "request"));
        });
        showProgress("");
        if (requests.get() > 0) {
            err().printf(
                            "The feed sent %s, and changed %s%n",
                            Wording.count(requests.get(), "request"), Wording.count(written.get(), "item"));
        }
    }

    /** On a terminal, one line that the next one replaces. */
    void showProgress(String text) {
        if (System.console() instanceof Console console
                && console.isTerminal()
                && (text.isEmpty() || clock().millis() - lastProgress > MILLIS_BETWEEN_PROGRESS)) {
            lastProgress = clock().millis();
            err().printf("\r%-50s\r", text).flush();
        }
    }

    /** The file may be a model that has been edited since it was last written, so what it held is kept beside it. */
    void save(Model model, Path file) {
        byte[] content = ModelWriter.write(model);
        Disk.backUp(file, content).ifPresent(copy -> err().println("What " + file + " held before is in " + copy));
        Disk.write(file, content);
    }

    /** Fills a new sandbox, and never an old one. */
    void prepare(Sandbox sandbox, Sample sample) {
        if (sandbox.isNew()) {
            sandbox.rebuild(sample);
            return;
        }
        if (buildsKeys() && !sandbox.keysItemsAs(sample.model())) {
            throw new DesignException(
                    "The sandbox was built with other key templates than the model's, so its items would not be found. Bring it up to date with 'keyloom migrate', or delete it");
        }
        var migrator = new Migrator(sandbox);
        migrator.followShards(sample.model());
        if (sandbox.isOutdatedFor(sample.model()) || migrator.isDue(sample.model())) {
            err().println(
                            "keyloom: the sandbox was built with other keys than the model's, and is used as it is. 'keyloom migrate' brings it up to date");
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

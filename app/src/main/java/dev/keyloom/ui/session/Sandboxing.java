package dev.keyloom.ui.session;

import static java.util.Objects.requireNonNull;

import dev.keyloom.migrate.Migrator;
import dev.keyloom.migrate.Progress;
import dev.keyloom.model.Model;
import dev.keyloom.model.Wording;
import dev.keyloom.model.file.FileException;
import dev.keyloom.run.Sample;
import dev.keyloom.run.Sandbox;
import dev.keyloom.store.storage.StorageException;
import dev.keyloom.workspace.SandboxFolder;
import dev.keyloom.workspace.Threads;
import java.io.IOException;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import org.jspecify.annotations.Nullable;

/** The switch between the sample and the model's sandbox. All work on the file goes through the disk queue, in order. */
public final class Sandboxing {

    private static final String UNUSABLE = "The sandbox cannot be used";

    private record Open(Path file, Sandbox sandbox) {}

    /** The sandbox at one revision, and what has become of the item that was selected. */
    private record Sight(
            Sample sample,
            long revision,
            Model design,
            boolean outdated,
            Optional<Model> builtFrom,
            Address selected,
            Optional<Address> successor) {}

    private final Session session;
    private final SandboxFolder folder;
    private final ReadOnlyBooleanWrapper chosen = new ReadOnlyBooleanWrapper();
    private final ReadOnlyBooleanWrapper outdated = new ReadOnlyBooleanWrapper();

    private final ReadOnlyStringWrapper work = new ReadOnlyStringWrapper("");
    private final ReadOnlyObjectWrapper<Optional<Sample>> latest = new ReadOnlyObjectWrapper<>(Optional.empty());
    private SandboxFolder.Owner owner;
    private @Nullable Sight sight;
    private boolean showing;
    private int waiting;

    /** Only the disk thread sets it. */
    private volatile @Nullable Open open;

    Sandboxing(Session session, SandboxFolder folder) {
        this.session = session;
        this.folder = folder;
        this.owner = SandboxFolder.Owner.of(
                session.model(), session.workspace().file().origin());
        session.revision().subscribe((_, _) -> followOwner());
    }

    /** Whether the switch is on Sandbox, which may still be opening. */
    public ReadOnlyBooleanProperty chosen() {
        return chosen.getReadOnlyProperty();
    }

    /** Whether its tables or items lack anything of the design. */
    public ReadOnlyBooleanProperty outdated() {
        return outdated.getReadOnlyProperty();
    }

    /** The design that its items follow, once it is open. */
    public Optional<Model> builtFrom() {
        return Optional.ofNullable(sight).flatMap(Sight::builtFrom);
    }

    public void migrate(Model design, Progress progress, Runnable ended) {
        var report = new AtomicReference<Optional<String>>(Optional.empty());
        use(
                "Migrating",
                sandbox -> report.set(unlessCancelled(() -> {
                    var migrator = new Migrator(sandbox);
                    return "Migrated the sandbox: "
                            + Wording.count(
                                    migrator.carryOut(migrator.planFor(design).orElseThrow(), progress), "item")
                            + " written";
                })),
                () -> {
                    ended.run();
                    session.wroteToSandbox();
                    session.tell(requireNonNull(report.get())
                            .orElse("Cancelled, and nothing is lost. Migrate again to go on"));
                },
                () -> {
                    ended.run();
                    look("");
                });
    }

    /** Says whether the model has a sandbox yet, without making one. */
    public void whetherMade(Consumer<Boolean> answer) {
        SandboxFolder.Owner whose = owner;
        session.threads().onDisk(() -> folder.hasOneFor(whose), answer, Threads::unexpected);
    }

    /** What it is busy with, or nothing. */
    public ReadOnlyStringProperty work() {
        return work.getReadOnlyProperty();
    }

    public void choose(boolean sandbox) {
        if (sandbox == chosen.get() || (sandbox && !session.attempt(session.scratching()::requireNone))) {
            return;
        }
        chosen.set(sandbox);
        if (sandbox) {
            look("Opening the sandbox");
        } else {
            showing = false;
            session.dataChanged(true);
        }
    }

    /** Looks whether a client or the design has changed anything. Call it several times a second. */
    public void poll() {
        if (waiting == 0
                && sight instanceof Sight last
                && open instanceof Open opened
                && (opened.sandbox().revision() != last.revision()
                        || !last.design().equals(session.model()))) {
            look("");
        }
    }

    public void askToRebuild() {
        long items = view().map(Sample::itemCount).orElse(0L);
        session.ask(new Question(
                "Rebuild the sandbox?",
                "Its %s will be deleted, and it starts again from the model's tables and sample. This cannot be undone."
                        .formatted(Wording.count(items, "item")),
                "Rebuild",
                () -> session.workspace().whenLoaded(() -> {
                    Sample sample = session.workspace().sample();
                    use(
                            "Rebuilding the sandbox",
                            sandbox -> sandbox.rebuild(sample),
                            () -> session.tell("Rebuilt the sandbox"));
                })));
    }

    /** Gives it other items and turns to it. The filling says what it has done, or is cancelled and changes nothing. */
    public void fill(String doing, Function<Sandbox, String> filling, Runnable ended) {
        var report = new AtomicReference<Optional<String>>(Optional.empty());
        if (!session.attempt(session.scratching()::requireNone)) {
            ended.run();
            return;
        }
        chosen.set(true);
        use(
                doing,
                sandbox -> report.set(unlessCancelled(() -> filling.apply(sandbox))),
                () -> {
                    Optional<String> done = requireNonNull(report.get());
                    ended.run();
                    if (done.isPresent()) {
                        session.navigation().view().set(View.PARTITIONS);
                        session.wroteToSandbox();
                    }
                    session.tell(done.orElse("Cancelled. The sandbox is as it was"));
                },
                () -> {
                    ended.run();
                    look("");
                });
    }

    /** Closes the file, after any work that is waiting. */
    public void close() {
        chosen.set(false);
        sight = null;
        latest.set(Optional.empty());
        session.threads()
                .onDisk(
                        () -> {
                            if (open instanceof Open(var _, var sandbox)) {
                                open = null;
                                sandbox.close();
                            }
                        },
                        Threads::unexpected);
    }

    /** Opens the sandbox if need be, works on it, and shows what it then holds. */
    void use(String doing, Consumer<Sandbox> task, Runnable done) {
        use(doing, task, done, () -> look(""));
    }

    private void look(String doing) {
        use(doing, _ -> {}, () -> {}, this::giveUp);
    }

    private void use(String doing, Consumer<Sandbox> task, Runnable done, Runnable afterFailure) {
        Sample sample = session.workspace().sample();
        Model design = session.model();
        SandboxFolder.Owner whose = owner;
        Address selected = session.navigation().selection().get();
        waiting++;
        work.set(doing.isEmpty() ? work.get() : doing);
        session.threads()
                .onDisk(
                        () -> {
                            Sandbox sandbox = opened(whose, () -> sample.updatedTo(design));
                            new Migrator(sandbox).followShards(design);
                            task.accept(sandbox);
                            return sightOf(sandbox, design, selected);
                        },
                        seen -> {
                            ended();
                            show(seen);
                            done.run();
                        },
                        failure -> {
                            ended();
                            failed(failure, afterFailure);
                        });
    }

    /** What it held when it was last looked at, whichever data the views show. */
    ReadOnlyObjectProperty<Optional<Sample>> latest() {
        return latest.getReadOnlyProperty();
    }

    /** What every view shows in place of the sample. */
    Optional<Sample> view() {
        return latest.get().filter(_ -> showing);
    }

    /** The file stays as it is, whatever the answer. */
    void unusable(RuntimeException failure) {
        giveUp();
        session.ask(
                switch (failure) {
                    case StorageException storage
                    when storage.isInUse() ->
                        tryingAgain(
                                "The sandbox is in use",
                                "Another window or program has this model's sandbox open. Close that one first.");
                    case StorageException storage
                    when storage.isOfDisk() ->
                        tryingAgain(UNUSABLE, failure.getMessage() + ". It holds all that it held before.");
                    case FileException _
                    when failure.getCause() instanceof IOException -> tryingAgain(UNUSABLE, failure.getMessage() + ".");
                    default ->
                        new Question(
                                UNUSABLE,
                                failure.getMessage()
                                        + ". A new sandbox would start from the sample, and leave that file as it is.",
                                "Start a new sandbox",
                                this::startAnew);
                });
    }

    private Question tryingAgain(String title, String reason) {
        return new Question(title, reason, "Try again", () -> choose(true));
    }

    private void startAnew() {
        SandboxFolder.Owner whose = owner;
        session.threads()
                .onDisk(
                        () -> {
                            folder.disown(folder.fileFor(whose));
                            return whose;
                        },
                        _ -> choose(true),
                        this::unusable);
    }

    /** An open sandbox goes along when its model is saved under another name, but not to another target. */
    private void followOwner() {
        var now = SandboxFolder.Owner.of(
                session.model(), session.workspace().file().origin());
        SandboxFolder.Owner before = owner;
        owner = now;
        if (!now.target().equals(before.target())) {
            giveUp();
        } else if (!now.equals(before)) {
            session.threads()
                    .onDisk(
                            () -> Optional.ofNullable(open).ifPresent(opened -> folder.assign(opened.file(), now)),
                            this::unusable);
        }
    }

    private void giveUp() {
        session.serving().stop();
        choose(false);
        close();
    }

    private Sandbox opened(SandboxFolder.Owner whose, Supplier<Sample> sample) {
        if (open instanceof Open already) {
            return already.sandbox();
        }
        Path file = folder.fileFor(whose);
        Sample start = sample.get();
        var sandbox = Sandbox.open(start.model().target(), file, InstantSource.system());
        open = new Open(file, sandbox);
        if (sandbox.isNew()) {
            sandbox.rebuild(start);
        }
        return sandbox;
    }

    private static Optional<String> unlessCancelled(Supplier<String> work) {
        try {
            return Optional.of(work.get());
        } catch (CancellationException _) {
            return Optional.empty();
        }
    }

    private static Sight sightOf(Sandbox sandbox, Model design, Address selected) {
        long revision = sandbox.revision();
        Sample sample = sandbox.seenBy(design);
        Optional<Address> successor = selected instanceof Address.OfItem(var table, var item)
                ? sample.successorOf(table, item).map(now -> new Address.OfItem(table, now))
                : Optional.of(selected);
        return new Sight(
                sample,
                revision,
                design,
                sandbox.isOutdatedFor(design) || new Migrator(sandbox).isDue(design),
                sandbox.builtFrom(),
                selected,
                successor);
    }

    private void show(Sight seen) {
        if (open == null) {
            return;
        }
        boolean switched = !showing;
        sight = seen;
        showing = chosen.get();
        outdated.set(seen.outdated());
        latest.set(Optional.of(seen.sample()));
        if (showing) {
            session.dataChanged(switched);
            if (!switched
                    && seen.selected().equals(session.navigation().selection().get())
                    && !seen.successor().equals(Optional.of(seen.selected()))) {
                session.navigation().select(seen.successor().orElseGet(session.navigation()::shownAddress));
            }
        }
    }

    private void ended() {
        if (--waiting == 0) {
            work.set("");
        }
    }

    private void failed(RuntimeException failure, Runnable afterwards) {
        if (failure instanceof StorageException || failure instanceof FileException) {
            unusable(failure);
            return;
        }
        afterwards.run();
        session.attempt(() -> {
            throw failure;
        });
    }
}

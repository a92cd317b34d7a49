package dev.keyloom.ui.session;

import dev.keyloom.model.Model;
import dev.keyloom.model.Wording;
import dev.keyloom.model.file.FileException;
import dev.keyloom.run.Sample;
import dev.keyloom.run.Sandbox;
import dev.keyloom.store.storage.StorageException;
import dev.keyloom.workspace.SandboxFolder;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import org.jspecify.annotations.Nullable;

/** The switch between the sample and the model's sandbox. All work on the file goes through the disk queue, in order. */
public final class Sandboxing {
    /** An open sandbox. */
    private record Open(Path file, Sandbox sandbox) {}

    /** The sandbox at one revision, and what has become of the item that was selected. */
    private record Sight(
            Sample sample,
            long revision,
            Model design,
            boolean outdated,
            Address selected,
            Optional<Address> successor) {}

    private final Session session;
    private final SandboxFolder folder;
    private final ReadOnlyBooleanWrapper chosen = new ReadOnlyBooleanWrapper();
    private final ReadOnlyBooleanWrapper outdated = new ReadOnlyBooleanWrapper();
    private final ReadOnlyStringWrapper work = new ReadOnlyStringWrapper("");
    private @Nullable Sight sight;
    private int waiting;

    /** Only the disk thread sets it. */
    private volatile @Nullable Open open;

    Sandboxing(Session session, SandboxFolder folder) {
        this.session = session;
        this.folder = folder;
    }

    /** Whether the switch is on Sandbox, which may still be opening. */
    public ReadOnlyBooleanProperty chosen() {
        return chosen.getReadOnlyProperty();
    }

    /** Whether the design's keys are no longer those that it was built with. */
    public ReadOnlyBooleanProperty outdated() {
        return outdated.getReadOnlyProperty();
    }

    /** What it is busy with, or nothing. */
    public ReadOnlyStringProperty work() {
        return work.getReadOnlyProperty();
    }

    public void choose(boolean sandbox) {
        if (sandbox == chosen.get() || (sandbox && !session.attempt(session::requireNoScratch))) {
            return;
        }
        chosen.set(sandbox);
        if (sandbox) {
            use("Opening the sandbox", _ -> {}, () -> {});
        } else {
            sight = null;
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
            use("", _ -> {}, () -> {});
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

    /** Closes the file, after any work that is waiting. */
    public void close() {
        String name = session.model().name();
        Optional<Path> modelFile = session.workspace().origin().path();
        chosen.set(false);
        session.threads()
                .onDisk(
                        () -> {
                            if (open instanceof Open(var file, var sandbox)) {
                                open = null;
                                sandbox.close();
                                folder.assign(file, name, modelFile);
                            }
                        },
                        _ -> {});
    }

    /** What every view shows in place of the sample. */
    Optional<Sample> view() {
        return Optional.ofNullable(sight).map(Sight::sample);
    }

    /** Opens the sandbox if need be, works on it, and shows what it then holds. */
    void use(String doing, Consumer<Sandbox> task, Runnable done) {
        Sample sample = session.workspace().sample();
        Model design = session.model();
        Optional<Path> modelFile = session.workspace().origin().path();
        Address selected = session.selection().get();
        waiting++;
        work.set(doing.isEmpty() ? work.get() : doing);
        session.threads()
                .onDisk(
                        () -> {
                            Sandbox sandbox = opened(sample, modelFile);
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
                            failed(failure);
                        });
    }

    private Sandbox opened(Sample sample, Optional<Path> modelFile) {
        if (open instanceof Open already) {
            return already.sandbox();
        }
        Path file = folder.fileFor(sample.model().name(), modelFile);
        var sandbox = Sandbox.open(file, InstantSource.system());
        open = new Open(file, sandbox);
        if (sandbox.isNew()) {
            sandbox.rebuild(sample);
        }
        return sandbox;
    }

    private static Sight sightOf(Sandbox sandbox, Model design, Address selected) {
        long revision = sandbox.revision();
        Sample sample = sandbox.seenBy(design);
        Optional<Address> successor = selected instanceof Address.OfItem(var table, var item)
                ? sample.successorOf(table, item).map(now -> new Address.OfItem(table, now))
                : Optional.of(selected);
        boolean outdated = sandbox.builtFrom()
                .filter(built -> !Sandbox.keyAlike(built, design))
                .isPresent();
        return new Sight(sample, revision, design, outdated, selected, successor);
    }

    private void show(Sight seen) {
        if (!chosen.get()) {
            return;
        }
        boolean switched = sight == null;
        sight = seen;
        outdated.set(seen.outdated());
        session.dataChanged(switched);
        if (!switched
                && seen.selected().equals(session.selection().get())
                && !seen.successor().equals(Optional.of(seen.selected()))) {
            session.select(seen.successor().orElseGet(session::shownAddress));
        }
    }

    private void ended() {
        if (--waiting == 0) {
            work.set("");
        }
    }

    private void failed(RuntimeException failure) {
        if (failure instanceof StorageException || failure instanceof FileException) {
            unusable(failure);
        } else {
            session.attempt(() -> {
                throw failure;
            });
            use("", _ -> {}, () -> {});
        }
    }

    /** The file stays as it is, whatever the answer. */
    void unusable(RuntimeException failure) {
        session.serving().stop();
        choose(false);
        close();
        String name = session.model().name();
        Optional<Path> modelFile = session.workspace().origin().path();
        session.ask(new Question(
                "The sandbox cannot be used",
                failure.getMessage() + ". A new sandbox would start from the sample, and leave that file as it is.",
                "Start a new sandbox",
                () -> session.threads()
                        .onDisk(
                                () -> {
                                    folder.disown(folder.fileFor(name, modelFile));
                                    return name;
                                },
                                _ -> choose(true),
                                this::unusable)));
    }
}

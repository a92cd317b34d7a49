package dev.keyloom.ui.shell;

import dev.keyloom.exchange.BundledSample;
import dev.keyloom.exchange.ExportFormat;
import dev.keyloom.exchange.Models;
import dev.keyloom.exchange.Opened;
import dev.keyloom.exchange.Origin;
import dev.keyloom.model.Model;
import dev.keyloom.model.Target;
import dev.keyloom.model.file.FileException;
import dev.keyloom.ui.guide.Tutorial;
import dev.keyloom.ui.kit.Busy;
import dev.keyloom.ui.kit.Overlay;
import dev.keyloom.ui.kit.Overlay.Choice;
import dev.keyloom.ui.kit.Ui;
import dev.keyloom.ui.session.ItemActions;
import dev.keyloom.ui.session.Scaling;
import dev.keyloom.ui.session.Session;
import dev.keyloom.workspace.ChangedOnDiskException;
import dev.keyloom.workspace.Latest;
import dev.keyloom.workspace.Recovery;
import dev.keyloom.workspace.Threads;
import dev.keyloom.workspace.Workspace;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.FormatStyle;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.scene.Node;

/** Opening, saving and closing from one window, with the questions that keep work from being lost. */
final class FileActions {

    private static final DateTimeFormatter WHEN =
            DateTimeFormatter.ofLocalizedDateTime(FormatStyle.MEDIUM, FormatStyle.SHORT);

    private final Desktop desktop;
    private final MainWindow window;
    private final Overlay overlay;
    private final Latest opening;
    private final Busy progress = new Busy(Ui.link("Cancel", this::cancelOpening));

    private final Busy writing = new Busy();

    /** Set once the user has chosen their model over a change on disk, so that only Save asks again. */
    private boolean knowsOfChangeOnDisk;

    FileActions(Desktop desktop, MainWindow window, Overlay overlay) {
        this.desktop = desktop;
        this.window = window;
        this.overlay = overlay;
        this.opening = new Latest(desktop.threads());
    }

    static String describe(Recovery.Orphan orphan) {
        return "Keyloom closed with unsaved changes to %s, last edited %s."
                .formatted(
                        orphan.opened().model().name(),
                        WHEN.format(orphan.savedAt().atZone(ZoneId.systemDefault())));
    }

    Node progress() {
        return Ui.row("actions", progress, writing);
    }

    void newModel(Target target) {
        load("a new model", () -> Models.blank(target), desktop::place);
    }

    void start(Tutorial tutorial) {
        load(
                "the tutorial",
                tutorial::start,
                workspace -> desktop.place(workspace).guide(tutorial));
    }

    void copyToOtherTarget() {
        Model model = workspace().model();
        load("a copy of " + model.name(), () -> Models.copyToOtherTarget(model), desktop::place);
    }

    void chooseAndImportSchema() {
        desktop.dialogs()
                .chooseToOpen(window.stage(), "Import an SQL schema", near())
                .ifPresent(file -> {
                    Function<Target, Choice> choice = target -> new Choice(
                            target.label(),
                            () -> load(
                                    String.valueOf(file.getFileName()),
                                    () -> Models.openFor(file.toString(), target),
                                    desktop::place));
                    overlay.ask(
                            "Which database is it for?",
                            Ui.paragraph(
                                    "Each table of the schema becomes an entity, and each foreign key a relation."),
                            choice.apply(Target.COSMOS),
                            choice.apply(Target.DYNAMODB),
                            Choice.CANCEL);
                });
    }

    DataActions data(Session session) {
        return new DataActions(session, window, desktop.dialogs(), overlay, writing);
    }

    ExportActions exports(Session session) {
        return new ExportActions(session, window, desktop.dialogs(), overlay, writing);
    }

    void chooseAndOpen() {
        desktop.dialogs().chooseToOpen(window.stage(), "Open a model", near()).ifPresent(this::open);
    }

    void chooseToCompare(Session session) {
        desktop.dialogs()
                .chooseToOpen(window.stage(), "Compare with a model", near())
                .ifPresent(file -> withProgress(
                        String.valueOf(file.getFileName()),
                        () -> Models.open(file).model(),
                        model -> session.scaling()
                                .baseline()
                                .set(Optional.of(new Scaling.Baseline(String.valueOf(file.getFileName()), model)))));
    }

    void chooseAndImport() {
        desktop.dialogs()
                .chooseToOpen(
                        window.stage(),
                        "Import a Workbench file, a template, a table's description or a OneTable schema",
                        near())
                .ifPresent(this::open);
    }

    void open(Path file) {
        load(String.valueOf(file.getFileName()), () -> Models.open(file), desktop::place);
    }

    /** One after another, and each that cannot be opened gets its own message. */
    void openEach(List<Path> files) {
        if (files.isEmpty()) {
            return;
        }
        Path file = files.getFirst();
        withProgress(
                String.valueOf(file.getFileName()),
                () -> desktop.workspaceFor(Models.open(file)),
                desktop::place,
                () -> openEach(files.subList(1, files.size())));
    }

    void open(BundledSample sample) {
        load(sample.title(), () -> Models.open(sample.reference()), desktop::place);
    }

    void await(String name, CompletableFuture<List<Workspace>> loading, Runnable then) {
        withProgress(name, loading::join, workspaces -> {
            workspaces.forEach(desktop::place);
            then.run();
        });
    }

    void recover(Recovery.Orphan orphan) {
        load(orphan.opened().model().name(), orphan::opened, workspace -> desktop.adopt(workspace, orphan));
    }

    void offerRecovery(Recovery.Orphan orphan) {
        overlay.ask(
                "Recover unsaved work?",
                Ui.paragraph(describe(orphan)),
                new Choice("Recover", () -> recover(orphan)),
                new Choice("Later", () -> {}),
                new Choice("Discard", () -> desktop.discard(orphan)));
    }

    void save(Runnable then) {
        // A new item that cannot be added yet stays in the inspector, and is no reason to leave the rest unsaved.
        items().finish();
        if (workspace().file().origin() instanceof Origin.ModelFile(var file, var _)) {
            writing.start("Saving");
            workspace().file().save(() -> saved(file, then), failure -> saveFailed(file, failure, then));
        } else {
            saveAs(then);
        }
    }

    void saveAs(Runnable then) {
        items().finish();
        String name = ExportFormat.KEYLOOM.fileNameFor(workspace().model());
        desktop.dialogs()
                .chooseToSave(window.stage(), "Save the model", near(), name)
                .ifPresent(file -> saveTo(file, then));
    }

    /** Closes the window, after a question if that would lose edits. */
    void close(Runnable then) {
        Runnable close = () -> {
            opening.cancel();
            window.dispose();
            then.run();
        };
        if (window.session().isEmpty() || !(workspace().file().isModified() || items().hasUnfinished())) {
            close.run();
            return;
        }
        overlay.ask(
                "Save the changes to " + workspace().model().name() + "?",
                Ui.paragraph("They are lost if you close without saving."),
                new Choice("Save", () -> save(() -> close(then))),
                Choice.CANCEL,
                new Choice("Don't Save", close));
    }

    /** Asks what to do if another program has changed the model's file. */
    void lookAtDisk() {
        window.session()
                .filter(_ -> !knowsOfChangeOnDisk)
                .ifPresent(session -> session.workspace().file().checkDisk(() -> {
                    if (!knowsOfChangeOnDisk) {
                        knowsOfChangeOnDisk = true;
                        session.workspace().file().markUnsaved();
                        overlay.ask(
                                window.file().orElseThrow().getFileName() + " has changed on disk",
                                Ui.paragraph("Reloading can be undone, so nothing that you have here is lost."),
                                new Choice("Reload", this::reload),
                                new Choice("Keep Mine", () -> {}));
                    }
                }));
    }

    private void reload() {
        workspace()
                .file()
                .reload(() -> knowsOfChangeOnDisk = false, failure -> failed("The file was not reloaded", failure));
    }

    private void load(String name, Supplier<Opened> reader, Consumer<Workspace> then) {
        withProgress(name, () -> desktop.workspaceFor(reader.get()), then);
    }

    private <T> void withProgress(String name, Supplier<T> work, Consumer<T> then) {
        withProgress(name, work, then, () -> {});
    }

    private <T> void withProgress(String name, Supplier<T> work, Consumer<T> then, Runnable eitherWay) {
        progress.start("Opening " + name);
        opening.ask(
                work,
                result -> {
                    progress.stop();
                    then.accept(result);
                    eitherWay.run();
                },
                failure -> {
                    progress.stop();
                    failed(name + " cannot be opened", failure);
                    eitherWay.run();
                });
    }

    private void cancelOpening() {
        opening.cancel();
        progress.stop();
    }

    private void saveTo(Path file, Runnable then) {
        String stem = String.valueOf(file.getFileName()).replaceFirst("(\\.keyloom)?\\.json$", "");
        if (workspace().file().origin() instanceof Origin.Unsaved
                && workspace().model().name().equals(Models.UNTITLED)
                && !stem.isEmpty()) {
            workspace().edit("Name the model", model -> model.withName(stem));
        }
        writing.start("Saving");
        workspace().file().saveAs(file, () -> saved(file, then), failure -> saveFailed(file, failure, then));
    }

    private void saved(Path file, Runnable then) {
        writing.stop();
        knowsOfChangeOnDisk = false;
        desktop.remember(file.toAbsolutePath().normalize());
        then.run();
    }

    private void saveFailed(Path file, RuntimeException failure, Runnable then) {
        writing.stop();
        var elsewhere = new Choice("Save As…", () -> saveAs(then));
        if (failure instanceof ChangedOnDiskException) {
            overlay.ask(
                    file.getFileName() + " has changed on disk",
                    Ui.paragraph("Saving would overwrite what another program wrote there."),
                    elsewhere,
                    Choice.CANCEL,
                    new Choice("Reload", this::reload),
                    new Choice("Overwrite", () -> saveTo(file, then)));
        } else if (failure instanceof FileException) {
            overlay.ask(
                    "The model was not saved",
                    Ui.paragraph(String.valueOf(failure.getMessage())),
                    elsewhere,
                    Choice.CANCEL);
        } else {
            Threads.unexpected(failure);
        }
    }

    private void failed(String title, RuntimeException failure) {
        writing.stop();
        if (failure instanceof FileException) {
            overlay.tell(title, Ui.paragraph(String.valueOf(failure.getMessage())));
        } else {
            Threads.unexpected(failure);
        }
    }

    private ItemActions items() {
        return new ItemActions(window.session().orElseThrow());
    }

    private Workspace workspace() {
        return window.session().orElseThrow().workspace();
    }

    private Optional<Path> near() {
        return window.file().or(() -> desktop.settings().recentFiles().stream().findFirst());
    }
}

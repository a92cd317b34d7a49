package dev.keyloom.ui.shell;

import dev.keyloom.exchange.Export;
import dev.keyloom.exchange.ExportFormat;
import dev.keyloom.exchange.ExportFormat.Purpose;
import dev.keyloom.exchange.Origin;
import dev.keyloom.exchange.code.MigrationProgram;
import dev.keyloom.exchange.data.DataFormat;
import dev.keyloom.exchange.report.Note;
import dev.keyloom.migrate.Migration;
import dev.keyloom.model.Lists;
import dev.keyloom.model.Wording;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.model.file.Disk;
import dev.keyloom.model.file.FileException;
import dev.keyloom.ui.kit.Busy;
import dev.keyloom.ui.kit.Command;
import dev.keyloom.ui.kit.Overlay;
import dev.keyloom.ui.kit.Overlay.Choice;
import dev.keyloom.ui.kit.Picture;
import dev.keyloom.ui.kit.Ui;
import dev.keyloom.ui.session.Session;
import dev.keyloom.ui.workbench.Notes;
import dev.keyloom.workspace.Threads;
import dev.keyloom.workspace.Workspace;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.geometry.Pos;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Writing one window's model in other formats, with a question before any file is replaced. */
record ExportActions(Session session, MainWindow window, FileDialogs dialogs, Overlay overlay, Busy writing) {
    private static final int LONGEST_NAME = 30;

    /** One for each format, for the palette. */
    List<Command> commands() {
        return Lists.plus(formats().map(this::commandFor).toList(), picture());
    }

    void choose() {
        var card = new ExportCard(
                session.model().name(),
                List.of(
                        new ExportCard.Group("Infrastructure", Feather.CLOUD, offersFor(Purpose.INFRASTRUCTURE)),
                        new ExportCard.Group("Data layer", Feather.CODE, offersFor(Purpose.CODE)),
                        new ExportCard.Group(
                                "For reviewers",
                                Feather.BOOK_OPEN,
                                Lists.plus(
                                        offersFor(Purpose.REVIEW),
                                        new ExportCard.Offer("PNG", "A picture of the view that is shown", picture()))),
                        new ExportCard.Group("Model", Feather.GRID, offersFor(Purpose.MODEL))),
                items(),
                overlay::close);
        overlay.open(card, Pos.CENTER, card.firstControl());
    }

    /** What a program cannot do is said before a folder is asked for. */
    void exportProgram(Migration migration) {
        Consumer<RuntimeException> refused = failure -> failed("The program was not exported", failure);
        session.threads()
                .onDisk(
                        () -> MigrationProgram.files(migration),
                        files -> dialogs.chooseFolder(
                                        window.stage(), "Export the migration into a folder", window.file())
                                .ifPresent(folder -> session.threads()
                                        .onDisk(
                                                () -> Export.of(files, folder),
                                                export -> writeFolder(export, folder),
                                                refused)),
                        refused);
    }

    private Stream<ExportFormat> formats() {
        return Stream.of(ExportFormat.values())
                .filter(format -> format.suits(session.model().target()));
    }

    private List<ExportCard.Offer> offersFor(Purpose purpose) {
        return formats()
                .filter(format -> format.purpose() == purpose)
                .map(format -> new ExportCard.Offer(format.label(), format.summary(), commandFor(format)))
                .toList();
    }

    private ExportCard.Group items() {
        String title = session.navigation()
                .destination()
                .map(from -> "The items of " + Ui.oneLine(from.name(), LONGEST_NAME))
                .orElse("The items");
        return new ExportCard.Group(
                title,
                Feather.DATABASE,
                Stream.of(DataFormat.values())
                        .map(format -> new ExportCard.Offer(
                                format.label(),
                                title,
                                window.files().data(session).exportAs(format)))
                        .toList());
    }

    private Command commandFor(ExportFormat format) {
        return Command.of("Export as " + format.label() + "…", () -> export(format));
    }

    private Command picture() {
        return Command.of("Export View as PNG…", () -> {
            Picture picture = Picture.of(window.workbench().orElseThrow().shownView());
            Origin origin = session.workspace().file().origin();
            String name = ExportFormat.stemFor(session.model()) + "-"
                    + Wording.word(session.navigation().view().get()) + ".png";
            dialogs.chooseToSave(window.stage(), "Export the view as PNG", window.file(), name)
                    .ifPresent(file -> write(file, List.of(), () -> {
                        origin.requireSpared(file);
                        Disk.write(file, picture::writePng);
                    }));
        });
    }

    private void export(ExportFormat format) {
        String title = "Export as " + format.label();
        Optional<Path> chosen = format.isFolder()
                ? dialogs.chooseFolder(window.stage(), title + " into a folder", window.file())
                : dialogs.chooseToSave(window.stage(), title, window.file(), format.fileNameFor(session.model()));
        chosen.ifPresent(path -> export(format, path));
    }

    private void export(ExportFormat format, Path path) {
        Workspace workspace = session.workspace();
        writing.start("Exporting");
        if (format == ExportFormat.KEYLOOM
                && workspace.file().origin() instanceof Origin.ModelFile own
                && own.isAt(path)) {
            workspace.file().saveAs(path, () -> exported(path, List.of()), this::failed);
            return;
        }
        workspace
                .file()
                .prepareExport(
                        format,
                        path,
                        InstantSource.system(),
                        export -> {
                            // About one file, the platform's dialog has asked already.
                            if (format.isFolder()) {
                                writeFolder(export, path);
                            } else {
                                write(path, export.notes(), export::write);
                            }
                        },
                        this::failed);
    }

    private void writeFolder(Export export, Path folder) {
        if (export.replaced().isEmpty()) {
            write(folder, export.notes(), export::write);
            return;
        }
        writing.stop();
        overlay.ask(
                "Replace %s in %s?".formatted(Wording.count(export.replaced().size(), "file"), folder.getFileName()),
                Ui.column(
                        "finding-list",
                        Ui.paragraph("What these hold now is not what the export would write, and would be lost:"),
                        Ui.paragraph(String.join("\n", Export.named(export.replaced(), folder)), "mono")),
                Choice.CANCEL,
                new Choice("Replace", () -> write(folder, export.notes(), export::write)));
    }

    private void write(Path path, List<Note> notes, Runnable writer) {
        writing.start("Exporting");
        session.threads()
                .onDisk(
                        () -> {
                            writer.run();
                            return notes;
                        },
                        written -> exported(path, written),
                        this::failed);
    }

    private void exported(Path path, List<Note> notes) {
        writing.stop();
        session.tell("Exported to " + path);
        if (!notes.isEmpty()) {
            VBox list = Ui.column("finding-list");
            notes.forEach(note -> list.getChildren().add(Notes.row(note)));
            overlay.tell("Exported to " + path.getFileName(), Ui.styled(Ui.scrolling(list), "note-scroller"));
        }
    }

    private void failed(RuntimeException failure) {
        failed("The model was not exported", failure);
    }

    private void failed(String title, RuntimeException failure) {
        writing.stop();
        if (failure instanceof FileException || failure instanceof DesignException) {
            overlay.tell(title, Ui.paragraph(String.valueOf(failure.getMessage())));
        } else {
            Threads.unexpected(failure);
        }
    }
}

package dev.keyloom.ui.shell;

import dev.keyloom.exchange.sheet.Clipping;
import dev.keyloom.ui.kit.Clipboards;
import dev.keyloom.ui.kit.Overlay;
import dev.keyloom.ui.kit.Ui;
import dev.keyloom.workspace.FaultReport;
import dev.keyloom.workspace.WorkspaceFile;
import java.time.Instant;
import java.util.List;
import javafx.scene.control.TextArea;

/** Faults in Keyloom itself: unsaved work goes to disk first, then the report, and then the user is told. */
final class Faults {
    private final Desktop desktop;

    /** From a fault until its card is closed. One that comes with every frame must not bury the window in messages. */
    private boolean reporting;

    Faults(Desktop desktop) {
        this.desktop = desktop;
    }

    void report(Throwable failure) {
        if (reporting) {
            return;
        }
        reporting = true;
        List<WorkspaceFile> open = desktop.windows().stream()
                .flatMap(window -> window.session().stream())
                .map(session -> session.workspace().file())
                .toList();

        open.forEach(WorkspaceFile::copyForRecovery);
        var report = new FaultReport(failure, Instant.now());
        desktop.threads()
                .onDisk(
                        () -> report.writeTo(desktop.folders().logs()),
                        file -> show(report, open, "The report is also in " + file),
                        unwritten -> show(report, open, "The report could not be logged: " + unwritten.getMessage()));
    }

    private void show(FaultReport report, List<WorkspaceFile> open, String whereLogged) {
        desktop.frontWindow().map(MainWindow::overlay).ifPresent(overlay -> {
            TextArea text =
                    Ui.named(Ui.styled(new TextArea(report.text()), "mono", "fault-report"), "fault-report", "Report");
            text.setEditable(false);
            text.sceneProperty().subscribe((_, scene) -> reporting = scene != null);
            overlay.ask(
                    "Something went wrong in Keyloom",
                    Ui.column(
                            "card-body",
                            Ui.paragraph(stateOf(open)),
                            text,
                            Ui.paragraph(whereLogged, "muted", "small")),
                    new Overlay.Choice("Copy Report", () -> Clipboards.put(Clipping.ofText(report.text()))),
                    new Overlay.Choice("Close", () -> {}));
        });
    }

    private static String stateOf(List<WorkspaceFile> open) {
        List<WorkspaceFile> unsaved =
                open.stream().filter(WorkspaceFile::isModified).toList();
        if (unsaved.isEmpty()) {
            return "You have no unsaved edits, so nothing is lost.";
        }
        return unsaved.stream()
                .flatMap(file -> file.recoveryFailure().stream())
                .findFirst()
                .map(reason -> "Save your edits now. They could not be copied for recovery: " + reason)
                .orElse(
                        "Your unsaved edits are in a recovery copy, which the next start offers. You can go on, and save as usual.");
    }
}

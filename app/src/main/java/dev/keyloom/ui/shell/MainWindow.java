package dev.keyloom.ui.shell;

import dev.keyloom.ui.connect.ConnectionPrompts;
import dev.keyloom.ui.guide.GuideBar;
import dev.keyloom.ui.guide.Tutorial;
import dev.keyloom.ui.kit.Command;
import dev.keyloom.ui.kit.Editing;
import dev.keyloom.ui.kit.Look;
import dev.keyloom.ui.kit.Overlay;
import dev.keyloom.ui.kit.Ui;
import dev.keyloom.ui.session.Session;
import dev.keyloom.ui.workbench.Workbench;
import dev.keyloom.workspace.Layout;
import dev.keyloom.workspace.Workspace;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.animation.PauseTransition;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.stage.Stage;
import javafx.util.Duration;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;

/** One window. It starts on the welcome page, and then belongs to the first model that is opened in it. */
final class MainWindow {

    private final Desktop desktop;
    private final Stage stage = new Stage();
    private final PauseTransition moment = new PauseTransition(Duration.millis(400));
    private final Overlay overlay = new Overlay();
    private final BorderPane page = Ui.styled(new BorderPane(), "page");
    private final VBox top = new VBox();
    private final FileActions files;
    private final TopBar topBar;
    private final Placement placement;
    private final Subscription theme;
    private @Nullable Session session;
    private @Nullable Workbench workbench;

    MainWindow(Desktop desktop, Look look) {
        this.desktop = desktop;
        files = new FileActions(desktop, this, overlay);
        topBar = new TopBar(this::run, this::openPalette, files.progress());
        top.getChildren().add(topBar);
        page.setTop(top);
        placement = new Placement(
                stage,
                new StackPane(page, overlay),
                desktop.settings().layout().frame(),
                desktop.windows().size());
        theme = look.dress(stage.getScene());
        stage.setTitle("Keyloom");
        stage.getIcons().add(Brand.icon());
        acceptDroppedFiles(stage.getScene());
        stage.setOnCloseRequest(request -> {
            request.consume();
            run(Command.of("Close", () -> files.close(() -> {})));
        });
        stage.focusedProperty().subscribe((_, focused) -> {
            if (focused && !overlay.isVisible()) {
                files.lookAtDisk();
            }
        });
    }

    Stage stage() {
        return stage;
    }

    Overlay overlay() {
        return overlay;
    }

    FileActions files() {
        return files;
    }

    Optional<Session> session() {
        return Optional.ofNullable(session);
    }

    Optional<Workbench> workbench() {
        return Optional.ofNullable(workbench);
    }

    Optional<Path> file() {
        return session().flatMap(open -> open.workspace().file().origin().path());
    }

    boolean isFocused() {
        return stage.isFocused();
    }

    void show() {
        moment.stop();
        listShared();
        stage.show();
        focusContent();
    }

    private void focusContent() {
        // The content of a split pane or a scroll pane joins the scene only with its skin.
        page.applyCss();
        page.layout();
        if (workbench != null) {
            workbench.focus();
        } else if (page.getCenter().lookup(".welcome-card") instanceof Node first) {
            first.requestFocus();
        }
    }

    /** Shows it after a moment, unless it has been shown by then. */
    void showSoon() {
        moment.setOnFinished(_ -> show());
        moment.play();
    }

    void toFront() {
        stage.setIconified(false);
        stage.toFront();
        stage.requestFocus();
    }

    void open(Workspace workspace) {
        var opened = new Session(workspace, desktop.sandboxes(), desktop.threads());
        session = opened;
        workbench = new Workbench(opened, desktop.settings().layout().panes());
        page.setCenter(workbench);
        topBar.showModel(opened, files.exports(opened)::choose);
        opened.question()
                .subscribe(question -> question.ifPresent(asked -> {
                    opened.question().set(Optional.empty());
                    overlay.ask(
                            asked.title(),
                            Ui.paragraph(asked.consequence()),
                            new Overlay.Choice(asked.yes(), asked.action()),
                            Overlay.Choice.CANCEL);
                }));
        opened.connecting()
                .prompt()
                .subscribe(prompt -> prompt.ifPresent(asked -> {
                    opened.connecting().prompt().set(Optional.empty());
                    new ConnectionPrompts(opened, overlay).show(asked);
                }));
        opened.migrationToExport()
                .subscribe(migration -> migration.ifPresent(chosen -> {
                    opened.migrationToExport().set(Optional.empty());
                    files.exports(opened).exportProgram(chosen);
                }));
        opened.scaling()
                .wish()
                .subscribe(wish -> wish.ifPresent(wished -> {
                    opened.scaling().wish().set(Optional.empty());
                    switch (wished) {
                        case GENERATE -> files.data(opened).generate();
                        case COMPARE_WITH_FILE -> files.chooseToCompare(opened);
                    }
                }));
        opened.revision().subscribe(_ -> stage.setTitle(titleOf(workspace)));
    }

    void guide(Tutorial tutorial) {
        top.getChildren().add(new GuideBar(tutorial, () -> {
            workbench().ifPresent(Workbench::focus);
            top.getChildren().removeLast();
        }));
    }

    /** Closes at once, giving up any unsaved edits. */
    void dispose() {
        desktop.remember(new Layout(
                Optional.of(placement.frame()),
                workbench()
                        .map(Workbench::panes)
                        .orElse(desktop.settings().layout().panes())));
        session().ifPresent(Session::close);
        theme.unsubscribe();
        stage.close();
        desktop.closed(this);
    }

    /** A window that is not shown yet may never need its welcome page. */
    void refreshShared() {
        if (stage.isShowing()) {
            boolean isOnWelcomePage = session == null && page.getCenter().isFocusWithin();
            listShared();
            if (isOnWelcomePage) {
                focusContent();
            }
        }
    }

    private void listShared() {
        topBar.showMenus(new Commands(desktop, this).menus());
        if (session == null) {
            page.setCenter(new WelcomePage(desktop, files));
        }
    }

    void openPalette() {
        var commands = new ArrayList<Command>(
                workbench().map(open -> open.commands().destinations()).orElse(List.of()));
        new Commands(desktop, this).menus().forEach(menu -> menu.groups().forEach(commands::addAll));
        session().ifPresent(open -> commands.addAll(files.exports(open).commands()));
        Palette.open(
                overlay,
                commands,
                text -> workbench().map(open -> open.commands().jumpTo(text)));
    }

    private void acceptDroppedFiles(Scene scene) {
        scene.setOnDragOver(drag -> {
            if (drag.getDragboard().hasFiles() && !overlay.isVisible()) {
                drag.acceptTransferModes(TransferMode.COPY);
            }
        });
        scene.setOnDragDropped(drop -> {
            files.openEach(
                    drop.getDragboard().getFiles().stream().map(File::toPath).toList());
            drop.setDropCompleted(true);
        });
    }

    /** A command waits for the answer to any question, and sees what was being typed as part of the model. */
    private void run(Command command) {
        if (!overlay.isVisible() && Editing.finishIn(stage.getScene())) {
            session()
                    .ifPresentOrElse(
                            open -> open.background().afterwards(command::runIfEnabled), command::runIfEnabled);
        }
    }

    private static String titleOf(Workspace workspace) {
        String file = workspace
                .file()
                .origin()
                .path()
                .map(path -> " (" + path.getFileName() + ")")
                .orElse("");
        return (workspace.file().isModified() ? "* " : "") + workspace.model().name() + file + " - Keyloom";
    }
}

package dev.keyloom.ui.workbench;

import dev.keyloom.model.Lists;
import dev.keyloom.ui.inspector.Inspector;
import dev.keyloom.ui.kit.Command;
import dev.keyloom.ui.kit.Menus;
import dev.keyloom.ui.kit.Ui;
import dev.keyloom.ui.partitions.PartitionsView;
import dev.keyloom.ui.playground.PlaygroundView;
import dev.keyloom.ui.session.Address;
import dev.keyloom.ui.session.Edits;
import dev.keyloom.ui.session.Session;
import dev.keyloom.workspace.Workspace;
import java.util.List;
import java.util.Locale;
import java.util.function.BooleanSupplier;
import javafx.css.PseudoClass;
import javafx.geometry.Orientation;
import javafx.scene.AccessibleRole;
import javafx.scene.control.Button;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Everything that a window shows of one model, and the commands that act on it. */
public final class Workbench extends VBox {
    private static final double DOCK_POSITION = 0.5;

    private final Session session;
    private final Edits edits;
    private final PartitionsView partitions;
    private final Inspector inspector;
    private final FindingsPanel findings;
    private final SplitPane views = Ui.growing(new SplitPane());

    /** Made when first shown, since its editor is slow to load. */
    private @Nullable PlaygroundView playground;

    public Workbench(Session session) {
        this.session = session;
        edits = new Edits(session);
        partitions = new PartitionsView(session);
        inspector = new Inspector(session);
        findings = new FindingsPanel(session);
        views.setOrientation(Orientation.VERTICAL);
        views.getItems().add(partitions);
        views.setMinHeight(0);
        var outline = new Outline(session, edits::addTable);
        var centre = new VBox(tabs(), views, findings);
        centre.setMinWidth(480);
        var columns = Ui.growing(new SplitPane(outline, centre, inspector));
        columns.setMinHeight(0);
        SplitPane.setResizableWithParent(outline, false);
        SplitPane.setResizableWithParent(inspector, false);
        widthProperty().subscribe((before, width) -> {
            if (before.doubleValue() == 0) {
                columns.setDividerPositions(
                        outline.getPrefWidth() / width.doubleValue(),
                        1 - inspector.getPrefWidth() / width.doubleValue());
            }
        });
        getChildren().addAll(columns, new StatusBar(session, findings::toggleReport));
        session.view().subscribe((_, view) -> turnTo(view));
        var collection = Command.of("Query This Collection", this::queryCollection)
                .when(() -> edits.selectedItem().isPresent());
        partitions.setContextMenu(() -> Menus.context(Lists.plus(partitions.commands(), collection)));
    }

    /** Starts in the grid, or in a model without items at the table that needs designing. */
    public void focus() {
        partitions.focusGrid();
        if (session.sample().get().itemCount() == 0) {
            session.source().get().map(Address.OfSource::new).ifPresent(session::select);
        }
    }

    /** The groups of the Edit menu. */
    public List<List<Command>> editCommands() {
        Workspace workspace = session.workspace();
        BooleanSupplier hasTable = () -> session.table().isPresent();
        return List.of(
                List.of(
                        Command.of("Undo", session::undo)
                                .on("Shortcut+Z")
                                .when(() -> workspace.undoable().isPresent())
                                .labelled(() -> workspace
                                        .undoable()
                                        .map(edit -> "Undo: " + edit)
                                        .orElse("Undo")),
                        Command.of("Redo", session::redo)
                                .on("Shortcut+Shift+Z")
                                .when(() -> workspace.redoable().isPresent())
                                .labelled(() -> workspace
                                        .redoable()
                                        .map(edit -> "Redo: " + edit)
                                        .orElse("Redo"))),
                List.of(
                        Command.of("New Table", edits::addTable).on("Shortcut+T"),
                        Command.of("New Index", edits::addIndex)
                                .on("Shortcut+Shift+T")
                                .when(hasTable),
                        Command.of("New Item", edits::startItem)
                                .on("Shortcut+I")
                                .when(hasTable)),
                partitions.commands(),
                List.of(Command.of("Delete Table", () -> session.source().get().ifPresent(edits::delete))
                        .when(hasTable)
                        .labelled(() -> session.source()
                                .get()
                                .map(source ->
                                        (source.index() == null ? "Delete Table " : "Delete Index ") + source.label())
                                .orElse("Delete Table"))));
    }

    /** The groups of the View menu. */
    public List<List<Command>> viewCommands() {
        BooleanSupplier hasTable = () -> session.table().isPresent();
        return List.of(
                List.of(
                        Command.of("Partitions", () -> show(Session.View.PARTITIONS))
                                .on("Shortcut+1"),
                        Command.of("Playground", () -> show(Session.View.PLAYGROUND))
                                .on("Shortcut+2"),
                        Command.of("Go to Inspector", inspector::focus).on("Shortcut+E"),
                        Command.of("Model Properties", () -> session.select(new Address.WholeModel())),
                        Command.of("Import Report", () -> findings.showReport(true))
                                .when(() -> !session.workspace().importReport().isEmpty())),
                List.of(
                        Command.of("Next Index", partitions::flipToNext)
                                .on("Shortcut+G")
                                .when(hasTable),
                        Command.of("Jump to a Key", partitions::focusJump)
                                .on("Shortcut+J")
                                .when(hasTable),
                        Command.of("Query This Collection", this::queryCollection)
                                .on("Shortcut+R")
                                .when(hasTable),
                        Command.of("Run", () -> playground().run())
                                .on("Shortcut+Enter")
                                .when(() -> session.view().get() == Session.View.PLAYGROUND)));
    }

    /** Places for the palette to go to. */
    public List<Command> destinations() {
        return session.model().sources().stream()
                .map(source -> Command.of(
                        (source.index() == null ? "Table " : "Index ") + source.label(),
                        () -> session.select(new Address.OfSource(source))))
                .toList();
    }

    /** What the palette offers for any text: to look for it among the keys. */
    public Command jumpTo(String key) {
        return Command.of("Jump to the key " + key, () -> partitions.jumpTo(key))
                .when(() -> session.table().isPresent());
    }

    private void queryCollection() {
        playground().queryCollection();
        show(Session.View.PLAYGROUND);
    }

    private PlaygroundView playground() {
        if (playground == null) {
            playground = new PlaygroundView(session);
        }
        return playground;
    }

    private void show(Session.View view) {
        if (session.view().get() == view) {
            turnTo(view);
        } else {
            session.view().set(view);
        }
    }

    /** Partitions is always there: alone on its own tab, and docked beneath the Playground. */
    private void turnTo(Session.View view) {
        if (view == Session.View.PARTITIONS) {
            views.getItems().retainAll(List.of(partitions));
            if (session.selection().get() instanceof Address.OfRun) {
                session.select(session.shownAddress());
            }
            partitions.focusGrid();
            return;
        }
        if (views.getItems().size() == 1) {
            // The Playground needs the room, and the status bar brings the report back.
            findings.showReport(false);
            views.getItems().addFirst(playground());
            views.setDividerPositions(DOCK_POSITION);
            views.applyCss();
            views.layout();
        }
        playground().enter();
    }

    private HBox tabs() {
        HBox tabs = Ui.row("view-tabs");
        for (Session.View view : Session.View.values()) {
            String name = view == Session.View.PARTITIONS ? "Partitions" : "Playground";
            Button tab = Ui.named(
                    Ui.button(name, () -> show(view), "view-tab"), "tab-" + name.toLowerCase(Locale.ROOT), name);
            tab.setAccessibleRole(AccessibleRole.TAB_ITEM);
            session.view()
                    .subscribe(current ->
                            tab.pseudoClassStateChanged(PseudoClass.getPseudoClass("current"), current == view));
            tabs.getChildren().add(tab);
        }
        return tabs;
    }
}

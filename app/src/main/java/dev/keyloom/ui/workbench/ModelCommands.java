package dev.keyloom.ui.workbench;

import static java.util.stream.Collectors.joining;

import dev.keyloom.model.Lists;
import dev.keyloom.model.Model;
import dev.keyloom.model.Wording;
import dev.keyloom.ui.chart.ChartGrid;
import dev.keyloom.ui.inspector.Inspector;
import dev.keyloom.ui.kit.Command;
import dev.keyloom.ui.partitions.PartitionsView;
import dev.keyloom.ui.partitions.Zoom;
import dev.keyloom.ui.session.Address;
import dev.keyloom.ui.session.ChangesPart;
import dev.keyloom.ui.session.Connecting;
import dev.keyloom.ui.session.Edits;
import dev.keyloom.ui.session.Feeding;
import dev.keyloom.ui.session.ItemActions;
import dev.keyloom.ui.session.Navigation;
import dev.keyloom.ui.session.PatternPart;
import dev.keyloom.ui.session.Sandboxing;
import dev.keyloom.ui.session.Scaling;
import dev.keyloom.ui.session.Session;
import dev.keyloom.ui.session.View;
import dev.keyloom.workspace.Workspace;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** What the menus and the palette can do to one model's workbench. */
public final class ModelCommands {
    private final Session session;
    private final Navigation navigation;
    private final Edits edits;
    private final ItemActions items;
    private final Views views;
    private final PartitionsView partitions;
    private final Inspector inspector;
    private final FindingsPanel findings;

    ModelCommands(Session session, Views views, Inspector inspector, FindingsPanel findings) {
        this.session = session;
        this.navigation = session.navigation();
        this.views = views;
        this.inspector = inspector;
        this.findings = findings;
        edits = new Edits(session);
        items = new ItemActions(session);
        partitions = views.partitions();
    }

    /** The groups of the Edit menu. */
    public List<List<Command>> edit() {
        Workspace workspace = session.workspace();
        String kind = Wording.capitalised(session.model().target().table());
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
                ifIndexed(List.of(
                        Command.of("New Entity", views::startEntity).on("Shortcut+Shift+E"),
                        Command.of("New Pattern", views::startPattern).on("Shortcut+Shift+P"),
                        Command.of("New " + kind, edits::addTable).on("Shortcut+T"),
                        Command.of("New Index", edits::addIndex)
                                .on("Shortcut+Shift+T")
                                .when(this::hasTable),
                        Command.of("New Item", items::start).on("Shortcut+I").when(this::hasData),
                        Command.of("Add a Few Made-up Items", edits::generateItems)
                                .when(() -> !session.model().entities().isEmpty()),
                        Command.of("Plan a Migration", () -> showChanges(ChangesPart.MIGRATION)),
                        Command.of("Reshape…", () -> showChanges(ChangesPart.RESHAPE)),
                        Command.of("Take Key Advice for Everything", session.advising()::takeAll)
                                .when(session.advising()::isCalledFor),
                        Command.of("Find Entities for Loose Items", edits::inferEntities)
                                .when(this::hasTable))),
                ChartGrid.commands(views::chart),
                partitions.commands(),
                List.of(Command.of("", () -> navigation.source().get().ifPresent(edits::delete))
                        .when(this::hasTable)
                        .labelled(() -> navigation
                                .source()
                                .get()
                                .map(source -> (source.index() == null ? "Delete " + kind + " " : "Delete Index ")
                                        + source.label())
                                .orElse("Delete " + kind))));
    }

    /** The groups of the View menu. */
    public List<List<Command>> view() {
        List<View> all = List.of(View.values());
        BooleanSupplier onPattern = () -> navigation.view().get() == View.PATTERNS
                && session.tryout().attempt().get().isPresent();
        BooleanSupplier hasScratch = () -> session.scratching().copy().get().isPresent();
        return List.of(
                all.stream()
                        .map(view -> Command.of(Views.nameOf(view), () -> views.show(view))
                                .on("Shortcut+" + (all.indexOf(view) + 1)))
                        .toList(),
                List.of(
                        Command.of("Chart or Diagram", this::toggleDiagram),
                        Command.of("Go to Inspector", inspector::focus).on("Shortcut+E"),
                        Command.of("Model Properties", () -> navigation.select(new Address.WholeModel())),
                        Command.of("Go to Findings", findings::focus)
                                .on("Shortcut+Shift+F")
                                .when(findings::isVisible),
                        Command.of(
                                "Waived and Unchecked",
                                () -> session.mending()
                                        .listsAll()
                                        .set(!session.mending().listsAll().get())),
                        Command.of("Import Report", () -> findings.showReport(true))
                                .when(() -> !session.workspace()
                                        .file()
                                        .importReport()
                                        .isEmpty())),
                Stream.of(Zoom.values())
                        .map(zoom -> Command.of(
                                        "Partitions: " + zoom.label(),
                                        () -> inPartitions(() -> partitions.zoomTo(zoom)))
                                .when(this::hasData))
                        .toList(),
                ifIndexed(List.of(
                        Command.of("Next Index", () -> inPartitions(partitions::flipToNext))
                                .on("Shortcut+G")
                                .when(this::hasData),
                        Command.of("Jump to a Key", () -> inPartitions(partitions::focusJump))
                                .on("Shortcut+J")
                                .when(this::hasData),
                        Command.of(queryLabel(), this::queryCollection)
                                .on("Shortcut+R")
                                .when(this::hasData))),
                List.of(
                        Command.of("Run", this::run)
                                .on("Shortcut+Enter")
                                .when(() -> navigation.view().get() == View.PLAYGROUND || onPattern.getAsBoolean()),
                        Command.of("Keep Run as Example", session.tryout()::keepAsExample)
                                .when(onPattern),
                        Command.of("Keep Scratch Copy", session.scratching()::keep)
                                .when(() -> hasScratch.getAsBoolean()
                                        && !session.scratching().showsCounterexample()),
                        Command.of("Reset Scratch Copy", session.scratching()::reset)
                                .when(hasScratch)));
    }

    /** The groups of the Data menu. */
    public List<List<Command>> data() {
        Sandboxing sandboxing = session.sandboxing();
        Feeding feeding = session.feeding();
        Connecting connecting = session.connecting();
        BooleanSupplier serves = () -> session.serving().address().get().isPresent();
        return List.of(
                List.of(
                        Command.of(
                                        "",
                                        () -> sandboxing.choose(
                                                !sandboxing.chosen().get()))
                                .on("Shortcut+B")
                                .labelled(() -> sandboxing.chosen().get() ? "Switch to Sample" : "Switch to Sandbox"),
                        Command.of(
                                        "Generate Data…",
                                        () -> session.scaling().wish().set(Optional.of(Scaling.Wish.GENERATE)))
                                .when(this::hasTable),
                        Command.of("Rebuild Sandbox…", sandboxing::askToRebuild).when(sandboxing.chosen()::get)),
                List.of(
                        Command.of("", () -> {
                                    feeding.paused().set(!feeding.paused().get());
                                    showChanges(ChangesPart.FEED);
                                })
                                .labelled(() -> feeding.paused().get() ? "Resume Feed" : "Pause Feed"),
                        Command.of("Step Feed", feeding::step)
                                .when(() -> feeding.standing().get().pendingCount() > 0)),
                List.of(
                        Command.of("", session.serving()::toggle)
                                .on("Shortcut+Shift+B")
                                .labelled(() -> serves.getAsBoolean() ? "Stop Serving" : "Serve Sandbox"),
                        Command.of("Copy Endpoint Address", () -> StatusBar.copyEndpoint(session))
                                .when(serves)),
                List.of(
                        Command.of("Connect…", connecting::askWhere),
                        Command.of("", connecting::toggleLock)
                                .when(connecting::isConnected)
                                .labelled(() -> connecting.unlocked().get() ? "Lock Connection" : "Unlock Connection…"),
                        Command.of("Deploy…", connecting::planDeployment).when(connecting::isConnected),
                        Command.of("Compare Examples…", connecting::compare).when(connecting::isConnected),
                        Command.of("Read into Model…", connecting::listTables).when(connecting::isConnected),
                        Command.of("Browse Connection…", connecting::browse).when(connecting::isConnected),
                        Command.of("Disconnect", connecting::disconnect).when(connecting::isConnected)));
    }

    /** Places for the palette to go to. */
    public List<Command> destinations() {
        Model model = session.model();
        return Stream.of(
                        model.sources().stream()
                                .map(source -> goTo(
                                        (source.index() == null
                                                        ? Wording.capitalised(model.target()
                                                                        .table()) + " "
                                                        : "Index ")
                                                + source.label(),
                                        new Address.OfSource(source))),
                        model.entities().stream()
                                .map(entity -> goTo("Entity " + entity.name(), new Address.OfEntity(entity.name()))),
                        model.patterns().stream()
                                .map(pattern ->
                                        goTo("Pattern " + pattern.name(), new Address.OfPattern(pattern.name()))))
                .flatMap(places -> places)
                .toList();
    }

    /** What the palette offers for any text: to look for it among the keys. */
    public Command jumpTo(String key) {
        return Command.of("Jump to the key " + key, () -> inPartitions(() -> partitions.jumpTo(key)))
                .when(this::hasData);
    }

    /** For the right button in Partitions. */
    List<Command> onItems() {
        return Lists.plus(
                partitions.commands(),
                Command.of(queryLabel(), this::queryCollection)
                        .when(() -> items.selected().isPresent()));
    }

    private Command goTo(String label, Address address) {
        return Command.of(label, () -> {
            navigation.go(address);
            if (!(address instanceof Address.OfSource)) {
                views.chart().ifPresent(ChartGrid::focus);
            }
        });
    }

    private String queryLabel() {
        return "Query This "
                + Stream.of(session.model().target().collection().split(" "))
                        .map(Wording::capitalised)
                        .collect(joining(" "));
    }

    /** Cosmos DB has none to offer. */
    private List<Command> ifIndexed(List<Command> commands) {
        return commands.stream()
                .filter(command -> session.model().target().hasIndexes()
                        || !command.label().get().endsWith(" Index"))
                .toList();
    }

    /** Scale alone has no room for Partitions beneath it. */
    private void inPartitions(Runnable action) {
        if (navigation.view().get() == View.SCALE) {
            views.show(View.PARTITIONS);
        }
        action.run();
    }

    private boolean hasData() {
        return navigation.browsedTable().isPresent();
    }

    private boolean hasTable() {
        return navigation.table().isPresent();
    }

    private void showChanges(ChangesPart part) {
        navigation.changesPart().set(part);
        views.show(View.CHANGES);
    }

    private void toggleDiagram() {
        views.show(View.ENTITIES);
        views.entities().toggleDiagram();
    }

    private void run() {
        if (navigation.view().get() == View.PLAYGROUND) {
            views.playground().run();
        } else {
            navigation.patternPart().set(PatternPart.RUN);
            session.tryout().run();
        }
    }

    private void queryCollection() {
        views.playground().queryCollection();
        views.show(View.PLAYGROUND);
    }
}

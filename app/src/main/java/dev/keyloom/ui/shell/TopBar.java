package dev.keyloom.ui.shell;

import dev.keyloom.model.Wording;
import dev.keyloom.ui.kit.Changes;
import dev.keyloom.ui.kit.Command;
import dev.keyloom.ui.kit.Menus;
import dev.keyloom.ui.kit.Segments;
import dev.keyloom.ui.kit.Ui;
import dev.keyloom.ui.session.Address;
import dev.keyloom.ui.session.Session;
import java.util.List;
import java.util.function.Consumer;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.MenuBar;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCombination;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.feather.Feather;

/** The row across the top: menus, the model's name, undo and redo, the palette and Export. */
final class TopBar extends HBox {
    /** What the views can show. */
    private enum Data {
        SAMPLE,
        SANDBOX,
        CONNECTION
    }

    private static final int WHOLE_PROMPT = 330;
    private static final int SHORT_PROMPT = 160;
    /** What the two sides need with a model open, but for its name. */
    private static final int SIDES = 1015;

    private static final int LETTER_OF_NAME = 10;

    private final Consumer<Command> runner;
    private final MenuBar menus = Ui.unshrinkable(new MenuBar());
    private final IntegerProperty nameLength = new SimpleIntegerProperty();
    private final HBox model = Ui.row("actions");
    private final HBox end = Ui.row("actions");

    TopBar(Consumer<Command> runner, Runnable openPalette, Node progress) {
        this.runner = runner;
        getStyleClass().add("top-bar");
        // What it holds is sized by its width, which must therefore not depend on what it holds.
        setMinWidth(0);
        menus.setUseSystemMenuBar(true);
        Button palette = Ui.named(
                Ui.button("", () -> runner.accept(Command.of("", openPalette)), "palette-button"),
                "open-palette",
                "Command palette");
        Changes.listen(
                () -> palette.setGraphic(
                        prompt(widestPromptFor(getWidth() - SIDES - LETTER_OF_NAME * nameLength.get()))),
                widthProperty(),
                nameLength);
        var strut = new Region();
        var left = new StackPane(strut, Ui.row("top-side", menus, model));
        HBox right = Ui.growing(Ui.row("top-side", Ui.spacer(), progress, end));
        // Keeps the palette in the middle, unless a long name needs the room.
        strut.minWidthProperty()
                .bind(widthProperty()
                        .subtract(palette.widthProperty())
                        .divide(2)
                        .subtract(24));
        getChildren().addAll(left, Ui.unshrinkable(palette), right);
    }

    void showMenus(List<Commands.Listing> listings) {
        menus.getMenus()
                .setAll(listings.stream()
                        .map(listing -> Menus.of(listing.title(), listing.groups(), runner))
                        .toList());
    }

    void showModel(Session session, Runnable chooseExport) {
        Button name = Ui.named(
                Ui.button("", () -> session.navigation().select(new Address.WholeModel()), "model-name"),
                "model-name",
                "Model properties");
        name.setMinWidth(40);
        Button undo = Ui.named(Ui.iconButton(Feather.CORNER_UP_LEFT, "Undo", session::undo), "undo", "Undo");
        Button redo = Ui.named(Ui.iconButton(Feather.CORNER_UP_RIGHT, "Redo", session::redo), "redo", "Redo");
        model.getChildren()
                .setAll(name, Ui.unshrinkable(Ui.label(session.model().target().label(), "target-badge")), undo, redo);
        Button export = Ui.named(
                Ui.button(Feather.UPLOAD, "Export", () -> runner.accept(Command.of("", chooseExport))),
                "export",
                "Export");
        end.getChildren().setAll(dataSwitch(session), serveButton(session), export);
        session.revision().subscribe(_ -> {
            name.setText(session.model().name());
            nameLength.set(name.getText().length());
            undo.setDisable(session.workspace().undoable().isEmpty());
            redo.setDisable(session.workspace().redoable().isEmpty());
        });
    }

    /** In a narrow window the palette's button gives way, down to its icon. */
    private static int widestPromptFor(double room) {
        return room >= WHOLE_PROMPT ? WHOLE_PROMPT : room >= SHORT_PROMPT ? SHORT_PROMPT : 0;
    }

    private static Node prompt(int width) {
        if (width == 0) {
            return Ui.icon(Feather.SEARCH);
        }
        HBox prompt = Ui.row(
                "actions",
                Ui.icon(Feather.SEARCH),
                Ui.label(width == WHOLE_PROMPT ? "Go to anything or run a command" : "Go to or run", "muted"),
                Ui.spacer(),
                Ui.label(KeyCombination.valueOf("Shortcut+K").getDisplayText(), "muted"));
        prompt.setPrefWidth(width);
        return prompt;
    }

    private Node dataSwitch(Session session) {
        var segments = new Segments<Data>(
                data -> Wording.capitalised(Wording.word(data)),
                data -> runner.accept(Command.of(
                        "",
                        switch (data) {
                            case SAMPLE -> session::showSample;
                            case SANDBOX -> () -> session.sandboxing().choose(true);
                            case CONNECTION -> session.connecting()::askWhere;
                        })));
        Runnable show = () -> segments.show(
                List.of(Data.values()),
                session.connecting().isConnected()
                        ? Data.CONNECTION
                        : session.sandboxing().chosen().get() ? Data.SANDBOX : Data.SAMPLE);
        Changes.listen(show, session.sandboxing().chosen(), session.connecting().connection());
        show.run();
        return Ui.named(segments, "data-switch", "Sample, sandbox or connection");
    }

    private Button serveButton(Session session) {
        Button serve = Ui.unshrinkable(Ui.named(
                Ui.button("", () -> runner.accept(Command.of("", session.serving()::toggle))),
                "serve",
                "Serve the sandbox"));
        serve.setTooltip(
                new Tooltip("Serve the sandbox to " + session.model().target().label() + " clients on this machine"));
        session.serving().address().subscribe(address -> {
            serve.setText(address.isPresent() ? "Stop" : "Serve");
            serve.setGraphic(Ui.icon(address.isPresent() ? Feather.SQUARE : Feather.RADIO));
        });
        return serve;
    }
}

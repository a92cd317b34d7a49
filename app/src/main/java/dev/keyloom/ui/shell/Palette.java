package dev.keyloom.ui.shell;

import dev.keyloom.ui.kit.Command;
import dev.keyloom.ui.kit.Overlay;
import dev.keyloom.ui.kit.Ui;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.geometry.Pos;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Finds a command by any of the words in its name, and runs it. */
final class Palette extends VBox {
    private static final double ROW_HEIGHT = 32;
    private static final int MOST_ROWS = 11;

    private final Overlay overlay;
    private final TextField input = Ui.named(new TextField(), "palette", "Command");
    private final ListView<Command> matches = new ListView<>();

    private Palette(Overlay overlay, List<Command> commands, Function<String, Optional<Command>> lastResort) {
        this.overlay = overlay;
        getStyleClass().addAll("card", "palette");
        getChildren().addAll(input, matches);
        input.setPromptText("A command, a table, an entity, a pattern or a key");
        input.addEventFilter(KeyEvent.KEY_PRESSED, this::keyPressed);
        matches.setFocusTraversable(false);
        matches.setFixedCellSize(ROW_HEIGHT);
        matches.setCellFactory(_ -> new Row());
        matches.setPlaceholder(Ui.label("No command matches", "muted"));
        input.textProperty().subscribe(text -> {
            Stream<Command> fallback = text.isBlank() ? Stream.empty() : lastResort.apply(text.strip()).stream();
            matches.getItems()
                    .setAll(Stream.concat(matching(commands, text), fallback)
                            .filter(command -> command.enabled().getAsBoolean())
                            .toList());
            matches.setPrefHeight(ROW_HEIGHT * Math.clamp(matches.getItems().size(), 1, MOST_ROWS) + 4);
            choose(0);
        });
    }

    /** Opens it on some commands, and on what to offer for any text besides them. */
    static void open(Overlay overlay, List<Command> commands, Function<String, Optional<Command>> lastResort) {
        var palette = new Palette(overlay, commands, lastResort);
        overlay.open(palette, Pos.TOP_CENTER, palette.input);
    }

    /** Those whose name holds every typed word; first those whose name starts as typed. */
    private static Stream<Command> matching(List<Command> commands, String typed) {
        String text = typed.strip().toLowerCase(Locale.ROOT);
        Function<Command, String> name = command -> command.label().get().toLowerCase(Locale.ROOT);
        return commands.stream()
                .filter(command -> Stream.of(text.split("\\s+", -1)).allMatch(name.apply(command)::contains))
                .sorted(Comparator.comparing(command -> !name.apply(command).startsWith(text)));
    }

    private void choose(int position) {
        if (!matches.getItems().isEmpty()) {
            int chosen = Math.floorMod(position, matches.getItems().size());
            matches.getSelectionModel().select(chosen);
            matches.scrollTo(Math.max(0, chosen - MOST_ROWS / 2));
        }
    }

    private void run(@Nullable Command command) {
        if (command != null) {
            overlay.close();
            command.runIfEnabled();
        }
    }

    private void keyPressed(KeyEvent key) {
        switch (key.getCode()) {
            case UP -> choose(matches.getSelectionModel().getSelectedIndex() - 1);
            case DOWN -> choose(matches.getSelectionModel().getSelectedIndex() + 1);
            case ENTER -> run(matches.getSelectionModel().getSelectedItem());
            default -> {
                return;
            }
        }
        key.consume();
    }

    private final class Row extends ListCell<Command> {
        Row() {
            setPrefWidth(0);
            setOnMouseClicked(_ -> run(getItem()));
        }

        @Override
        protected void updateItem(@Nullable Command command, boolean empty) {
            super.updateItem(command, empty);
            if (command == null) {
                setGraphic(null);
                return;
            }
            String keys = command.shortcut() instanceof KeyCombination shortcut ? shortcut.getDisplayText() : "";
            setGraphic(Ui.row(
                    "actions", Ui.label(command.label().get()), Ui.spacer(), Ui.unshrinkable(Ui.label(keys, "muted"))));
            setAccessibleText(command.label().get());
        }
    }
}

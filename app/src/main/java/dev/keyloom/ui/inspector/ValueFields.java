package dev.keyloom.ui.inspector;

import dev.keyloom.model.ValueText;
import dev.keyloom.model.file.Json;
import dev.keyloom.store.dynamo.value.Scalar;
import dev.keyloom.store.dynamo.value.Value;
import dev.keyloom.ui.kit.Command;
import dev.keyloom.ui.kit.Field;
import dev.keyloom.ui.kit.Menus;
import dev.keyloom.ui.kit.Ui;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.geometry.Pos;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** Fields for the values of attributes and parameters, with the sample's values on offer. */
final class ValueFields {
    private static final int MOST_OFFERED = 15;
    private static final int LINE_LENGTH = 34;
    private static final int MOST_LINES = 12;

    private ValueFields() {}

    /** JSON that is too long for one line is laid out over several. */
    static String textOf(Value value) {
        String text = ValueText.of(value);
        return value instanceof Scalar || text.length() <= LINE_LENGTH
                ? text
                : Json.indented(Json.MAPPER.readTree(text)).strip();
    }

    /** A field with as many lines as a text needs, within reason. */
    static Field fitting(String id, String name, String text, Consumer<String> accept) {
        int lines = text.lines()
                .mapToInt(line -> 1 + line.length() / (LINE_LENGTH + 1))
                .sum();
        return lines > 1 || text.contains("\n") || text.contains("\t")
                ? Field.lines(id, name, Math.clamp(lines, 2, MOST_LINES), accept)
                : Field.line(id, name, accept);
    }

    /** A field beneath its name and a word on its type. With offers, a button beside it drops them down. */
    static Node of(String name, String type, Field field, Optional<Supplier<List<Value>>> offers) {
        HBox line = Ui.row("value-line", Ui.growing(Ui.styled(field, "mono")));
        line.setAlignment(Pos.TOP_LEFT);
        offers.ifPresent(values -> line.getChildren().add(offerButton(name, field, values)));
        return Ui.column(
                "labelled",
                Ui.row("fact", Ui.label(name, "caption"), Ui.spacer(), Ui.unshrinkable(Ui.label(type, "caption"))),
                line);
    }

    private static Button offerButton(String name, Field field, Supplier<List<Value>> values) {
        Button button = Ui.named(
                Ui.iconButton(Feather.CHEVRON_DOWN, "Values from the sample", () -> {}),
                "offer-" + name,
                "Values for " + name);
        Runnable drop = () -> {
            List<Command> choices = values.get().stream()
                    .limit(MOST_OFFERED)
                    .map(ValueText::inField)
                    .map(text -> Command.of(Ui.oneLine(text, 60), () -> field.enter(text)))
                    .toList();
            Menus.context(
                            choices.isEmpty()
                                    ? List.of(Command.of("The sample has none", () -> {})
                                            .when(() -> false))
                                    : choices)
                    .show(field, Side.BOTTOM, 0, 0);
        };
        button.setOnAction(_ -> drop.run());
        button.setFocusTraversable(false);
        field.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.DOWN && key.isAltDown()) {
                key.consume();
                drop.run();
            }
        });
        return button;
    }
}

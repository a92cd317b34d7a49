package dev.keyloom.ui.inspector;

import dev.keyloom.model.ValueText;
import dev.keyloom.store.dynamo.value.Value;
import dev.keyloom.ui.kit.Command;
import dev.keyloom.ui.kit.Field;
import dev.keyloom.ui.kit.Menus;
import dev.keyloom.ui.kit.Ui;
import java.util.List;
import java.util.Optional;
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

    private ValueFields() {}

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
                    .map(ValueText::of)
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

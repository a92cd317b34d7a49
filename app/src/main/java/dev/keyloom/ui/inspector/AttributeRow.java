package dev.keyloom.ui.inspector;

import dev.keyloom.model.EditRefusedException;
import dev.keyloom.model.ValueText;
import dev.keyloom.store.dynamo.value.Value;
import dev.keyloom.store.dynamo.value.ValueType;
import dev.keyloom.ui.kit.Chooser;
import dev.keyloom.ui.kit.Field;
import dev.keyloom.ui.kit.Ui;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** One attribute of the item in the inspector: its name, its type and its value as text. */
final class AttributeRow extends VBox {

    /** What a row needs from its pane. */
    interface Owner {
        /** Takes the rows as they are now, or throws the reason why not. */
        void rowsChanged();

        void remove(AttributeRow row);

        /** The row beneath, if there is one. */
        Optional<AttributeRow> after(AttributeRow row);

        /** The attributes that the table's items have, with their types. */
        Map<String, ValueType> known();

        /** Those of them that this item lacks. */
        List<String> unusedNames();

        List<ValueType> types();
    }

    private final Owner owner;
    private final Field name;
    private final Chooser<ValueType> chooser = Chooser.ofTypes(this::retype);
    private final Field text;
    private ValueType type;

    /** The value as it came, which is kept for as long as its text is: a text control drops control characters. */
    private @Nullable Value original;

    private String originalText;

    /** A row for an attribute, with a null value if it is yet to be typed. A key cannot be renamed or removed here. */
    AttributeRow(Owner owner, int number, String attribute, ValueType type, @Nullable Value value, boolean isKey) {
        this.owner = owner;
        this.type = type;
        this.original = value;
        String shown = value == null ? "" : ValueFields.textOf(value);
        name = Field.line("item-name-" + number, "Attribute name", this::renamed)
                .prompting("name")
                .suggesting(owner::unusedNames);
        name.reset(attribute);
        String id = "item-value-" + number;
        text = ValueFields.fitting(id, attribute, shown, _ -> owner.rowsChanged());
        text.reset(shown);
        originalText = text.text();
        chooser.show(owner.types(), type).setAccessibleText("Type of " + attribute);
        HBox head = isKey
                ? Ui.row(
                        "attribute-head",
                        Ui.label(attribute, "key-name"),
                        Ui.icon(Feather.KEY),
                        Ui.spacer(),
                        Ui.label(type.label(), "key-type"))
                : Ui.row(
                        "attribute-head",
                        Ui.growing(Ui.styled(name, "quiet")),
                        chooser,
                        Ui.iconButton(Feather.X, "Remove the attribute", () -> owner.remove(this)));
        // Tab goes from value to value. The name and the type are reached backwards, with Shift+Tab.
        onTab(name, () -> Optional.of(text::focus));
        onTab(text, () -> owner.after(this).map(next -> next::focus));
        addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (!isKey && key.getCode() == KeyCode.DOWN && key.isAltDown()) {
                key.consume();
                chooser.requestFocus();
                chooser.show();
            }
        });
        getStyleClass().add("attribute-row");
        getChildren().addAll(head, Ui.styled(text, "mono"));
    }

    String name() {
        return name.text();
    }

    /** Whether the user has yet to fill it in, so that it is not part of the item. */
    boolean isGap() {
        return original == null && text.text().isEmpty();
    }

    boolean isBeingTyped() {
        return name.isBeingTyped() || text.isBeingTyped();
    }

    Value value() {
        if (original != null && original.type() == type && text.text().equals(originalText)) {
            return original;
        }
        try {
            return ValueText.parse(type, text.text());
        } catch (EditRefusedException refusal) {
            throw new EditRefusedException(name() + ": " + refusal.getMessage());
        }
    }

    void focus() {
        (name().isEmpty() ? name : text).focus();
    }

    /** Drops any refusal, now that the item as a whole was taken. */
    void accepted() {
        name.reset(name.text());
        text.reset(text.text());
    }

    private static void onTab(Field field, Supplier<Optional<Runnable>> move) {
        field.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.TAB && !key.isShiftDown()) {
                move.get().ifPresent(focus -> {
                    key.consume();
                    focus.run();
                });
            }
        });
    }

    private void renamed(String attribute) {
        if (isGap() && owner.known().get(attribute) instanceof ValueType known) {
            type = known;
            chooser.show(owner.types(), known);
        }
        owner.rowsChanged();
    }

    /** Text that does not suit the new type stays, with the reason, so that nothing typed is lost. */
    private void retype(ValueType chosen) {
        type = chosen;
        chooser.show(owner.types(), chosen);
        if (text.text().isEmpty() || chosen == ValueType.NULL) {
            text.reset(ValueText.blank(chosen));
        }
        try {
            text.showRefusal("");
            owner.rowsChanged();
        } catch (EditRefusedException refusal) {
            text.showRefusal(refusal.getMessage());
        }
        text.focus();
    }
}

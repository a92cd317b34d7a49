package dev.keyloom.ui.kit;

import atlantafx.base.theme.Styles;
import dev.keyloom.model.EditRefusedException;
import dev.keyloom.model.fault.DesignException;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.InvalidationListener;
import javafx.event.ActionEvent;
import javafx.scene.TraversalDirection;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;
import org.controlsfx.control.textfield.TextFields;

/**
 * Text that is edited in place. Enter or leaving it hands the text over, Escape takes it back, and a refusal is shown
 * beneath it while the text stays for mending.
 */
public final class Field extends VBox implements Editing {
    private static final KeyCombination UNDO = KeyCombination.valueOf("Shortcut+Z");
    private static final KeyCombination REDO = KeyCombination.valueOf("Shortcut+Shift+Z");

    private final TextInputControl input;
    private final Label refusal = Ui.paragraph("", "refusal");
    private final Consumer<String> accept;
    private String accepted = "";

    private Field(TextInputControl input, String id, String name, Consumer<String> accept) {
        this.input = Ui.named(input, id, name);
        this.accept = accept;
        getStyleClass().add("field");
        getChildren().addAll(input, refusal);
        Ui.show(refusal, false);
        input.addEventFilter(KeyEvent.KEY_PRESSED, this::keyPressed);
        input.focusedProperty().subscribe((_, focused) -> {
            if (!focused) {
                finishEditing();
            }
        });
    }

    /** One line. The receiver refuses a text by throwing {@link EditRefusedException}. */
    public static Field line(String id, String name, Consumer<String> accept) {
        var input = new TextField();
        input.setPrefColumnCount(4);
        return new Field(input, id, name, accept);
    }

    /** Several lines, between which Shift+Enter breaks. */
    public static Field lines(String id, String name, int rows, Consumer<String> accept) {
        var input = new TextArea();
        input.setWrapText(true);
        input.setPrefRowCount(rows);
        input.setPrefColumnCount(4);
        return new Field(input, id, name, accept);
    }

    public Field prompting(String prompt) {
        input.setPromptText(prompt);
        return this;
    }

    /** Offers names as the user types. Choosing one hands it over. */
    public Field suggesting(Supplier<? extends Collection<String>> names) {
        // Bound on first focus: each binding makes a popup, and most fields are never typed in.
        input.focusedProperty().addListener(new InvalidationListener() {
            @Override
            public void invalidated(javafx.beans.Observable focused) {
                focused.removeListener(this);
                List<String> known = List.copyOf(names.get());
                var completion = TextFields.bindAutoCompletion(
                        (TextField) input, request -> matching(known, request.getUserText()));
                completion
                        .getAutoCompletionPopup()
                        .getScene()
                        .getStylesheets()
                        .setAll(getScene().getStylesheets());
                completion.setDelay(0);
                completion.setOnAutoCompleted(_ -> finishEditing());
            }
        });
        return this;
    }

    public String text() {
        return input.getText();
    }

    /** Shows the model's text. What the user is typing stays, unless the model's text has itself changed. */
    public void show(String text) {
        if (!text.equals(accepted)) {
            reset(text);
        }
    }

    public boolean isBeingTyped() {
        return input.isFocused() && !input.getText().equals(accepted);
    }

    public void reset(String text) {
        if (!text.equals(input.getText())) {
            input.setText(text);
        }
        accepted = input.getText();
        showRefusal("");
    }

    /** Takes a text as if it had been typed and left. */
    public void enter(String text) {
        input.setText(text);
        finishEditing();
    }

    public void showRefusal(String reason) {
        Ui.say(refusal, reason);
        input.pseudoClassStateChanged(Styles.STATE_DANGER, !reason.isEmpty());
    }

    public void focus() {
        input.requestFocus();
        input.selectAll();
    }

    @Override
    public boolean finishEditing() {
        String text = input.getText();
        String before = accepted;
        showRefusal("");
        if (text.equals(before)) {
            return true;
        }
        try {
            accepted = text;
            accept.accept(text);
            return true;
        } catch (EditRefusedException | DesignException refused) {
            accepted = before;
            showRefusal(String.valueOf(refused.getMessage()));
            return false;
        }
    }

    /** What is typed comes first, so that Enter never swaps a new name for a longer one that is already there. */
    private static List<String> matching(List<String> names, String typed) {
        String start = typed.toLowerCase(Locale.ROOT);
        List<String> known = names.stream()
                .filter(name -> name.toLowerCase(Locale.ROOT).startsWith(start))
                .toList();
        return typed.isEmpty() || known.isEmpty() || known.contains(typed)
                ? List.of()
                : Stream.concat(Stream.of(typed), known.stream()).toList();
    }

    private void keyPressed(KeyEvent key) {
        boolean untouched = input.getText().equals(accepted);
        if (key.getCode() == KeyCode.ENTER && key.isShiftDown() && input instanceof TextArea) {
            input.replaceSelection("\n");
        } else if (key.getCode() == KeyCode.ENTER && !key.isShortcutDown()) {
            if (finishEditing()) {
                fireEvent(new ActionEvent());
            }
        } else if (key.getCode() == KeyCode.ESCAPE && !untouched) {
            reset(accepted);
        } else if (key.getCode() == KeyCode.TAB && input instanceof TextArea) {
            input.requestFocusTraversal(key.isShiftDown() ? TraversalDirection.PREVIOUS : TraversalDirection.NEXT);
        } else if (untouched && (UNDO.match(key) || REDO.match(key))) {
            // With nothing typed, Undo means the model's, which the text control would swallow.
            fireEvent(key.copyFor(this, this));
        } else {
            return;
        }
        key.consume();
    }
}

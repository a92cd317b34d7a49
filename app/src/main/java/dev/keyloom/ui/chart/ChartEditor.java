package dev.keyloom.ui.chart;

import dev.keyloom.model.EditRefusedException;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.ui.kit.Clipboards;
import dev.keyloom.ui.kit.CodeText;
import dev.keyloom.ui.kit.Editing;
import dev.keyloom.ui.kit.SuggestionBox;
import dev.keyloom.ui.kit.Ui;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.geometry.BoundingBox;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Pane;
import org.jspecify.annotations.Nullable;

/** The text field that opens over a chart's cell, with its hints beneath. A refused text stays in it, with the reason. */
final class ChartEditor extends Pane implements Editing {
    private static final double ROOM_TO_TYPE = 40;

    private final TextField input = Ui.named(Ui.styled(new TextField(), "cell-editor"), "chart-editor", "Cell");
    private final SuggestionBox hints = new SuggestionBox("chart-hints");
    private final Node home;
    private final Consumer<KeyEvent> leaving;
    private Bounds cell = new BoundingBox(0, 0, 0, 0);
    private @Nullable CellEdit edit;
    private boolean hintsAreStale;

    /** The keyboard goes back to the home node, and the key that took the text is passed on to move the caret. A refused text is given up only when the chart goes out of sight. */
    ChartEditor(Node home, Consumer<KeyEvent> leaving, Consumer<String> givenUp) {
        this.home = home;
        this.leaving = leaving;
        setPickOnBounds(false);
        setVisible(false);
        input.setManaged(false);
        getChildren().add(input);
        input.addEventFilter(KeyEvent.KEY_PRESSED, this::keyPressed);
        input.textProperty().subscribe((_, text) -> {
            if (edit != null) {
                edit.typed(text);

                showHintsSoon();
            }
        });
        input.focusedProperty().subscribe((_, focused) -> {
            // Turning to another window is not leaving the cell.
            if (!focused && getScene() != null && !input.equals(getScene().getFocusOwner())) {
                finishEditing();
            }
        });
        sceneProperty().subscribe((_, scene) -> {
            if (scene == null && edit != null && !finishEditing()) {
                givenUp.accept(input.getText());
                cancel();
            }
        });
    }

    /** Opens on a cell, with its text or with a first typed character in its place. */
    void open(CellEdit opened, Bounds inScene, @Nullable String typed) {
        edit = null;
        input.setText(opened.text());
        edit = opened;
        moveTo(inScene);
        setVisible(true);
        // At the top of the scene, the hints are not cut off at the edge of the chart.
        if (hints.getParent() == null) {
            ((Pane) getScene().getRoot()).getChildren().add(hints);
        }
        input.requestFocus();
        input.selectAll();
        if (typed != null) {
            input.replaceSelection(typed);
        }
        showHints();
    }

    void moveTo(Bounds inScene) {
        cell = sceneToLocal(inScene);
        double width = Math.min(
                getWidth(), Math.max(cell.getWidth(), input.getLength() * CodeText.CHARACTER_WIDTH + ROOM_TO_TYPE));
        input.resizeRelocate(
                Math.max(0, Math.min(cell.getMinX(), getWidth() - width)), cell.getMinY(), width, cell.getHeight());
    }

    @Override
    public boolean finishEditing() {
        CellEdit open = edit;
        if (open == null) {
            return true;
        }
        try {
            edit = null;
            if (input.getText().equals(open.text())) {
                open.cancel();
            } else {
                open.commit(input.getText());
            }
            close();
            return true;
        } catch (EditRefusedException | DesignException refused) {
            edit = open;
            show(new CellEdit.Hints(List.of(), String.valueOf(refused.getMessage()), "", true));
            return false;
        }
    }

    private void cancel() {
        Optional.ofNullable(edit).ifPresent(CellEdit::cancel);
        close();
    }

    private void close() {
        edit = null;
        if (getScene() != null && input.equals(getScene().getFocusOwner())) {
            home.requestFocus();
        }
        setVisible(false);
        if (hints.getParent() instanceof Pane top) {
            top.getChildren().remove(hints);
        }
    }

    /** The caret moves only after the text has changed or the key has been passed on. */
    private void showHintsSoon() {
        hintsAreStale = true;
        Platform.runLater(this::showStaleHints);
    }

    private void showStaleHints() {
        if (hintsAreStale) {
            showHints();
        }
    }

    private void showHints() {
        hintsAreStale = false;
        if (edit != null) {
            moveTo(localToScene(cell));
            show(edit.hints(input.getText(), input.getCaretPosition()));
        }
    }

    private void show(CellEdit.Hints shown) {
        Label outcome = shown.isFault()
                ? Ui.paragraph(shown.outcome(), "refusal")
                : Ui.label(Ui.oneLine(shown.outcome(), 60), "mono", "muted");
        outcome.setMaxWidth(420);
        Point2D corner = localToScene(input.getLayoutX(), cell.getMaxY() + 2);
        hints.show(
                shown.completions().stream()
                        .map(each -> new SuggestionBox.Choice(each.label(), each.detail(), () -> insert(each)))
                        .toList(),
                shown.outcome().isEmpty()
                        ? List.of()
                        : List.of(Ui.styled(SuggestionBox.line(outcome, shown.reach()), "outcome")),
                corner.getX(),
                corner.getY());
        hints.resize(hints.getWidth(), hints.prefHeight(hints.getWidth()));
    }

    private void insert(CellEdit.Completion completion) {
        completion.alongside().run();
        input.replaceText(
                Math.min(completion.start(), input.getLength()),
                Math.min(completion.end(), input.getLength()),
                completion.text());
    }

    private void keyPressed(KeyEvent key) {
        // Fast typing must not pick a completion of what was there a moment ago.
        showStaleHints();
        if (hints.handle(key)) {
            return;
        }
        switch (key.getCode()) {
            case ESCAPE -> cancel();
            case V -> {
                if (!key.isShortcutDown() || !Clipboards.take().text().strip().matches("(?s).*[\\t\\n].*")) {
                    return;
                }
                // Rows are for the chart, wherever they are pasted.
                cancel();
                leaving.accept(key);
            }
            case ENTER, TAB, UP, DOWN -> {
                if (finishEditing()) {
                    leaving.accept(key);
                }
            }
            case LEFT, RIGHT, HOME, END -> {
                showHintsSoon();
                return;
            }
            default -> {
                return;
            }
        }
        key.consume();
    }
}

package dev.keyloom.ui.partitions;

import static java.util.Objects.requireNonNullElse;

import dev.keyloom.model.EditRefusedException;
import dev.keyloom.ui.kit.Editing;
import dev.keyloom.ui.kit.Ui;
import javafx.geometry.Bounds;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Pane;
import org.jspecify.annotations.Nullable;

/** The text field that opens over a cell. A refused value stays in it, with the reason beneath. */
final class CellEditor extends Pane implements Editing {
    private static final double MIN_WIDTH = 260;

    private final PartitionGrid grid;
    private final PartitionsViewModel model;
    private final RowActions actions;
    private final TextField input = Ui.named(Ui.styled(new TextField(), "cell-editor"), "cell-editor", "Value");
    private final Label refusal = Ui.paragraph("", "cell-refusal");
    private RowActions.@Nullable Target target;

    CellEditor(PartitionGrid grid, PartitionsViewModel model, RowActions actions) {
        this.grid = grid;
        this.model = model;
        this.actions = actions;
        setPickOnBounds(false);
        setVisible(false);
        input.setManaged(false);
        refusal.setManaged(false);
        getChildren().addAll(input, refusal);
        input.addEventFilter(KeyEvent.KEY_PRESSED, this::keyPressed);
        model.rows().subscribe((before, after) -> {
            if (target != null && !before.source().equals(after.source())) {
                actions.giveUp(input.getText());
                close();
            }
        });
        input.textProperty().subscribe((_, _) -> refusal.setVisible(false));
        input.focusedProperty().subscribe((_, focused) -> {
            // Turning to another window is not leaving the cell.
            if (!focused && getScene() != null && !input.equals(getScene().getFocusOwner())) {
                finishEditing();
            }
        });
    }

    /** Opens on the cell under the caret, with its value or with a first typed character in its place. */
    void open(@Nullable String typed) {
        actions.editableCell().ifPresent(edited -> {
            target = edited;
            grid.skip(grid.columns().skippedToShow(model.caretColumn()));
            grid.layout();
            Bounds bounds = grid.caretBounds().orElseThrow();
            double width = Math.min(
                    grid.getWidth(),
                    Math.max(bounds.getWidth(), edited.cell().text().length() > 16 ? MIN_WIDTH : 0));
            input.resizeRelocate(
                    Math.min(bounds.getMinX(), grid.getWidth() - width), bounds.getMinY(), width, bounds.getHeight());
            input.setText(requireNonNullElse(typed, edited.cell().text()));
            refusal.setVisible(false);
            setVisible(true);
            input.requestFocus();
            input.selectRange(typed == null ? 0 : input.getLength(), input.getLength());
        });
    }

    @Override
    public boolean finishEditing() {
        RowActions.Target edited = target;
        if (edited == null) {
            return true;
        }
        try {
            target = null;
            if (!input.getText().equals(edited.cell().text())) {
                actions.setCell(edited, input.getText());
            }
            close();
            return true;
        } catch (EditRefusedException refused) {
            target = edited;
            showRefusal(refused.getMessage());
            return false;
        }
    }

    private void close() {
        target = null;
        if (input.equals(getScene().getFocusOwner())) {
            grid.requestFocus();
        }
        setVisible(false);
    }

    private void showRefusal(String reason) {
        refusal.setText(reason + "\nEscape leaves the value as it was.");
        refusal.applyCss();
        double width = Math.min(refusal.prefWidth(-1), Math.min(380, grid.getWidth()));
        double height = refusal.prefHeight(width);
        double below = input.getLayoutY() + input.getHeight();
        refusal.resizeRelocate(
                Math.min(input.getLayoutX(), grid.getWidth() - width),
                below + height > grid.getHeight() ? input.getLayoutY() - height : below,
                width,
                height);
        refusal.setVisible(true);
    }

    private void keyPressed(KeyEvent key) {
        switch (key.getCode()) {
            case ESCAPE -> close();
            case ENTER -> finishEditing();
            case TAB -> {
                if (finishEditing()) {
                    model.moveToColumn(model.caretColumn() + (key.isShiftDown() ? -1 : 1));
                }
            }
            default -> {
                return;
            }
        }
        key.consume();
    }
}

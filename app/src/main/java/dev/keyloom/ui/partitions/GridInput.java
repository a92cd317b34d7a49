package dev.keyloom.ui.partitions;

import dev.keyloom.ui.kit.Clipboards;
import dev.keyloom.ui.kit.Keys;
import dev.keyloom.ui.kit.Ui;
import java.util.Optional;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.util.Duration;

/** The grid's mouse and keyboard, as a spreadsheet has them. */
final class GridInput {
    private static final Duration TOOLTIP_DELAY = Duration.millis(600);

    private final PartitionGrid grid;
    private final PartitionsViewModel model;
    private final RowActions actions;
    private final CellEditor editor;
    private final Tooltip wholeValue = new Tooltip();
    private double scrolledDown;
    private double scrolledRight;

    private GridInput(PartitionGrid grid, PartitionsViewModel model, RowActions actions, CellEditor editor) {
        this.grid = grid;
        this.model = model;
        this.actions = actions;
        this.editor = editor;
    }

    static void install(PartitionGrid grid, PartitionsViewModel model, RowActions actions, CellEditor editor) {
        var input = new GridInput(grid, model, actions, editor);
        grid.setOnMousePressed(input::pressed);
        grid.setOnMouseDragged(input::dragged);
        grid.setOnMouseMoved(input::hovered);
        grid.setOnScroll(input::scrolled);
        grid.setOnKeyPressed(input::keyPressed);
        grid.setOnKeyTyped(input::keyTyped);
        input.wholeValue.setShowDelay(TOOLTIP_DELAY);
        input.wholeValue.setWrapText(true);
        input.wholeValue.setMaxWidth(520);
    }

    private void pressed(MouseEvent click) {
        if (!editor.finishEditing()) {
            return;
        }
        grid.requestFocus();
        long row = grid.rowAt(click.getY());
        Optional<Rows.Row> clicked = model.rows().get().at(row);
        boolean keepsMarks =
                click.isSecondaryButtonDown() && model.caret().get().marks(row);
        if (click.getY() < Columns.HEADER_HEIGHT || clicked.isEmpty() || keepsMarks) {
            return;
        }
        if (click.getClickCount() == 2
                && click.isPrimaryButtonDown()
                && row == model.caret().get().row()) {
            editor.open(null);
        } else {
            model.moveTo(row, grid.slotsOf(clicked.get()).cellAt(click.getX()), click.isShiftDown());
        }
    }

    private void dragged(MouseEvent drag) {
        long row = grid.rowAt(drag.getY());
        if (drag.isPrimaryButtonDown()
                && grid.isFocused()
                && model.caret().get().isSet()
                && row != model.caret().get().row()) {
            model.moveTo(row, model.caret().get().column(), true);
        }
    }

    /** A value that its cell cuts short is shown whole in a tooltip. */
    private void hovered(MouseEvent mouse) {
        String text = model.rows()
                .get()
                .at(grid.rowAt(mouse.getY()))
                .filter(_ -> mouse.getY() >= Columns.HEADER_HEIGHT)
                .map(row -> cutValueAt(row, mouse.getX()))
                .orElse("");
        if (!text.equals(wholeValue.getText())) {
            wholeValue.hide();
            wholeValue.setText(text);
            if (text.isEmpty()) {
                Tooltip.uninstall(grid, wholeValue);
            } else {
                Tooltip.install(grid, wholeValue);
            }
        }
    }

    private String cutValueAt(Rows.Row row, double x) {
        Slots slots = grid.slotsOf(row);
        int cell = slots.cellAt(x);
        String text = row.cells().get(cell).text();
        return Columns.widthOf(text) > slots.width(cell) ? Ui.oneLine(text) : "";
    }

    private void scrolled(ScrollEvent scroll) {
        if (!editor.finishEditing()) {
            return;
        }
        // A wheel's notch is one row's height; a touchpad sends small steps that have to add up.
        scrolledDown -= 2 * scroll.getDeltaY() / Columns.ROW_HEIGHT;
        scrolledRight -= scroll.getDeltaX() / Columns.ROW_HEIGHT;
        model.scrollBy((long) scrolledDown);
        grid.skip(grid.columns().skipped() + (int) scrolledRight);
        scrolledDown %= 1;
        scrolledRight %= 1;
        scroll.consume();
    }

    private void keyPressed(KeyEvent key) {
        if (key.isShortcutDown() ? shortcutPressed(key) : plainPressed(key)) {
            key.consume();
        }
    }

    private boolean shortcutPressed(KeyEvent key) {
        int column = model.caret().get().column();
        switch (key.getCode()) {
            case HOME, UP -> model.moveTo(0, column, key.isShiftDown());
            case END, DOWN -> model.moveTo(Long.MAX_VALUE, column, key.isShiftDown());
            case A -> {
                model.moveTo(Long.MAX_VALUE, column, false);
                model.moveTo(0, column, true);
            }
            case C -> actions.copy(Clipboards::put);
            case V -> actions.paste(Clipboards.take());
            default -> {
                return false;
            }
        }
        return true;
    }

    private boolean plainPressed(KeyEvent key) {
        boolean extend = key.isShiftDown();
        int column = model.caretColumn();
        switch (key.getCode()) {
            case UP -> model.moveBy(-1, extend);
            case DOWN -> model.moveBy(1, extend);
            case PAGE_UP -> model.moveBy(-model.fullRows(), extend);
            case PAGE_DOWN -> model.moveBy(model.fullRows(), extend);
            case LEFT -> model.moveToColumn(column - 1);
            case RIGHT -> model.moveToColumn(column + 1);
            case HOME -> model.moveToColumn(0);
            case END -> model.moveToColumn(Integer.MAX_VALUE);
            case ENTER, F2 -> editor.open(null);
            case DELETE, BACK_SPACE -> actions.delete();
            case ESCAPE -> model.moveToColumn(column);
            case TAB -> {
                // At either end of the row, Tab leaves the grid.
                model.moveToColumn(column + (extend ? -1 : 1));
                return model.caretColumn() != column;
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    private void keyTyped(KeyEvent key) {
        Keys.characterOf(key).ifPresent(typed -> {
            editor.open(typed);
            key.consume();
        });
    }
}

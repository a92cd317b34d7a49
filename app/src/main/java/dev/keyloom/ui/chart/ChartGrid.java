package dev.keyloom.ui.chart;

import dev.keyloom.exchange.chart.Chart;
import dev.keyloom.exchange.sheet.Clipping;
import dev.keyloom.model.Lists;
import dev.keyloom.model.Wording;
import dev.keyloom.ui.kit.Changes;
import dev.keyloom.ui.kit.Clipboards;
import dev.keyloom.ui.kit.Command;
import dev.keyloom.ui.kit.Keys;
import dev.keyloom.ui.kit.Look;
import dev.keyloom.ui.kit.Menus;
import dev.keyloom.ui.kit.Ui;
import dev.keyloom.ui.session.Address;
import dev.keyloom.ui.session.Session;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/** A chart with a spreadsheet's mouse and keyboard. The row under the caret is the selection. */
public final class ChartGrid extends StackPane {
    private static final int ROWS_A_PAGE = 8;

    private final Session session;
    private final ChartViewModel model;
    private final ChartTable table = new ChartTable(cell -> cell.setOnMousePressed(press -> pressed(cell, press)));
    private final ChartEditor editor = new ChartEditor(table, this::editorLeft, this::giveUp);
    private final Label advice = Ui.label("", "muted", "chart-advice");
    private List<ChartViewModel.Row> rows = List.of();
    private int columns;
    private int row = -1;
    private int column;

    public ChartGrid(Session session, ChartViewModel model, String id, String name) {
        this.session = session;
        this.model = model;
        Ui.named(table, id, name);
        advice.setMouseTransparent(true);
        getChildren().addAll(table, advice, editor);
        setMinHeight(0);
        table.addEventFilter(KeyEvent.KEY_PRESSED, this::keyPressed);
        table.addEventFilter(
                KeyEvent.KEY_TYPED,
                key -> Keys.characterOf(key).ifPresent(typed -> {
                    key.consume();
                    open(typed);
                }));
        table.addEventFilter(ScrollEvent.SCROLL, scroll -> {
            if (!editor.finishEditing()) {
                scroll.consume();
            }
        });
        table.setOnContextMenuRequested(request -> Menus.context(commands(() -> Optional.of(this)))
                .show(getScene().getWindow(), request.getScreenX(), request.getScreenY()));
        Changes.listen(
                this::refresh,
                session.revision(),
                session.navigation().source(),
                session.navigation().selection());
    }

    /** Shows the model as it is now. A chart that is out of sight waits until it is given the keyboard again. */
    public void refresh() {
        if (getScene() == null) {
            return;
        }
        List<ChartViewModel.Column> headings = model.columns();
        rows = model.rows();
        columns = headings.size();
        Ui.say(advice, rows.isEmpty() ? model.advice() : "");
        var invitation = new ArrayList<>(Collections.nCopies(columns, ChartViewModel.Cell.BLANK));
        invitation.set(0, ChartViewModel.Cell.plain(model.invitation()));
        table.show(
                headings,
                Lists.plus(rows, new ChartViewModel.Row(new Address.WholeModel(), Look.ADD_MARK, invitation)));
        int selected = selectedRow();
        boolean jumps =
                selected >= 0 && selected != row && !editor.isVisible() && !(row == rows.size() && table.isFocused());
        row = jumps ? selected : Math.min(row, rows.size());
        column = Math.min(column, columns - 1);
        table.showCaret(row, column);
        if (jumps) {
            table.revealCaret();
        } else if (editor.isVisible()) {
            table.layout();
            table.caretBounds().ifPresent(editor::moveTo);
        }
    }

    public void focus() {
        table.requestFocus();
        refresh();
        if (row == rows.size() && row > 0) {
            moveTo(selectedRow() >= 0 ? selectedRow() : row - 1, column);
        } else if (row < 0
                || current()
                        .filter(under -> !under.address()
                                .equals(session.navigation().selection().get().owner()))
                        .isPresent()) {
            moveTo(row, column);
        } else {
            table.revealCaret();
        }
    }

    /** Goes to the empty row at the end, ready for a name. */
    public void startRow() {
        if (editor.finishEditing()) {
            table.requestFocus();
            moveTo(rows.size(), 0);
            open(null);
        }
    }

    /** What can be done with whichever chart is shown. They are also its context menu. */
    public static List<Command> commands(Supplier<Optional<ChartGrid>> shown) {
        BiFunction<String, Consumer<ChartGrid>, Command> command =
                (label, action) -> Command.of(label, () -> shown.get().ifPresent(action))
                        .when(() -> shown.get().isPresent());
        return List.of(
                command.apply("Copy Chart as Markdown", grid -> grid.copy(Chart::markdown)),
                command.apply("Copy Chart as CSV", grid -> grid.copy(Chart::csv)),
                command.apply("Copy Chart for a Spreadsheet", grid -> grid.copy(Chart::tabs)),
                command.apply(
                        "Paste Rows into Chart",
                        grid -> grid.session.attempt(
                                () -> grid.model.paste(Clipboards.take().text()))),
                command.apply("Delete Row of Chart", grid -> grid.current().ifPresent(grid.model::delete))
                        .when(() -> shown.get().flatMap(ChartGrid::current).isPresent()));
    }

    /** A button that drops down the ways to copy the chart. */
    public MenuButton copyButton() {
        MenuButton button = Ui.unshrinkable(Ui.named(new MenuButton("Copy as"), "copy-chart", "Copy the chart"));
        button.getItems()
                .addAll(
                        Ui.menuItem("Markdown", () -> copy(Chart::markdown)),
                        Ui.menuItem("CSV", () -> copy(Chart::csv)),
                        Ui.menuItem("Spreadsheet rows", () -> copy(Chart::tabs)));
        return button;
    }

    private void editorLeft(KeyEvent key) {
        if (key.getCode() == KeyCode.V) {
            session.attempt(this::paste);
        } else {
            move(key);
        }
    }

    /** The new row need not be the last: a filter may have let go of the one that was selected. */
    private void addRow(String name) {
        model.add(name);
        row = selectedRow();
    }

    private int selectedRow() {
        return rows.stream()
                .map(ChartViewModel.Row::address)
                .toList()
                .indexOf(session.navigation().selection().get().owner());
    }

    private void giveUp(String typed) {
        session.notice().set(new Session.Notice("The cell was not changed to " + typed, true));
    }

    private void copy(Function<Chart, String> format) {
        Chart chart = model.asText();
        Clipboards.put(Clipping.ofText(format.apply(chart)));
        session.tell("Copied " + Wording.count(chart.rows().size(), "row"));
    }

    private Optional<ChartViewModel.Row> current() {
        return row >= 0 && row < rows.size() ? Optional.of(rows.get(row)) : Optional.empty();
    }

    private Optional<CellEdit> editable() {
        return row == rows.size()
                ? Optional.of(CellEdit.of("", this::addRow))
                : current().flatMap(under -> model.edit(under, column));
    }

    private void open(@Nullable String typed) {
        editable()
                .ifPresentOrElse(
                        edit -> table.revealCaret().ifPresent(bounds -> editor.open(edit, bounds, typed)),
                        () -> session.tell("This follows from the intent and the keys"));
    }

    private void moveTo(int toRow, int toColumn) {
        row = Math.clamp(toRow, 0, rows.size());
        column = row == rows.size() ? 0 : Math.clamp(toColumn, 0, columns - 1);
        table.showCaret(row, column);
        table.revealCaret();
        current().ifPresent(under -> {
            session.navigation().select(under.address());
            model.visit(column);
        });
    }

    private void pressed(ChartCell cell, MouseEvent press) {
        int pressedRow = cell.getIndex();
        if (cell.isEmpty() || !editor.finishEditing()) {
            return;
        }
        table.requestFocus();
        moveTo(pressedRow, cell.column());
        if (press.isPrimaryButtonDown() && (press.getClickCount() == 2 || pressedRow == rows.size())) {
            // Otherwise the table would take the keyboard back.
            press.consume();
            open(null);
        }
    }

    private void move(KeyEvent key) {
        int step = key.isShiftDown() ? -1 : 1;
        switch (key.getCode()) {
            case UP -> moveTo(key.isShortcutDown() ? 0 : row - 1, column);
            case DOWN -> moveTo(key.isShortcutDown() ? rows.size() - 1 : row + 1, column);
            case ENTER -> moveTo(row + step, column);
            case PAGE_UP -> moveTo(row - ROWS_A_PAGE, column);
            case PAGE_DOWN -> moveTo(row + ROWS_A_PAGE, column);
            case LEFT -> moveTo(row, column - 1);
            case RIGHT -> moveTo(row, column + 1);
            case HOME -> moveTo(row, 0);
            case END -> moveTo(row, columns);
            default ->
                moveTo(Math.floorDiv(row * columns + column + step, columns), Math.floorMod(column + step, columns));
        }
    }

    private void keyPressed(KeyEvent key) {
        switch (key.getCode()) {
            case ENTER, F2 -> {
                if (key.isShortcutDown()) {
                    return;
                }
                open(null);
            }
            case UP, DOWN, PAGE_UP, PAGE_DOWN, LEFT, RIGHT, HOME, END -> move(key);
            case TAB -> {
                // At either end of the chart, Tab leaves it.
                if (key.isShiftDown() ? row <= 0 && column == 0 : row == rows.size()) {
                    return;
                }
                move(key);
            }
            case DELETE, BACK_SPACE -> session.attempt(this::clear);
            case C, V -> {
                if (!key.isShortcutDown()) {
                    return;
                }
                session.attempt(key.getCode() == KeyCode.C ? this::copyCell : this::paste);
            }
            default -> {
                return;
            }
        }
        key.consume();
    }

    private void clear() {
        current().ifPresent(under -> {
            if (column == 0) {
                model.delete(under);
            } else {
                model.edit(under, column).ifPresent(edit -> edit.commit(""));
            }
        });
    }

    private void copyCell() {
        current()
                .ifPresent(under ->
                        Clipboards.put(Clipping.ofText(under.cells().get(column).text())));
    }

    private void paste() {
        Clipping clipping = Clipboards.take();
        if (model.holdsRows(clipping.text())) {
            model.paste(clipping.text());
        } else {
            editable().ifPresent(edit -> edit.commit(clipping.value()));
        }
    }
}

package dev.keyloom.ui.chart;

import dev.keyloom.ui.kit.CodeText;
import dev.keyloom.ui.kit.Look;
import dev.keyloom.ui.kit.Ui;
import java.util.ArrayList;
import java.util.List;
import javafx.beans.property.ObjectProperty;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TableCell;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Draws one cell: a mark, its text, and a note beneath. */
final class ChartCell extends TableCell<ObjectProperty<ChartViewModel.Row>, ChartViewModel.Cell> {
    private static final PseudoClass CARET = PseudoClass.getPseudoClass("caret");
    private static final PseudoClass CURRENT = PseudoClass.getPseudoClass("current");
    private static final PseudoClass FAULT = PseudoClass.getPseudoClass("fault");
    private static final double PADDING = 14;
    private static final double LEAST_HEIGHT = 42;
    private static final double LINE_HEIGHT = 16;
    private static final double MARGINS = 10;
    private static final double MARK_WIDTH = 21;

    /** How many letters of a name fit in the room of one letter of code. */
    private static final double NAME_DENSITY = 1.02;

    private final int column;
    private final Label plain = Ui.label("");
    private final CodeText code = new CodeText();
    private final Label note = Ui.label("", "note");
    private final VBox lines = Ui.growing(Ui.column("cell-lines"));
    private final HBox content = Ui.row("cell-content", lines);
    private String markShown = "";

    ChartCell(int column, boolean isFigure) {
        this.column = column;
        getStyleClass().add(column == 0 ? "name-cell" : isFigure ? "figure-cell" : "text-cell");
        lines.setMinWidth(0);
        content.prefWidthProperty().bind(widthProperty().subtract(PADDING));
        content.maxWidthProperty().bind(content.prefWidthProperty());
        widthProperty().subscribe((_, _) -> updateItem(getItem(), isEmpty()));
        setOnMouseEntered(_ -> offerWholeText());
    }

    /** The height in which a cell of some width shows all its code, or all of a name. */
    static double heightOf(ChartViewModel.Cell cell, double width, int column) {
        List<String> lines = column == 0 && cell.text().contains(" ")
                ? CodeText.lines(cell.text(), (width - PADDING - MARK_WIDTH) * NAME_DENSITY)
                : linesOf(cell, width);
        return Math.max(LEAST_HEIGHT, (lines.size() + (hasNote(cell, lines) ? 1 : 0)) * LINE_HEIGHT + MARGINS);
    }

    private static List<String> linesOf(ChartViewModel.Cell cell, double width) {
        return cell.isCode() ? CodeText.lines(cell.text(), width - PADDING) : List.of();
    }

    private static boolean hasNote(ChartViewModel.Cell cell, List<String> lines) {
        return !cell.note().isEmpty() && (lines.size() < 2 || cell.face() != ChartViewModel.Face.LONG_CODE);
    }

    int column() {
        return column;
    }

    void showCaret(int caretRow, int caretColumn) {
        pseudoClassStateChanged(CURRENT, !isEmpty() && getIndex() == caretRow);
        pseudoClassStateChanged(CARET, !isEmpty() && getIndex() == caretRow && column == caretColumn);
    }

    void showMark(String styleClass) {
        if (!styleClass.equals(markShown)) {
            markShown = styleClass;
            content.getChildren()
                    .setAll(
                            styleClass.isEmpty()
                                    ? List.of(lines)
                                    : List.of(new StackPane(Look.mark(styleClass)), lines));
        }
        plain.pseudoClassStateChanged(PseudoClass.getPseudoClass("invitation"), styleClass.equals(Look.ADD_MARK));
    }

    @Override
    protected void updateItem(ChartViewModel.@Nullable Cell cell, boolean empty) {
        super.updateItem(cell, empty);
        setGraphic(cell == null ? null : content);
        pseudoClassStateChanged(FAULT, cell != null && cell.isFault());
        if (cell == null) {
            setTooltip(null);
            return;
        }
        List<String> codeLines = linesOf(cell, getWidth());
        plain.setText(cell.isCode() ? "" : Ui.oneLine(cell.text()));
        plain.setWrapText(column == 0 && cell.text().contains(" "));
        code.show(codeLines);
        note.setText(Ui.oneLine(cell.note()));
        // A hidden node is styled like any other, and styles are most of what a chart takes to open.
        var parts = new ArrayList<Node>();
        if (!cell.text().isEmpty()) {
            parts.add(cell.isCode() ? code : plain);
        }
        if (hasNote(cell, codeLines)) {
            parts.add(note);
        }
        if (!parts.equals(lines.getChildren())) {
            lines.getChildren().setAll(parts);
        }
        setAccessibleText((cell.text() + "\n" + cell.note()).strip());
    }

    /** A tooltip is a window, too costly for every cell to have one ready. */
    private void offerWholeText() {
        ChartViewModel.Cell cell = getItem();
        if (cell == null
                || Math.max(cell.text().length(), cell.note().length()) * CodeText.CHARACTER_WIDTH
                        <= getWidth() - PADDING) {
            setTooltip(null);
            return;
        }
        var whole = new Tooltip();
        whole.textProperty().bind(accessibleTextProperty());
        whole.setWrapText(true);
        whole.setMaxWidth(520);
        setTooltip(whole);
    }
}

package dev.keyloom.ui.chart;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import dev.keyloom.ui.kit.Changes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.css.PseudoClass;
import javafx.geometry.Bounds;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.control.skin.VirtualFlow;

/** Draws a chart's rows, and knows where each cell is. It has no selection and no keys of its own. */
final class ChartTable extends TableView<ObjectProperty<ChartViewModel.Row>> {

    private static final double SCROLL_BAR_ROOM = 8;
    private static final double BORDERS = 2;
    private static final double HEADER_HEIGHT = 27;
    private static final PseudoClass FITS = PseudoClass.getPseudoClass("fits");

    private final Set<ChartCell> cells = Collections.newSetFromMap(new WeakHashMap<>());
    private final Consumer<ChartCell> prepare;
    private List<ChartViewModel.Column> shown = List.of();
    private List<TableColumn<ObjectProperty<ChartViewModel.Row>, ChartViewModel.Cell>> leaves = List.of();
    private int caretRow = -1;
    private int caretColumn;
    private boolean hasShrunk;

    /** Each cell is handed over once, to be given its mouse. */
    ChartTable(Consumer<ChartCell> prepare) {
        this.prepare = prepare;
        getStyleClass().addAll("chart-table", Styles.BORDERED, Tweaks.EDGE_TO_EDGE);
        setSelectionModel(null);
        setRowFactory(_ -> new TableRow<>() {
            @Override
            protected double computePrefHeight(double width) {
                return getItem() == null
                        ? ChartCell.heightOf(ChartViewModel.Cell.BLANK, 0, 0)
                        : heightOf(getItem().get());
            }
        });
        setMinHeight(0);
        Changes.listen(this::fitColumns, widthProperty(), heightProperty());
        heightProperty().subscribe((before, now) -> hasShrunk = now.doubleValue() < before.doubleValue());
    }

    /** Findings that appear take room from the chart, which must not hide the caret. */
    @Override
    protected void layoutChildren() {
        super.layoutChildren();
        if (hasShrunk && isFocused() && caretRow >= 0) {
            flow().ifPresent(flow -> {
                flow.layout();
                flow.scrollTo(caretRow);
            });
        }
        hasShrunk = false;
    }

    void show(List<ChartViewModel.Column> columns, List<ChartViewModel.Row> rows) {
        Function<List<ChartViewModel.Column>, List<String>> headings = all -> all.stream()
                .map(column -> column.group() + "\n" + column.title())
                .toList();
        boolean sameHeadings = headings.apply(columns).equals(headings.apply(shown));
        shown = columns;
        if (!sameHeadings) {
            getItems().clear();
            buildColumns();
        }
        // A row changes inside its property: any change to the list itself has the table build all its cells anew.
        getItems().remove(Math.min(rows.size(), getItems().size()), getItems().size());
        IntStream.range(0, getItems().size())
                .filter(i -> !rows.get(i).equals(getItems().get(i).get()))
                .forEach(i -> getItems().get(i).set(rows.get(i)));
        getItems()
                .addAll(rows.stream()
                        .skip(getItems().size())
                        .map(SimpleObjectProperty::new)
                        .toList());
        fitColumns();
        cells.forEach(this::dress);
    }

    void showCaret(int row, int column) {
        caretRow = row;
        caretColumn = column;
        cells.forEach(this::dress);
    }

    /** Scrolls the caret into view, and gives its bounds in the scene. */
    Optional<Bounds> revealCaret() {
        applyCss();
        layout();
        if (caretRow >= 0) {
            // From afar, the flow only comes near a row. Once the row has a cell, it comes all the way.
            for (int pass = 0; pass < 2; pass++) {
                flow().ifPresent(flow -> flow.scrollTo(caretRow));
                layout();
            }
            Bounds view = localToScene(getLayoutBounds());
            if (caretBounds()
                    .filter(cell -> cell.getMinX() >= view.getMinX() - 1 && cell.getMaxX() <= view.getMaxX() + 1)
                    .isEmpty()) {
                scrollToColumn(leaves.get(caretColumn));
                layout();
            }
        }
        return caretBounds();
    }

    Optional<Bounds> caretBounds() {
        return cells.stream()
                .filter(cell -> cell.getIndex() == caretRow
                        && cell.column() == caretColumn
                        && cell.getScene() != null
                        && cell.getParent().isVisible()
                        && leaves.contains(cell.getTableColumn()))
                .findFirst()
                .map(cell -> cell.localToScene(cell.getLayoutBounds()));
    }

    private Optional<VirtualFlow<?>> flow() {
        return lookup(".virtual-flow") instanceof VirtualFlow<?> flow ? Optional.of(flow) : Optional.empty();
    }

    private void buildColumns() {
        leaves = IntStream.range(0, shown.size()).mapToObj(this::leaf).toList();
        var top = new ArrayList<TableColumn<ObjectProperty<ChartViewModel.Row>, ?>>();
        for (int i = 0; i < shown.size(); i++) {
            String group = shown.get(i).group();
            if (!group.isEmpty() && (i == 0 || !group.equals(shown.get(i - 1).group()))) {
                top.add(new TableColumn<>(group));
                top.getLast().setReorderable(false);
            }
            (group.isEmpty() ? top : top.getLast().getColumns()).add(leaves.get(i));
        }
        getColumns().setAll(top);
    }

    private TableColumn<ObjectProperty<ChartViewModel.Row>, ChartViewModel.Cell> leaf(int number) {
        ChartViewModel.Column column = shown.get(number);
        var leaf = new TableColumn<ObjectProperty<ChartViewModel.Row>, ChartViewModel.Cell>(column.title());
        leaf.setCellValueFactory(
                row -> row.getValue().map(shownRow -> shownRow.cells().get(number)));
        leaf.setCellFactory(_ -> {
            var cell = new ChartCell(number, column.isFigure());
            Changes.listen(() -> dress(cell), cell.indexProperty(), cell.itemProperty());
            cells.add(cell);
            prepare.accept(cell);
            return cell;
        });
        leaf.setSortable(false);
        leaf.setReorderable(false);
        leaf.getStyleClass().add(column.isFigure() ? "figures-column" : "text-column");
        return leaf;
    }

    private void dress(ChartCell cell) {
        int row = cell.getIndex();
        if (row < 0) {
            return;
        }
        cell.setId("cell-" + row + "-" + cell.column());
        cell.showCaret(caretRow, caretColumn);
        cell.showMark(
                cell.column() == 0 && row < getItems().size()
                        ? getItems().get(row).get().mark()
                        : "");
    }

    private double heightOf(ChartViewModel.Row row) {
        return IntStream.range(0, Math.min(leaves.size(), row.cells().size()))
                .mapToDouble(i ->
                        ChartCell.heightOf(row.cells().get(i), leaves.get(i).getWidth(), i))
                .max()
                .orElse(0);
    }

    private boolean rowsFit(double room) {
        double left = room;
        for (int i = 0; i < getItems().size() && left > 0; i++) {
            left -= heightOf(getItems().get(i).get());
        }
        return left > 0;
    }

    /** The room beyond the least widths goes first to the columns that want it, and then to all but the figures. */
    private void fitColumns() {
        double headers = HEADER_HEIGHT
                * (shown.stream().allMatch(column -> column.group().isEmpty()) ? 1 : 2);
        boolean fits = rowsFit(getHeight() - BORDERS - headers - SCROLL_BAR_ROOM);

        // A table that was once scrolled keeps its scroll bar, even when all its rows have come to fit.
        flow().filter(_ -> fits).ifPresent(flow -> flow.setPosition(0));
        // And the two bars can keep each other there, unless the one gives up its room.
        pseudoClassStateChanged(FITS, fits);
        // Only the last column, a figure, takes the room of an absent bar. In another, row heights would change.
        double room = getWidth()
                - BORDERS
                - shown.stream().mapToDouble(ChartViewModel.Column::least).sum();
        double spare = Math.max(0, room - SCROLL_BAR_ROOM);
        double wishes = shown.stream()
                .mapToDouble(column -> column.wanted() - column.least())
                .sum();
        double granted = Math.min(1, spare / Math.max(1, wishes));
        double extra = Math.max(0, spare - wishes)
                / Math.max(
                        1, shown.stream().filter(column -> !column.isFigure()).count());
        for (int i = 0; i < leaves.size(); i++) {
            ChartViewModel.Column column = shown.get(i);
            leaves.get(i)
                    .setPrefWidth(Math.floor(column.least()
                            + granted * (column.wanted() - column.least())
                            + (column.isFigure() ? 0 : extra)
                            + (fits && i == leaves.size() - 1 ? Math.clamp(room, 0, SCROLL_BAR_ROOM) : 0)));
        }
    }
}

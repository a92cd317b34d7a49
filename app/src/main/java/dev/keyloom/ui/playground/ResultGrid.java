package dev.keyloom.ui.playground;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import dev.keyloom.exchange.sheet.Clipping;
import dev.keyloom.model.ValueText;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Value;
import dev.keyloom.ui.kit.Clipboards;
import dev.keyloom.ui.kit.Ui;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.DoubleStream;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.css.PseudoClass;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Region;

/** The items of a result, a column for each attribute. */
final class ResultGrid extends TableView<Item> {
    private static final PseudoClass NO_COLUMNS = PseudoClass.getPseudoClass("no-columns");
    private static final int MAX_COLUMNS = 100;
    private static final int ROWS_MEASURED = 30;
    private static final double SCROLL_BAR_ROOM = 10;

    private List<String> colours = List.of();

    ResultGrid(IntConsumer rowChosen) {
        Ui.named(Ui.styled(this, "results", Styles.DENSE, Styles.BORDERED, Tweaks.EDGE_TO_EDGE), "results", "Results");
        setFixedCellSize(28);
        setRowFactory(_ -> new StripedRow());
        setMinHeight(0);
        widthProperty().subscribe((_, _) -> fitColumns());
        getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
        getSelectionModel().selectedIndexProperty().subscribe((_, row) -> {
            if (row.intValue() >= 0 && isFocusWithin()) {
                rowChosen.accept(row.intValue());
            }
        });
        setOnKeyPressed(key -> {
            if (key.isShortcutDown() && key.getCode() == KeyCode.C) {
                Clipboards.put(Clipping.of(getSelectionModel().getSelectedItems()));
            }
        });
    }

    void show(List<String> columns, List<Item> items, List<String> kinds) {
        colours = kinds;
        List<String> names = columns.stream().limit(MAX_COLUMNS).toList();
        if (!names.equals(getColumns().stream().map(TableColumn::getText).toList())) {
            getColumns().setAll(names.stream().map(ResultGrid::column).toList());
        }
        pseudoClassStateChanged(NO_COLUMNS, names.isEmpty());
        getSelectionModel().clearSelection();
        getItems().setAll(items);
        fitColumns();
    }

    /** Each column as wide as its values, and any spare room shared out. */
    private void fitColumns() {
        double[] widths = getColumns().stream()
                .mapToDouble(column -> widthOf(column.getText(), getItems()))
                .toArray();
        double stretch = Math.max(
                1, (getWidth() - SCROLL_BAR_ROOM) / DoubleStream.of(widths).sum());
        for (int column = 0; column < widths.length; column++) {
            getColumns().get(column).setPrefWidth(Math.floor(stretch * widths[column]));
        }
    }

    /** A row with its entity's colour at its left edge. */
    private final class StripedRow extends TableRow<Item> {
        private final Region stripe = new Region();

        @Override
        protected void layoutChildren() {
            super.layoutChildren();
            stripe.getStyleClass()
                    .setAll(getIndex() >= 0 && getIndex() < colours.size() ? colours.get(getIndex()) : "");
            if (!getChildren().contains(stripe)) {
                stripe.setManaged(false);
                getChildren().add(stripe);
            }
            stripe.applyCss();
            stripe.resizeRelocate(0, 0, 4, getHeight() - 1);
        }
    }

    private static TableColumn<Item, String> column(String name) {
        var column = new TableColumn<Item, String>(name);
        column.setCellValueFactory(cell -> new ReadOnlyStringWrapper(textOf(cell.getValue(), name)));
        // The order is the query's, which is the point of looking at it.
        column.setSortable(false);
        return column;
    }

    private static double widthOf(String name, List<Item> items) {
        int characters = items.stream()
                .limit(ROWS_MEASURED)
                .mapToInt(item -> textOf(item, name).length())
                .reduce(name.length(), Math::max);
        return Math.clamp(characters * 8.6 + 28, 64, 320);
    }

    private static String textOf(Item item, String attribute) {
        return item.get(attribute) instanceof Value value ? Ui.oneLine(ValueText.of(value)) : "";
    }
}

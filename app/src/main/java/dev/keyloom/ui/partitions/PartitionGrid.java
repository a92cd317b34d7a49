package dev.keyloom.ui.partitions;

import static java.util.stream.Collectors.joining;

import dev.keyloom.model.Key;
import dev.keyloom.model.Wording;
import dev.keyloom.run.Listing;
import dev.keyloom.ui.kit.Ui;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.geometry.BoundingBox;
import javafx.geometry.Bounds;
import javafx.geometry.Orientation;
import javafx.scene.AccessibleRole;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollBar;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.shape.Rectangle;

/** Draws the rows on screen with a fixed set of nodes, and scrolls by asking its view model for other rows. */
final class PartitionGrid extends Region {
    private static final double BAR_SIZE = 11;

    private final PartitionsViewModel model;
    private final Pane body = new Pane();
    private final Pool<RowNode> rowNodes =
            new Pool<>(RowNode::new, row -> body.getChildren().addFirst(row));
    private final Pool<Tile> collections = new Pool<>(
            () -> new Tile("partition-key"), tile -> body.getChildren().addFirst(tile));
    private final List<HBox> headers = Stream.generate(
                    () -> Ui.row("grid-header", Ui.label("", "strong"), Ui.label("", "muted")))
            .limit(3)
            .toList();
    private final Label caret = Ui.label("", "caret-box");
    private final ScrollBar vertical = new ScrollBar();
    private final ScrollBar horizontal = new ScrollBar();
    private final Rectangle clip = new Rectangle();
    private Columns columns = Columns.fitting(0, 0, 0, 0, 0);
    private int skipped;
    private boolean drawing;

    // Columns only widen while one table or index is shown, so that they hold still as it scrolls.
    private int partitionLength;
    private int sortLength;
    private int attributeCount;

    PartitionGrid(PartitionsViewModel model) {
        this.model = model;
        Ui.named(Ui.styled(this, "partition-grid"), "grid", "Item collections");
        setAccessibleRole(AccessibleRole.TABLE_VIEW);
        setFocusTraversable(true);
        setMinSize(0, 0);
        setClip(clip);
        vertical.setOrientation(Orientation.VERTICAL);
        caret.setMouseTransparent(true);
        caret.setManaged(false);
        body.getChildren().add(caret);
        getChildren().addAll(body, vertical, horizontal);
        getChildren().addAll(headers);
        vertical.valueProperty()
                .subscribe((_, value) -> unlessDrawing(() -> model.scrollTo(Math.round(value.doubleValue()))));
        horizontal
                .valueProperty()
                .subscribe((_, value) -> unlessDrawing(() -> skip((int) Math.round(value.doubleValue()))));
        model.rows().subscribe(this::rowsChanged);
        model.caret().subscribe((before, after) -> {
            skip(before.column() == after.column() ? skipped : columns.skippedToShow(model.caretColumn()));
            model.caretRow()
                    .map(row -> row.cells().get(model.caretColumn()))
                    .ifPresent(cell -> setAccessibleHelp(cell.name() + ": " + Ui.oneLine(cell.text())));
        });
    }

    Columns columns() {
        return columns;
    }

    /** The position of the row at a height of the grid. It may lie past the end. */
    long rowAt(double y) {
        return model.rows().get().first() + (long) Math.floor((y - Columns.HEADER_HEIGHT) / Columns.ROW_HEIGHT);
    }

    Slots slotsOf(Rows.Row row) {
        return new Slots(columns, row.cells());
    }

    /** Where the cell under the caret is drawn, if it is on screen. */
    Optional<Bounds> caretBounds() {
        int cell = model.caretColumn();
        double top = Columns.HEADER_HEIGHT
                + (model.caret().get().row() - model.rows().get().first()) * Columns.ROW_HEIGHT;
        return model.caretRow()
                .map(this::slotsOf)
                .filter(slots -> slots.isShown(cell))
                .map(slots -> new BoundingBox(slots.left(cell), top, slots.width(cell), Columns.ROW_HEIGHT));
    }

    /** Scrolls the attributes sideways. */
    void skip(int attributes) {
        skipped = attributes;
        redraw();
    }

    void redraw() {
        requestLayout();
    }

    @Override
    protected double computePrefWidth(double height) {
        return 600;
    }

    @Override
    protected double computePrefHeight(double width) {
        return 300;
    }

    @Override
    protected void layoutChildren() {
        drawing = true;
        Rows rows = model.rows().get();
        boolean tall = rows.total() > model.fullRows();
        double width = getWidth() - (tall ? BAR_SIZE : 0);
        columns = Columns.fitting(width, partitionLength, sortLength, attributeCount, skipped);
        skipped = columns.skipped();
        boolean wide = attributeCount > columns.shown();
        double height = getHeight() - Columns.HEADER_HEIGHT - (wide ? BAR_SIZE : 0);
        clip.setWidth(getWidth());
        clip.setHeight(getHeight());
        body.resizeRelocate(0, Columns.HEADER_HEIGHT, width, height);
        drawHeaders(rows.key());
        drawRows(rows, width);
        drawBar(vertical, tall, rows.first(), rows.total(), model.fullRows());
        vertical.resizeRelocate(width, Columns.HEADER_HEIGHT, BAR_SIZE, getHeight() - Columns.HEADER_HEIGHT);
        drawBar(horizontal, wide, skipped, attributeCount, columns.shown());
        horizontal.resizeRelocate(0, getHeight() - BAR_SIZE, width, BAR_SIZE);
        drawing = false;
        model.resize(Math.max(1, (int) (height / Columns.ROW_HEIGHT)));
    }

    private void rowsChanged(Rows before, Rows rows) {
        if (!before.source().equals(rows.source()) || !before.key().equals(rows.key())) {
            partitionLength = sortLength = attributeCount = skipped = 0;
        }
        partitionLength = Math.max(partitionLength, longest(rows, 0, rows.key().partition()));
        sortLength = rows.keyColumns() == 1
                ? 0
                : Math.max(sortLength, longest(rows, 1, rows.key().sort()));
        attributeCount = Math.max(attributeCount, rows.mostAttributes());
        redraw();
    }

    /** The most characters that a key column has to show, its heading included. */
    private static int longest(Rows rows, int column, List<String> names) {
        int heading = String.join(", ", names).length() + (column == 0 ? 12 : 7);
        return rows.rows().stream()
                .mapToInt(row -> row.cells().get(column).text().length())
                .reduce(heading, Math::max);
    }

    private void drawHeaders(Key key) {
        double keys = columns.partition() + columns.sort();
        boolean hasPaths = model.target().holdsDocuments();
        drawHeader(
                0,
                key.partition().stream()
                        .map(name -> hasPaths ? "/" + name : name)
                        .collect(joining(", ")),
                "partition key",
                0,
                columns.partition());
        drawHeader(1, String.join(", ", key.sort()), hasPaths ? "" : "sort key", columns.partition(), columns.sort());
        drawHeader(
                2,
                hasPaths ? "Properties" : "Attributes",
                skipped == 0 ? "" : skipped + " more to the left",
                keys,
                getWidth() - keys);
    }

    private void drawHeader(int number, String name, String role, double left, double width) {
        HBox header = headers.get(number);
        ((Label) header.getChildren().getFirst()).setText(name);
        ((Label) header.getChildren().getLast()).setText(role);
        header.setVisible(width > 0);
        header.resizeRelocate(left, 0, width, Columns.HEADER_HEIGHT);
    }

    private void drawRows(Rows rows, double width) {
        Caret marked = model.caret().get();
        long end = rows.first() + rows.rows().size();
        for (Rows.Row row : rows.rows()) {
            double top = (row.position() - rows.first()) * Columns.ROW_HEIGHT;
            RowNode node = rowNodes.next();
            node.resizeRelocate(columns.partition(), top, width - columns.partition(), Columns.ROW_HEIGHT);
            node.show(row, columns, model.markOf(row), marked.marks(row.position()));
            Listing.Group group = row.collection();
            // A collection that starts above the screen keeps its key in view.
            if (row.position() == Math.max(group.position(), rows.first())) {
                Tile tile = collections.next();
                tile.show(
                        row.cells().getFirst().text(),
                        Wording.count(group.count(), "item") + " · " + Wording.bytes(group.bytes()));
                long shownRows = Math.min(group.position() + group.count(), end) - row.position();
                tile.resizeRelocate(0, top, columns.partition(), shownRows * Columns.ROW_HEIGHT);
            }
        }
        rowNodes.finish();
        collections.finish();
        Optional<Bounds> bounds = caretBounds();
        caret.setVisible(bounds.isPresent());
        // Inside the tall cell, the caret repeats the key to show that it stands for this one item.
        caret.setText(model.caretRow()
                .filter(row -> model.caretColumn() == 0
                        && row.position() > Math.max(row.collection().position(), rows.first()))
                .map(row -> Ui.oneLine(row.cells().getFirst().text()))
                .orElse(""));
        bounds.ifPresent(cell -> caret.resizeRelocate(
                cell.getMinX(), cell.getMinY() - Columns.HEADER_HEIGHT, cell.getWidth(), cell.getHeight()));
    }

    private static void drawBar(ScrollBar bar, boolean needed, long position, long total, int shown) {
        double most = (double) Math.max(1, total - shown);
        bar.setVisible(needed);
        bar.setMax(most);
        bar.setVisibleAmount(most * shown / Math.max(1, total));
        bar.setBlockIncrement(shown);
        if (Math.round(bar.getValue()) != position && !bar.isPressed()) {
            bar.setValue((double) position);
        }
    }

    private void unlessDrawing(Runnable action) {
        if (!drawing) {
            action.run();
        }
    }
}

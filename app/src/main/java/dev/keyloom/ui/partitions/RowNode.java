package dev.keyloom.ui.partitions;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.keyloom.run.Profile;
import dev.keyloom.store.dynamo.value.ValueType;
import dev.keyloom.ui.kit.Ui;
import dev.keyloom.ui.session.Highlight;
import dev.keyloom.ui.session.Kinds;
import java.util.List;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.scene.AccessibleRole;
import javafx.scene.control.Label;
import javafx.scene.layout.Region;

/** One item, from its sort key to its last visible attribute. The partition key is drawn once for its collection. */
final class RowNode extends Region {
    private static final PseudoClass RETURNED = PseudoClass.getPseudoClass("returned");
    private static final PseudoClass THROWN_AWAY = PseudoClass.getPseudoClass("thrown-away");
    private static final PseudoClass MARKED = PseudoClass.getPseudoClass("marked");
    private static final PseudoClass COLLIDES = PseudoClass.getPseudoClass("collides");
    private static final Rows.Cell BLANK = new Rows.Cell(null, ValueType.NULL, "");
    private static final double STRIPE_WIDTH = 4;
    private static final double BADGE_SIZE = 18;

    private final Region stripe = new Region();
    private final Tile sortKey = new Tile("sort-key");
    private final Label badge = Ui.label("", "badge");
    private final Label more = Ui.label("", "more");
    private final Pool<Tile> attributes =
            new Pool<>(() -> new Tile("attribute"), tile -> getChildren().addFirst(tile));

    RowNode() {
        getStyleClass().add("item-row");
        Stream.of(this, stripe, badge, more).forEach(node -> node.setManaged(false));
        getChildren().addAll(sortKey, stripe, badge, more);
        setAccessibleRole(AccessibleRole.TABLE_ROW);
    }

    void show(Rows.Row row, Columns columns, Highlight.Mark mark, boolean marked) {
        pseudoClassStateChanged(RETURNED, mark == Highlight.Mark.RETURNED);
        pseudoClassStateChanged(THROWN_AWAY, mark == Highlight.Mark.THROWN_AWAY);
        pseudoClassStateChanged(MARKED, marked);
        pseudoClassStateChanged(COLLIDES, row.collides());
        Profile.Kind kind = row.kind();
        List<String> stripeClasses = kind == null ? List.of("stripe") : List.of("stripe", Kinds.classOf(kind.number()));
        if (!stripe.getStyleClass().equals(stripeClasses)) {
            stripe.getStyleClass().setAll(stripeClasses);
        }
        stripe.resizeRelocate(0, 0, STRIPE_WIDTH, Columns.ROW_HEIGHT - 1);
        sortKey.setVisible(false);
        if (columns.keys() == 2) {
            sortKey.show(
                    (kind == null ? "" : kind.name()) + (row.collides() ? " · same key" : ""),
                    row.cells().get(1).text());
            sortKey.resizeRelocate(0, 0, columns.sort(), Columns.ROW_HEIGHT);
        }
        showAttributes(row.cells(), columns);
        showBadge(row.collides() ? "!" : mark == Highlight.Mark.RETURNED ? "✓" : "", columns);
        setAccessibleText(
                row.cells().stream().limit(columns.keys()).map(Rows.Cell::text).collect(joining(", ")));
    }

    private void showAttributes(List<Rows.Cell> cells, Columns columns) {
        var slots = new Slots(columns, cells);
        int start = columns.keys() + columns.skipped();
        int hidden = cells.size() - start - columns.shown();
        for (int cell = start; slots.isShown(cell); cell++) {
            showTile(cells.get(cell), slots.left(cell) - columns.partition(), slots.width(cell))
                    .leaveRoom(hidden > 0 && !slots.isShown(cell + 1) ? BADGE_SIZE : 0);
        }
        for (int blank = slots.used(); blank < columns.shown(); blank++) {
            showTile(BLANK, columns.leftOf(blank) - columns.partition(), columns.attribute());
        }
        attributes.finish();
        more.setText(hidden > 0 ? "+" + hidden : "");
        more.resizeRelocate(getWidth() - 46, 3, 40, 17);
    }

    private Tile showTile(Rows.Cell cell, double left, double width) {
        Tile tile = attributes.next();
        tile.show(requireNonNullElse(cell.name(), "") + cell.note(), cell.text());
        tile.resizeRelocate(left, 0, width, Columns.ROW_HEIGHT);
        return tile;
    }

    /** A sign, so that a row that is returned or that collides is not told by its colour alone. */
    private void showBadge(String sign, Columns columns) {
        badge.setText(sign);
        badge.resizeRelocate(
                (columns.keys() == 2 ? columns.sort() : columns.attribute()) - BADGE_SIZE - 2,
                3,
                BADGE_SIZE,
                BADGE_SIZE);
    }
}

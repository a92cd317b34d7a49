package dev.keyloom.ui.partitions;

import dev.keyloom.ui.kit.Ui;
import javafx.scene.control.Label;
import javafx.scene.layout.Region;

/** Two lines in a box: an attribute's name over its value, or a partition key over its collection's size. */
final class Tile extends Region {
    private static final double INSET = 10;
    private static final double LINE_HEIGHT = 17;

    private final Label upper;
    private final Label lower;

    Tile(String styleClass) {
        upper = Ui.label("", "upper");
        lower = Ui.label("", "lower");
        getStyleClass().addAll("tile", styleClass);
        getChildren().addAll(upper, lower);
        setManaged(false);
    }

    void show(String upperText, String lowerText) {
        upper.setText(Ui.oneLine(upperText));
        lower.setText(Ui.oneLine(lowerText));
        setVisible(true);
        requestLayout();
    }

    @Override
    protected void layoutChildren() {
        double width = Math.max(0, getWidth() - INSET - 6);
        double top = upper.getText().isEmpty() ? -5 : 3;
        upper.resizeRelocate(INSET, top, width, LINE_HEIGHT);
        lower.resizeRelocate(INSET, top + LINE_HEIGHT - 1, width, LINE_HEIGHT);
    }
}

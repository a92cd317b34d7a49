package dev.keyloom.ui.partitions;

import dev.keyloom.ui.kit.Ui;
import java.util.regex.Pattern;
import javafx.scene.control.Label;
import javafx.scene.layout.Region;

/** Two lines in a box: an attribute's name over its value, or a partition key over its collection's size. */
final class Tile extends Region {
    private static final Pattern OUTER_SPACE = Pattern.compile("^ | $");
    private static final double INSET = 10;
    private static final double LINE_HEIGHT = 17;

    private final Label upper;
    private final Label lower;
    private double room;

    Tile(String styleClass) {
        upper = Ui.label("", "upper");
        lower = Ui.label("", "lower");
        getStyleClass().addAll("tile", styleClass);
        getChildren().addAll(upper, lower);
        setManaged(false);
    }

    void show(String upperText, String lowerText) {
        upper.setText(visible(upperText));
        lower.setText(visible(lowerText));
        setVisible(true);
        requestLayout();
    }

    /** Keeps the end of the upper line free for something that lies over it. */
    void leaveRoom(double width) {
        room = width;
    }

    /** A space at either end makes another key, so it must not look like none. */
    private static String visible(String text) {
        return OUTER_SPACE.matcher(Ui.oneLine(text)).replaceAll("␣");
    }

    @Override
    protected void layoutChildren() {
        double width = Math.max(0, getWidth() - INSET - 6);
        double top = upper.getText().isEmpty() ? -5 : 3;
        upper.resizeRelocate(INSET, top, Math.max(0, width - room), LINE_HEIGHT);
        lower.resizeRelocate(INSET, top + LINE_HEIGHT - 1, width, LINE_HEIGHT);
    }
}

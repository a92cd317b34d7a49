package dev.keyloom.ui.kit;

import javafx.scene.layout.Region;

/** A length from 0 to 1 of the room that it is given. */
public final class Bar extends Region {
    private static final double THINNEST = 2;

    private final Region fill = Ui.styled(new Region(), "fill");
    private double share;

    public Bar(double share, String styleClass) {
        getStyleClass().add("bar");
        getChildren().add(fill);
        show(share, styleClass);
    }

    public void show(double other, String styleClass) {
        share = Double.isNaN(other) ? 0 : Math.clamp(other, 0, 1);
        fill.getStyleClass().setAll("fill", styleClass);
        requestLayout();
    }

    @Override
    protected double computePrefWidth(double height) {
        return 40;
    }

    @Override
    protected void layoutChildren() {
        fill.resizeRelocate(0, 0, share == 0 ? 0 : Math.max(THINNEST, share * getWidth()), getHeight());
    }
}

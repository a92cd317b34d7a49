package dev.keyloom.ui.partitions;

import dev.keyloom.model.Wording;
import dev.keyloom.ui.kit.Bar;
import dev.keyloom.ui.kit.Ui;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import javafx.css.PseudoClass;
import javafx.geometry.HPos;
import javafx.geometry.Orientation;
import javafx.scene.AccessibleRole;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollBar;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.RowConstraints;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** A line for each collection on screen. Enter or a click opens one. */
final class CollectionList extends HBox {
    private static final double LINE_HEIGHT = 30;

    private final AtlasViewModel model;
    private final VBox body = Ui.growing(new VBox());
    private final ScrollBar bar = new ScrollBar();
    private final List<LineNode> nodes = new ArrayList<>();
    private int current;
    private boolean drawing;

    CollectionList(AtlasViewModel model) {
        this.model = model;
        Ui.named(Ui.styled(this, "page", "collection-list"), "collections", "Collections");
        setAccessibleRole(AccessibleRole.LIST_VIEW);
        setFocusTraversable(true);
        setMinSize(0, 0);
        body.setMinSize(0, 0);
        bar.setOrientation(Orientation.VERTICAL);
        getChildren().addAll(body, bar);
        heightProperty()
                .subscribe((_, height) -> model.resize(Math.max(1, (int) (height.doubleValue() / LINE_HEIGHT))));
        bar.valueProperty().subscribe((_, value) -> {
            if (!drawing) {
                model.scrollTo(Math.round(value.doubleValue()));
            }
        });
        setOnScroll(wheel -> model.scrollBy(
                (int) -Math.copySign(Math.ceil(Math.abs(wheel.getDeltaY()) / LINE_HEIGHT), wheel.getDeltaY())));
        setOnKeyPressed(this::pressed);
        model.page().subscribe(this::draw);
    }

    @Override
    protected double computePrefHeight(double width) {
        return 0;
    }

    private void pressed(KeyEvent key) {
        List<AtlasViewModel.Line> lines = model.page().get().lines();
        switch (key.getCode()) {
            case UP -> move(-1);
            case DOWN -> move(1);
            case PAGE_UP -> model.scrollBy(-lines.size());
            case PAGE_DOWN -> model.scrollBy(lines.size());
            case HOME -> model.scrollTo(0);
            case END -> model.scrollTo(model.page().get().extent());
            case ENTER, SPACE, RIGHT -> lines.stream().skip(current).findFirst().ifPresent(model::open);
            default -> {
                return;
            }
        }
        key.consume();
    }

    private void move(int step) {
        if (current + step < 0 || current + step >= model.page().get().lines().size()) {
            model.scrollBy(step);
        } else {
            current += step;
            draw();
        }
    }

    private void draw() {
        AtlasViewModel.Page page = model.page().get();
        List<AtlasViewModel.Line> lines = page.lines();
        while (nodes.size() < lines.size()) {
            nodes.add(new LineNode());
        }
        if (body.getChildren().size() != lines.size()) {
            body.getChildren().setAll(nodes.subList(0, lines.size()));
        }
        current = Math.clamp(current, 0, Math.max(0, lines.size() - 1));
        long most = lines.stream().mapToLong(line -> line.entry().bytes()).max().orElse(1);
        IntStream.range(0, lines.size()).forEach(i -> nodes.get(i).show(lines.get(i), most, i == current));
        setAccessibleHelp(lines.isEmpty() ? "" : lines.get(current).entry().key());
        long shown = model.zoom().get() == Zoom.BY_KEY
                ? lines.stream().mapToLong(line -> line.entry().count()).sum()
                : lines.size();
        drawing = true;
        Ui.show(bar, shown < page.extent());
        if (!bar.isPressed()) {
            bar.setMax((double) Math.max(1, page.extent() - shown));
            bar.setVisibleAmount(bar.getMax() * shown / Math.max(1, page.extent()));
            bar.setBlockIncrement((double) shown);
            bar.setValue((double) page.position());
        }
        drawing = false;
    }

    private final class LineNode extends GridPane {
        private final Label key = Ui.label("", "mono");
        private final Bar size = new Bar(0, "kind-none");
        private final Label count = Ui.label("", "muted");
        private final Label bytes = Ui.label("");

        LineNode() {
            getStyleClass().add("collection-line");
            getColumnConstraints().setAll(Ui.grid("", 44, 27, 17, 12).getColumnConstraints());
            getColumnConstraints().stream().skip(2).forEach(column -> column.setHalignment(HPos.RIGHT));
            getRowConstraints().add(new RowConstraints(LINE_HEIGHT - 1));
            key.setGraphic(Ui.icon(Feather.CHEVRON_RIGHT));
            addRow(0, key, size, count, bytes);
        }

        void show(AtlasViewModel.Line line, long most, boolean isCurrent) {
            key.setText(Ui.oneLine(line.entry().key()));
            size.show((double) line.entry().bytes() / most, line.style());
            count.setText(Wording.count(line.entry().count(), "item"));
            bytes.setText(Wording.bytes(line.entry().bytes()));
            pseudoClassStateChanged(PseudoClass.getPseudoClass("current"), isCurrent);
            setOnMouseClicked(_ -> model.open(line));
        }
    }
}

package dev.keyloom.ui.partitions;

import dev.keyloom.model.Wording;
import dev.keyloom.ui.kit.Changes;
import dev.keyloom.ui.kit.Ui;
import java.util.Comparator;
import java.util.List;
import java.util.function.ObjLongConsumer;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** All physical partitions at a glance, over a tile for each with its largest collections, the fullest first. All lead further in. */
final class PartitionMap extends ScrollPane {
    private static final double LEAST_TILE_WIDTH = 260;

    private static final double SKYLINE_HEIGHT = 120;

    private final AtlasViewModel model;
    private final HBox skyline = Ui.styled(new HBox(), "skyline");
    private final GridPane tiles = Ui.styled(new GridPane(), "map-tiles");

    PartitionMap(AtlasViewModel model) {
        this.model = model;
        Ui.named(Ui.styled(this, "partition-map"), "map", "Map of physical partitions");
        setContent(Ui.column("map", skyline, tiles));
        setFitToWidth(true);
        setMinSize(0, 0);
        setHbarPolicy(ScrollBarPolicy.NEVER);
        Changes.listen(this::draw, model.sectors(), widthProperty().map(width ->
                (int) (width.doubleValue() / LEAST_TILE_WIDTH)));
    }

    private void draw() {
        List<AtlasViewModel.Sector> sectors = model.sectors().get();
        int columns = Math.clamp((int) (getWidth() / LEAST_TILE_WIDTH), 1, Math.max(1, sectors.size()));
        long fullest = sectors.stream()
                .mapToLong(sector -> sector.range().bytes())
                .max()
                .orElse(1);

        if (isFocusWithin()) {
            requestFocus();
        }
        tiles.getChildren().clear();
        tiles.getColumnConstraints()
                .setAll(Ui.grid("", IntStream.generate(() -> 100).limit(columns).toArray())
                        .getColumnConstraints());
        skyline.getChildren()
                .setAll(sectors.stream().map(sector -> towerOf(sector, fullest)).toList());
        Ui.show(skyline, sectors.size() > 1);
        sectors.stream()
                .sorted(Comparator.comparingLong(sector -> -sector.range().bytes()))
                .forEach(sector -> tiles.add(
                        tileOf(sector),
                        tiles.getChildren().size() % columns,
                        tiles.getChildren().size() / columns));
    }

    /** As high as the partition is full, with its largest collections on top in their colours. */
    private Node towerOf(AtlasViewModel.Sector sector, long fullest) {
        VBox tower = Ui.growing(Ui.column("tower"));
        ObjLongConsumer<String> floor = (style, bytes) -> {
            Region block = Ui.styled(new Region(), style);
            block.setPrefHeight(Math.max(1, SKYLINE_HEIGHT * bytes / Math.max(1, fullest)));
            tower.getChildren().add(block);
        };
        sector.largest().forEach(line -> floor.accept(line.style(), line.entry().bytes()));
        floor.accept(
                "kind-none",
                sector.range().bytes()
                        - sector.largest().stream()
                                .mapToLong(line -> line.entry().bytes())
                                .sum());
        tower.setOnMouseClicked(_ -> model.enter(sector));
        Tooltip.install(
                tower,
                new Tooltip(nameOf(sector) + ": " + Wording.bytes(sector.range().bytes())));
        return tower;
    }

    private Node tileOf(AtlasViewModel.Sector sector) {
        VBox tile = Ui.styled(
                Ui.column(
                        "panel",
                        Ui.row(
                                "fact",
                                Ui.named(
                                        Ui.link(nameOf(sector), () -> model.enter(sector)),
                                        "partition-" + (sector.number() + 1),
                                        nameOf(sector)),
                                Ui.spacer(),
                                Ui.label(Wording.bytes(sector.range().bytes()))),
                        Ui.label(
                                Wording.count(sector.range().items(), "item") + " under "
                                        + Wording.count(sector.range().collections(), "key"),
                                "muted",
                                "small")),
                "map-tile");
        for (AtlasViewModel.Line line : sector.largest()) {
            Button key = Ui.styled(
                    Ui.link(Ui.oneLine(line.entry().key()), () -> model.open(line)), "plain", "mono", "small");
            key.setMinWidth(0);
            tile.getChildren()
                    .add(Ui.row(
                            "listed",
                            Ui.styled(new Region(), "swatch", line.style()),
                            key,
                            Ui.spacer(),
                            Ui.unshrinkable(Ui.label(Wording.bytes(line.entry().bytes()), "muted", "small"))));
        }
        tile.setMinWidth(0);
        return tile;
    }

    private static String nameOf(AtlasViewModel.Sector sector) {
        return "Partition " + (sector.number() + 1);
    }
}

package dev.keyloom.ui.partitions;

import dev.keyloom.model.Wording;
import dev.keyloom.ui.kit.Bar;
import dev.keyloom.ui.kit.Changes;
import dev.keyloom.ui.kit.Ui;
import java.util.List;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.VBox;

/** A tile for each physical partition, with its largest collections. Both lead further in. */
final class PartitionMap extends ScrollPane {
    private static final double LEAST_TILE_WIDTH = 210;

    private final AtlasViewModel model;
    private final GridPane tiles = Ui.styled(new GridPane(), "map-tiles");

    PartitionMap(AtlasViewModel model) {
        this.model = model;
        Ui.named(Ui.styled(this, "partition-map"), "map", "Map of physical partitions");
        setContent(tiles);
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
        long largest = sectors.stream()
                .flatMap(sector -> sector.largest().stream())
                .mapToLong(line -> line.entry().bytes())
                .max()
                .orElse(1);
        if (isFocusWithin()) {
            requestFocus();
        }
        tiles.getChildren().clear();
        tiles.getColumnConstraints()
                .setAll(Ui.grid("", IntStream.generate(() -> 100).limit(columns).toArray())
                        .getColumnConstraints());
        sectors.forEach(sector ->
                tiles.add(tileOf(sector, fullest, largest), sector.number() % columns, sector.number() / columns));
    }

    private Node tileOf(AtlasViewModel.Sector sector, long fullest, long largest) {
        String name = "Partition " + (sector.number() + 1);
        VBox tile = Ui.styled(
                Ui.column(
                        "panel",
                        Ui.row(
                                "fact",
                                Ui.named(
                                        Ui.link(name, () -> model.enter(sector)),
                                        "partition-" + (sector.number() + 1),
                                        name),
                                Ui.spacer(),
                                Ui.label(Wording.bytes(sector.range().bytes()))),
                        new Bar((double) sector.range().bytes() / fullest, "kind-none"),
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
                    .addAll(
                            Ui.row(
                                    "fact",
                                    key,
                                    Ui.spacer(),
                                    Ui.unshrinkable(
                                            Ui.label(Wording.bytes(line.entry().bytes()), "muted", "small"))),
                            Ui.styled(new Bar((double) line.entry().bytes() / largest, line.style()), "thin"));
        }
        tile.setMinWidth(0);
        return tile;
    }
}

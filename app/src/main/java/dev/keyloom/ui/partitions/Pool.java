package dev.keyloom.ui.partitions;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.scene.Node;

/** Nodes that are made once and shown again with other content, as a virtual grid needs them. */
final class Pool<N extends Node> {
    private final List<N> nodes = new ArrayList<>();
    private final Supplier<N> maker;
    private final Consumer<N> adopter;
    private int used;

    Pool(Supplier<N> maker, Consumer<N> adopter) {
        this.maker = maker;
        this.adopter = adopter;
    }

    N next() {
        if (used == nodes.size()) {
            nodes.add(maker.get());
            adopter.accept(nodes.getLast());
        }
        N node = nodes.get(used++);
        node.setVisible(true);
        return node;
    }

    /** Hides those that this round did not take, and starts the next round. */
    void finish() {
        nodes.subList(used, nodes.size()).forEach(node -> node.setVisible(false));
        used = 0;
    }
}

package dev.keyloom.model;

import dev.keyloom.store.dynamo.value.Item;
import java.util.List;

/** A named group of a table's items, as NoSQL Workbench has them. */
public record Facet(String name, List<Item> items, Kept workbench) {
    public Facet {
        items = List.copyOf(items);
    }

    public Facet withItems(List<Item> others) {
        return new Facet(name, others, workbench);
    }
}

package dev.keyloom.run.sample;

import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.store.dynamo.value.Item;

/** One sample item of an entity, by its position among that entity's items. */
public record Instance(Mapping mapping, int position) {
    /** "Photo 3", counting from 1. */
    public String label() {
        return mapping.name() + " " + (position + 1);
    }

    /** As the model holds them. */
    public Item values() {
        return mapping.entity().items().get(position);
    }

    /** With those that follow from the design, in the types that are stored. */
    public Item completeValues() {
        return Item.of(mapping.complete(values().toMap()));
    }
}

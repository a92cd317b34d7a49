package dev.keyloom.run.reshape;

import dev.keyloom.model.EditRefusedException;
import dev.keyloom.model.Model;
import dev.keyloom.model.edit.EntityEdits;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.model.entity.Duplicate;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.model.mapping.Nesting;
import dev.keyloom.run.feed.Duplicates;
import java.util.Optional;

/** Gives a parent the number of its children. */
public record AddCount(String child, String relation, String name, Duplicate.Upkeep kept) implements Reshape {
    @Override
    public String label() {
        return "Count " + child;
    }

    @Override
    public Model applyTo(Model model) {
        Mappings mappings = Mappings.of(model);
        return withDuplicate(
                model,
                mappings.link(mappings.require(child), relation).parent(),
                Attribute.of(name, AttributeType.NUMBER)
                        .withCounts(Optional.of(new Duplicate(child + "." + relation, kept))));
    }

    /** Declares an attribute, and fills it in throughout the sample. */
    static Model withDuplicate(Model model, Mapping owner, Attribute attribute) {
        Model declared = model.withEntity(owner.name(), entity -> EntityEdits.add(entity, attribute));
        if (Nesting.valuesOf(owner).stream().anyMatch(values -> values.has(attribute.name()))) {
            throw new EditRefusedException("Some of the items already have an attribute " + attribute.name());
        }
        return Duplicates.mended(declared, owner.name(), each -> each.name().equals(attribute.name()));
    }
}

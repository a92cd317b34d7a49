package dev.keyloom.run.reshape;

import dev.keyloom.model.Model;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.Duplicate;
import dev.keyloom.model.mapping.Mappings;
import java.util.Optional;

/** Repeats an attribute of a parent in each of its children. */
public record CopyAttribute(String child, String relation, String original, String name, Duplicate.Upkeep kept)
        implements Reshape {
    @Override
    public String label() {
        return "Copy %s into %s".formatted(original, child);
    }

    @Override
    public Model applyTo(Model model) {
        Mappings mappings = Mappings.of(model);
        Mappings.Link link = mappings.link(mappings.require(child), relation);
        boolean optional = link.parent().require(original).is(Attribute.Trait.OPTIONAL)
                || link.relation().by().stream()
                        .anyMatch(held -> link.child().require(held).is(Attribute.Trait.OPTIONAL));
        return AddCount.withDuplicate(
                model,
                link.child(),
                Attribute.named(name)
                        .withCopies(Optional.of(new Duplicate(relation + "." + original, kept)))
                        .with(Attribute.Trait.OPTIONAL, optional));
    }
}

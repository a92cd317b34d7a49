package dev.keyloom.run.reshape;

import dev.keyloom.model.Model;
import dev.keyloom.model.Table;
import dev.keyloom.model.edit.EntityEdits;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.run.feed.Duplicates;
import java.util.List;

/** Mirrors an entity in a table of its own under another partition key, kept by the feed. */
public record AddView(String entity, String name, String partitionKey) implements Reshape {
    @Override
    public String label() {
        return "Add the view " + name;
    }

    @Override
    public Model applyTo(Model model) {
        Mapping source = Layouts.requireOwnItems(Mappings.of(model), entity);
        List<Attribute> attributes = source.attributes().stream()
                .filter(each -> !each.isComputed()
                        && !(each.name().equals(Table.ID)
                                && source.keys().isBuilt(Table.ID)
                                && !source.identity().contains(Table.ID))
                        && (each.type().stored().isScalar() || each.type() == AttributeType.BOOLEAN))
                .map(each -> Attribute.of(
                                each.name(), each.type() == AttributeType.SHARD ? AttributeType.NUMBER : each.type())
                        .with(Attribute.Trait.OPTIONAL, each.is(Attribute.Trait.OPTIONAL)))
                .toList();
        Model declared = EntityEdits.add(model, name, "")
                .withEntity(
                        name,
                        view -> view.withViewOf(entity)
                                .withIdentity(source.identity())
                                .withAttributes(attributes)
                                .withProduction(source.entity().production()));
        return Duplicates.mended(
                new Repartition(name, partitionKey).applyTo(Layouts.inOwnTable(declared, name)), name, _ -> true);
    }
}

package dev.keyloom.run.reshape;

import dev.keyloom.model.EditRefusedException;
import dev.keyloom.model.Model;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;

/** One step. It throws {@link EditRefusedException} or {@link DesignException} rather than lose an item. */
public sealed interface Reshape
        permits Embed, UnEmbed, CopyAttribute, AddCount, Repartition, Merge, AddView, KeepCount, Shard {
    Model applyTo(Model model);

    /** In a few words, as the undo history names it. */
    String label();

    /** The entity in whose items its effect is seen, in the model that it made. */
    default String subjectIn(Model reshaped) {
        Mappings mappings = Mappings.of(reshaped);
        return switch (this) {
            case Embed step ->
                mappings.link(mappings.require(step.child()), step.relation())
                        .parent()
                        .name();
            case AddCount step ->
                mappings.link(mappings.require(step.child()), step.relation())
                        .parent()
                        .name();
            case KeepCount step -> {
                Mappings.Link link = mappings.link(mappings.require(step.child()), step.relation());
                yield Keeper.of(link, mappings)
                        .map(Keeper::holder)
                        .orElse(link.parent())
                        .name();
            }
            case Shard step -> step.entity();
            case UnEmbed step -> step.child();
            case CopyAttribute step -> step.child();
            case Repartition step -> step.entity();
            case AddView step -> step.name();
            case Merge step ->
                mappings.in(step.name()).stream().map(Mapping::name).findFirst().orElse("");
        };
    }
}

package dev.keyloom.exchange.infer;

import dev.keyloom.exchange.infer.Identities.Identity;
import dev.keyloom.model.Table;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.model.entity.Entity;
import dev.keyloom.store.dynamo.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the attributes that plainly hold another entity's identity. */
final class References {
    /** An attribute of one entity that holds the id of another. */
    private record Reference(String child, String attribute, Identity parent) {}

    private final Glossary glossary;
    private final Identities identities;
    private final Map<String, Optional<Identity>> parentsByLabel = new HashMap<>();

    private References(Table table, List<Sketch> sketches) {
        glossary = new Glossary(table, sketches);
        identities = new Identities(sketches);
    }

    static List<Entity> link(Table table, List<Drawing> drawings) {
        var finder =
                new References(table, drawings.stream().map(Drawing::sketch).toList());
        List<Reference> references = drawings.stream().flatMap(finder::from).toList();
        return drawings.stream()
                .map(drawing -> linked(drawing.entity(), references))
                .toList();
    }

    /** An identity that is less than the whole key is declared only once a reference relies on it. */
    private static Entity linked(Entity entity, List<Reference> references) {
        Entity linked = entity;
        for (Reference reference : references) {
            Sketch parent = reference.parent().owner();
            if (reference.child().equals(entity.name())) {
                linked = linked.withAttributes(linked.attributes().stream()
                        .map(attribute -> attribute.name().equals(reference.attribute())
                                ? attribute.withReferences(parent.name())
                                : attribute)
                        .toList());
            }
            if (parent.name().equals(entity.name()) && parent.keySlots().size() > 1) {
                linked = linked.withIdentity(List.of(reference.parent().id().name()));
            }
        }
        return linked;
    }

    private Stream<Reference> from(Drawing drawing) {
        String child = drawing.entity().name();
        return drawing.entity().attributes().stream()
                .flatMap(
                        attribute -> parentOf(drawing.sketch(), attribute)
                                .map(parent -> new Reference(child, attribute.name(), parent))
                                .stream());
    }

    private Optional<Identity> parentOf(Sketch sketch, Attribute attribute) {
        String name = attribute.name();
        if (attribute.constant().isPresent()
                || attribute.type() == AttributeType.TIMESTAMP
                || attribute.type() == AttributeType.DATE
                || sketch.ownId().filter(id -> id.name().equals(name)).isPresent()) {
            return Optional.empty();
        }
        Optional<Slot> slot =
                sketch.slots().stream().filter(each -> each.name().equals(name)).findFirst();
        Predicate<Identity> other = parent -> !parent.owner().name().equals(sketch.name())
                || !parent.id().name().equals(name);
        return slot.flatMap(this::byKey)
                .filter(other)
                .or(() -> byName(
                                name,
                                slot.map(Slot::values)
                                        .orElseGet(() -> sketch.kind().column(name)))
                        .filter(other));
    }

    /** A label may be borrowed, as in USER#{email}, so at least one value must bear it out. */
    private Optional<Identity> byKey(Slot slot) {
        return parentsByLabel
                .computeIfAbsent(slot.label(), this::byLabel)
                .filter(parent -> slot.present().anyMatch(parent.values()::contains))
                .or(() -> slot.stored() ? Optional.empty() : identities.holding(slot));
    }

    private Optional<Identity> byLabel(String label) {
        return glossary.ownerOf(label)
                .flatMap(owner -> owner.keySlots().stream()
                        .filter(id -> id.label().equals(label))
                        .map(id -> Identity.of(owner, id))
                        .filter(identity ->
                                identity.values().size() == owner.kind().items().size())
                        .findFirst());
    }

    /** A managerLogin holds the login of an Employee if most of its values are one: the top manager's may be "none". */
    private Optional<Identity> byName(String attribute, List<@Nullable Value> values) {
        return identities.all().stream()
                .filter(identity -> isCalledAfter(attribute, identity))
                .filter(identity ->
                        2 * values.stream().filter(identity.values()::contains).count()
                                > values.stream().filter(Objects::nonNull).count())
                .findFirst();
    }

    private static boolean isCalledAfter(String attribute, Identity identity) {
        String name = Words.bare(attribute);
        String id = Words.bare(identity.id().name());
        String entity = Words.bare(identity.owner().name());
        boolean afterId = !id.equals("id") && !Words.isGenericKey(attribute) && name.endsWith(id);
        return afterId || name.endsWith(entity + "id") || Words.areAlike(name.replaceFirst("id$", ""), entity);
    }
}

package dev.keyloom.model.mapping;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.keyloom.model.Model;
import dev.keyloom.model.Target;
import dev.keyloom.model.Wording;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.model.entity.Domain;
import dev.keyloom.model.entity.Duplicate;
import dev.keyloom.model.entity.Entity;
import dev.keyloom.model.entity.Relation;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.NullValue;
import dev.keyloom.store.dynamo.value.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The mappings of all of a model's entities, and the ways between them. */
public final class Mappings {
    private final Target target;
    private final SequencedMap<String, Mapping> byName = new LinkedHashMap<>();
    private final Map<String, List<Link>> linksByParent = new HashMap<>();

    /** A relation with both its ends. */
    public record Link(Mapping child, Relation relation, Mapping parent) {
        /** A parent's identity, as its children hold it. */
        public List<Value> identityOfParent(Item values) {
            return valuesOf(parent.identity(), values);
        }

        public List<Value> identityHeldBy(Item childValues) {
            return valuesOf(relation.by(), childValues);
        }

        public static List<Value> valuesOf(List<String> names, Item values) {
            return names.stream()
                    .map(name -> requireNonNullElse(values.get(name), NullValue.NULL))
                    .toList();
        }

        /** Whether the child's items are inside the parent's, by this relation. */
        public boolean embeds() {
            return child.embedding().isPresent() && child.entity().embedding().equals(Optional.of(relation));
        }

        /** The parts of the parent's key, beyond its identity, that the child's partition key has too. Both are taken to agree in them. */
        public List<String> placedAlike() {
            List<String> partition = child.partitionAttributes();
            return parent.keyInputs().stream()
                    .filter(name ->
                            partition.contains(name) && !parent.identity().contains(name))
                    .toList();
        }

        /** The child's attribute for each of the parent's in which the two agree. */
        public Map<String, String> agreeing() {
            Map<String, String> held = childAttributes();
            placedAlike().forEach(name -> held.put(name, name));
            return held;
        }

        /** The child's attribute for each of the parent's identity. */
        public Map<String, String> childAttributes() {
            List<String> identity = parent.identity();
            if (identity.size() != relation.by().size()) {
                throw new DesignException("%s.%s joins by %s, but the identity of %s has %s"
                        .formatted(
                                child.name(),
                                relation.name(),
                                Wording.count(relation.by().size(), "attribute"),
                                parent.name(),
                                identity.size()));
            }
            var pairs = new LinkedHashMap<String, String>();
            for (int i = 0; i < identity.size(); i++) {
                pairs.put(identity.get(i), child.require(relation.by().get(i)).name());
            }
            return pairs;
        }
    }

    private Mappings(Model model) {
        target = model.target();
        var declared = new HashMap<String, Mapping>();
        model.entities()
                .forEach(entity -> declared.put(
                        entity.name(),
                        new Mapping(entity, model.tableOf(entity), entity.attributes(), Optional.empty())));
        for (Entity entity : model.entities()) {
            List<Attribute> typed = entity.attributes().stream()
                    .map(attribute ->
                            typed(entity, attribute, declared, new HashSet<>()).orElse(attribute))
                    .toList();
            byName.put(
                    entity.name(),
                    typed.equals(entity.attributes())
                            ? requireNonNull(declared.get(entity.name()))
                            : new Mapping(entity, model.tableOf(entity), typed, Optional.empty()));
        }
        var placed = new HashSet<String>();
        model.entities().forEach(entity -> embed(entity.name(), placed));
        for (Mapping child : all()) {
            for (Relation relation : child.entity().allRelations()) {
                find(relation.to())
                        .ifPresent(parent -> linksByParent
                                .computeIfAbsent(parent.name(), _ -> new ArrayList<>())
                                .add(new Link(child, relation, parent)));
            }
        }
    }

    public static Mappings of(Model model) {
        return new Mappings(model);
    }

    /** An entity, and all that any number of steps lead to. */
    public static Set<Mapping> reached(Mapping start, Function<Mapping, Stream<Mapping>> next) {
        var found = new HashSet<Mapping>();
        for (var open = new ArrayDeque<>(List.of(start)); open.poll() instanceof Mapping mapping; ) {
            if (found.add(mapping)) {
                next.apply(mapping).forEach(open::add);
            }
        }
        return found;
    }

    public Target target() {
        return target;
    }

    public List<Mapping> all() {
        return List.copyOf(byName.values());
    }

    /** The entities whose items are a table's own, and not inside others. */
    public List<Mapping> in(String table) {
        return byName.values().stream()
                .filter(mapping -> mapping.hasTable()
                        && mapping.embedding().isEmpty()
                        && mapping.table().name().equals(table))
                .toList();
    }

    public Optional<Mapping> find(String entity) {
        return Optional.ofNullable(byName.get(entity));
    }

    /** The mapping, or a {@link DesignException} that says what is near. */
    public Mapping require(String entity) {
        return find(entity)
                .orElseThrow(() -> new DesignException(
                        entity.isEmpty()
                                ? "No entity is named"
                                : Wording.unknown("There is no entity", entity, byName.keySet())));
    }

    /**
     * Whether an attribute is a random id that no other item has. A key or an identity names its owners first, and a partition key
     * holds what items have in common, so of several parts only the last can be one, and then no id beside it is.
     */
    public boolean isOwnId(Attribute attribute, Mapping mapping) {
        List<String> identity = mapping.identity();
        Predicate<Attribute> pointsNowhere = part -> mapping.entity().allRelations().stream()
                        .noneMatch(relation -> relation.by().contains(part.name()))
                && (identity.equals(List.of(part.name()))
                        || all().stream().noneMatch(other -> other.identity().equals(List.of(part.name()))));
        if (!attribute.type().isId() || !pointsNowhere.test(attribute)) {
            return false;
        }
        List<String> partition = mapping.partitionAttributes();
        return (mapping.keyInputs().containsAll(identity) ? mapping.keyInputs() : identity)
                .stream()
                        .flatMap(name -> mapping.attribute(name).stream())
                        .filter(part -> identity.contains(part.name())
                                && part.type() != AttributeType.SHARD
                                && pointsNowhere.test(part))
                        .reduce((_, last) -> last)
                        .filter(last -> last.type().isId()
                                && (!partition.contains(last.name()) || partition.containsAll(identity)))
                        .map(last -> last.name().equals(attribute.name()))
                        .orElse(!identity.contains(attribute.name()));
    }

    /** The relations that lead to an entity. */
    public List<Link> childrenOf(Mapping parent) {
        return linksByParent.getOrDefault(parent.name(), List.of());
    }

    /** The entities whose items are inside another's. */
    public List<Mapping> embeddedIn(Mapping host) {
        return childrenOf(host).stream().filter(Link::embeds).map(Link::child).toList();
    }

    /** The relations that lead from an entity to one that exists. */
    public List<Link> parentsOf(Mapping child) {
        return child.entity().allRelations().stream()
                .flatMap(relation -> find(relation.to()).map(parent -> new Link(child, relation, parent)).stream())
                .toList();
    }

    public Link link(Mapping child, String relationName) {
        Relation relation = child.entity()
                .wayTo(relationName)
                .orElseThrow(() -> new DesignException(Wording.unknown(
                        child.name() + " has no relation",
                        relationName,
                        child.entity().allRelations().stream()
                                .map(Relation::name)
                                .toList())));
        return new Link(child, relation, require(relation.to()));
    }

    /** The relation whose children are counted, by their parent or by a counter of it. It need not be named if only one fits. */
    public Link counted(Mapping holder, Duplicate count) {
        Mapping child = require(count.owner());
        List<Link> links = count.member().isEmpty() ? parentsOf(child) : List.of(link(child, count.member()));
        List<Link> toHolder = links.stream()
                .filter(link -> link.parent().name().equals(holder.name()))
                .toList();
        List<Link> fitting = !toHolder.isEmpty()
                ? toHolder
                : links.stream()
                        .filter(link -> wayOfCounter(holder, link.parent()).isPresent())
                        .toList();
        if (fitting.size() != 1) {
            throw new DesignException(
                    "%s must name one relation from %s to %s".formatted(count.of(), child.name(), holder.name()));
        }
        if (toHolder.isEmpty() && count.kept() == Duplicate.Upkeep.FEED) {
            throw new DesignException("The feed keeps a count only in the parent itself");
        }
        return fitting.getFirst();
    }

    /** The same, or nothing for a count that names what is not there. */
    public Optional<Link> findCounted(Mapping holder, Duplicate count) {
        try {
            return Optional.of(counted(holder, count));
        } catch (DesignException hasAFindingOfItsOwn) {
            return Optional.empty();
        }
    }

    /** The parent's own counts of the children along a relation. */
    public List<Attribute> countsIn(Link link) {
        return countsOf(link, link.parent()).toList();
    }

    /** The counts of them that are kept apart from the parent. */
    public List<Counter> countersOf(Link link) {
        return childrenOf(link.parent()).stream()
                .filter(way -> wayOfCounter(way.child(), link.parent()).equals(Optional.of(way)))
                .flatMap(way -> countsOf(link, way.child()).map(count -> new Counter(link, way, count)))
                .toList();
    }

    private Stream<Attribute> countsOf(Link link, Mapping holder) {
        return holder.attributes().stream()
                .filter(attribute -> attribute
                        .counts()
                        .filter(count -> count.owner().equals(link.child().name()))
                        .flatMap(count -> findCounted(holder, count))
                        .equals(Optional.of(link)));
    }

    /** A counter is told by its parent's identity, and perhaps a shard. */
    private Optional<Link> wayOfCounter(Mapping holder, Mapping parent) {
        return holder.attributes().stream().allMatch(each -> each.counts().isEmpty()) || holder.equals(parent)
                ? Optional.empty()
                : parentsOf(holder).stream()
                        .filter(link -> link.parent().equals(parent)
                                && holder.identity().stream()
                                        .allMatch(name -> link.relation().by().contains(name)
                                                || Counter.shardOf(holder)
                                                        .filter(shard ->
                                                                shard.name().equals(name))
                                                        .isPresent()))
                        .findFirst();
    }

    /** A host comes before what is in it. What cannot be embedded, as in a circle, stays an entity of its own and gets a finding. */
    private void embed(String name, Set<String> placed) {
        Mapping child = require(name);
        if (placed.add(name)
                && child.entity().embedding().orElse(null) instanceof Relation relation
                && find(relation.to()).isPresent()) {
            embed(relation.to(), placed);
            Mapping host = require(relation.to());
            if (host.entity().embedding().isPresent() == host.embedding().isPresent()
                    && host.identity().size() == relation.by().size()
                    && relation.by().stream()
                            .allMatch(held -> child.attribute(held).isPresent())) {
                byName.put(
                        name,
                        new Mapping(
                                child.entity(),
                                Optional.of(host.table()).filter(_ -> host.hasTable()),
                                List.copyOf(child.attributes()),
                                Optional.of(Embedding.of(new Link(child, relation, host)))));
            }
        }
    }

    /**
     * An attribute that joins to a parent or copies from one, and has no type of its own, has the type and domain that it has
     * there. A way that only leads round in a circle gives nothing, so that another can.
     */
    private static Optional<Attribute> typed(
            Entity entity, Attribute attribute, Map<String, Mapping> declared, Set<List<String>> visited) {
        if (attribute.declaredType().isPresent() || attribute.constant().isPresent()) {
            return Optional.of(attribute);
        }
        if (!visited.add(List.of(entity.name(), attribute.name()))) {
            return Optional.empty();
        }
        boolean circles = false;
        for (Relation relation : entity.allRelations()) {
            if (declared.get(relation.to()) instanceof Mapping parent
                    && originalOf(attribute, entity, relation, parent).orElse(null)
                            instanceof Attribute declaredThere) {
                if (typed(parent.entity(), declaredThere, declared, visited).orElse(null)
                        instanceof Attribute original) {
                    // A copy of a shard is just a number.
                    AttributeType type =
                            original.type() == AttributeType.SHARD ? AttributeType.NUMBER : original.type();
                    return Optional.of(attribute
                            .withDeclaredType(Optional.of(type))
                            .withDomain(
                                    attribute.domain().equals(Domain.ANY) ? original.domain() : attribute.domain()));
                }
                circles = true;
            }
        }
        return circles && attribute.domain().equals(Domain.ANY) ? Optional.empty() : Optional.of(attribute);
    }

    private static Optional<Attribute> originalOf(
            Attribute attribute, Entity entity, Relation relation, Mapping parent) {
        int position = relation.by().indexOf(attribute.name());
        if (position >= 0 && parent.identity().size() == relation.by().size()) {
            return parent.attribute(parent.identity().get(position));
        }
        return attribute
                .copies()
                .filter(copy -> entity.wayTo(copy.owner()).equals(Optional.of(relation)))
                .flatMap(copy -> parent.attribute(copy.member()));
    }
}

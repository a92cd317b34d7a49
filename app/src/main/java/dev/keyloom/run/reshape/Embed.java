package dev.keyloom.run.reshape;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.keyloom.model.EditRefusedException;
import dev.keyloom.model.ItemEdits;
import dev.keyloom.model.Key;
import dev.keyloom.model.Lists;
import dev.keyloom.model.Model;
import dev.keyloom.model.Wording;
import dev.keyloom.model.edit.AttributeRename;
import dev.keyloom.model.edit.EntityEdits;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.model.entity.Entity;
import dev.keyloom.model.entity.Production;
import dev.keyloom.model.entity.Relation;
import dev.keyloom.model.expression.Order;
import dev.keyloom.model.mapping.Embedding;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.model.mapping.Nesting;
import dev.keyloom.model.pattern.AccessPattern;
import dev.keyloom.run.pattern.Refactoring;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.ListValue;
import dev.keyloom.store.dynamo.value.MapValue;
import dev.keyloom.store.dynamo.value.Value;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Moves a child's items into their parents: as a map if each parent has at most one, and otherwise as a list.
 *
 * @param keepsIds whether an id that the child has only for being a row stays in each element
 */
public record Embed(String child, String relation, String attribute, boolean keepsIds) implements Reshape {
    public static boolean isOneToOne(Mappings.Link link) {
        return Set.copyOf(link.relation().by()).equals(Set.copyOf(link.child().identity()))
                || link.relation()
                        .max()
                        .filter(max -> max.compareTo(BigDecimal.ONE) == 0)
                        .isPresent();
    }

    /** The id that a child has only for being a row, if no relation, pattern, constraint or view needs it. */
    static Optional<String> rowIdOf(Mappings.Link link, Model model) {
        Entity child = link.child().entity();
        return Optional.of(link.child().identity())
                .filter(identity -> identity.size() == 1)
                .map(List::getFirst)
                .filter(id -> id.matches("(?i)(.*_)?id|(?-i:.*\\p{Ll}I)d"))
                .filter(id -> child.allRelations().stream()
                        .noneMatch(relation -> relation.by().contains(id)))
                .filter(id -> child.constraints().stream()
                        .noneMatch(constraint -> constraint.unique().contains(id)))
                .filter(_ -> model.entities().stream()
                        .noneMatch(other -> other.viewOf().equals(child.name())
                                || other.allRelations().stream()
                                        .anyMatch(relation -> relation.to().equals(child.name()))))
                .filter(id -> model.patterns().stream().noneMatch(pattern -> needs(pattern, child.name(), id)));
    }

    /** In a read of several entities, a name that they share is the first one's. */
    private static boolean needs(AccessPattern pattern, String entity, String id) {
        return pattern.steps().stream()
                        .flatMap(step -> step.requests().stream())
                        .anyMatch(request -> request.entities().contains(entity))
                || pattern.intent()
                        .filter(intent -> intent.entities().indexOf(entity) == 0)
                        .filter(intent -> switch (intent.kind()) {
                            case CREATE -> false;
                            case READ ->
                                Pattern.compile("\\b" + Pattern.quote(id) + "\\b")
                                        .matcher(intent.where() + " " + intent.orderBy() + " " + intent.attributes())
                                        .find();
                            case UPDATE, UPSERT, DELETE -> true;
                        })
                        .isPresent();
    }

    @Override
    public String label() {
        return "Embed " + child;
    }

    @Override
    public Model applyTo(Model original) {
        Model model = Layouts.withTablesNamed(original);
        Mappings mappings = Mappings.of(model);
        Mappings.Link link = mappings.link(Layouts.requireOwnItems(mappings, child), relation);
        if (Stream.iterate(
                        Optional.of(link.parent()),
                        Optional::isPresent,
                        host -> host.flatMap(Mapping::embedding).map(Embedding::host))
                .anyMatch(host -> host.orElseThrow().equals(link.child()))) {
            throw new EditRefusedException(child + " cannot be inside itself");
        }
        List<String> foreign = link.child().entity().allRelations().stream()
                .flatMap(each -> each.by().stream())
                .distinct()
                .toList();
        List<String> dropped =
                rowIdOf(link, model).filter(_ -> !keepsIds).stream().toList();
        // A link between two others holds nothing but their identities, and copies from them.
        List<String> far = foreign.stream()
                .filter(name -> !link.relation().by().contains(name))
                .filter(_ -> link.child().attributes().stream()
                        .allMatch(each -> foreign.contains(each.name())
                                || link.child().identity().contains(each.name())
                                || each.copies().isPresent()
                                || each.isComputed()))
                .toList();
        List<String> left =
                Stream.concat(link.relation().by().stream(), far.stream()).toList();
        if (!dropped.isEmpty()
                && !far.isEmpty()
                && link.child().entity().items().stream()
                                .map(item -> item.only(left))
                                .distinct()
                                .count()
                        < link.child().entity().items().size()) {
            throw new EditRefusedException(
                    "Without their %s, two of %s would be alike. Keep it".formatted(dropped.getFirst(), child));
        }
        Model moved = withElements(
                        model, link, dropped, far.isEmpty() ? link.child().identity() : far)
                .withEntity(
                        link.parent().name(),
                        parent -> EntityEdits.add(parent, holderOf(link))
                                .withProduction(grown(
                                        parent.production(),
                                        link.child().entity().production())))
                .withEntity(child, entity -> embedded(entity, link, dropped, far));
        return namedAsInParent(Layouts.withoutEmpty(moved, link.child().table().name()), far);
    }

    private Model withElements(Model model, Mappings.Link link, List<String> dropped, List<String> order) {
        Map<List<Value>, List<Item>> byParent = link.child().entity().items().stream()
                .sorted(new Order(order.stream()
                                .map(name -> new Order.By(name, false))
                                .toList())
                        .comparator())
                .collect(groupingBy(
                        item -> link.identityHeldBy(Item.of(link.child().complete(item.toMap()))),
                        LinkedHashMap::new,
                        toList()));
        Model filled = Nesting.withEachItem(model, link.parent(), (parent, values) -> {
            List<Value> elements =
                    requireNonNullElse(byParent.remove(link.identityOfParent(values)), List.<Item>of()).stream()
                            .<Value>map(item -> {
                                Map<String, Value> members = item.toMap();
                                Stream.concat(dropped.stream(), link.relation().by().stream())
                                        .forEach(members::remove);
                                return new MapValue(members);
                            })
                            .toList();
            if (parent.has(attribute) || (isOneToOne(link) && elements.size() > 1)) {
                throw new EditRefusedException(
                        parent.has(attribute)
                                ? "Some of the items already have an attribute " + attribute
                                : "One %s has several of %s, but may have only one"
                                        .formatted(link.parent().name(), child));
            }
            return ItemEdits.set(
                    parent,
                    attribute,
                    isOneToOne(link) ? elements.stream().findFirst().orElse(null) : new ListValue(elements));
        });
        byParent.values().stream().findFirst().ifPresent(orphans -> {
            throw new EditRefusedException("%s of %s would be lost, having no %s. The first is %s"
                    .formatted(
                            Wording.count(
                                    byParent.values().stream()
                                            .mapToLong(List::size)
                                            .sum(),
                                    "item"),
                            child,
                            link.parent().name(),
                            Wording.keyOf(
                                    orphans.getFirst(), new Key(link.child().identity(), List.of()))));
        });
        return filled;
    }

    private Attribute holderOf(Mappings.Link link) {
        return isOneToOne(link)
                ? Attribute.of(attribute, AttributeType.MAP).with(Attribute.Trait.OPTIONAL, true)
                : Attribute.of(attribute, AttributeType.LIST).withInitial(Optional.of(new ListValue(List.of())));
    }

    private Entity embedded(Entity entity, Mappings.Link link, List<String> dropped, List<String> far) {
        Relation inside = link.relation().withEmbedded(attribute);
        List<String> identity = dropped.isEmpty()
                ? link.child().identity()
                : Stream.concat(inside.by().stream(), far.stream()).toList();
        return entity.withTable("")
                .withItems(List.of())
                .withKeys(Map.of())
                .withSparse(Map.of())
                .withIdentity(identity)
                .withRelations(Lists.plus(
                        entity.relations().stream()
                                .filter(each -> !each.name().equals(inside.name()))
                                .toList(),
                        inside))
                .withAttributes(entity.attributes().stream()
                        .filter(each -> !dropped.contains(each.name())
                                && each.constant().isEmpty())
                        .map(each -> (each.name().equals(inside.name()) ? each.withReferences("") : each)
                                .with(Attribute.Trait.UNSTORED, false))
                        .toList());
    }

    /** An element of a link stands for the far parent, so it calls that one's identity as the parent does. */
    private Model namedAsInParent(Model model, List<String> far) {
        Mappings mappings = Mappings.of(model);
        Mapping mapping = mappings.require(child);
        return mappings.parentsOf(mapping).stream()
                .filter(link -> far.size() == 1 && link.relation().by().equals(far))
                .flatMap(link -> link.parent().identity().stream())
                .filter(name -> mapping.entity().attribute(name).isEmpty())
                .findFirst()
                .map(name -> Refactoring.rename(model, new AttributeRename(child, far.getFirst(), name)))
                .orElse(model);
    }

    private static Production grown(Production parent, Production child) {
        return parent.withBytes(parent.bytes()
                .map(bytes -> child.count()
                        .flatMap(count -> child.bytes().map(count::multiply))
                        .flatMap(total -> parent.count()
                                .filter(count -> count.signum() > 0)
                                .map(count -> bytes.add(total.divide(count, 0, RoundingMode.HALF_UP))))
                        .orElse(bytes)));
    }
}

package dev.keyloom.generate;

import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.model.entity.Constraint;
import dev.keyloom.model.entity.Production;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What tells an entity's items apart, which parents they have, and what they may lack.
 *
 * @param links the relations whose parents are chosen freely, no two of which share an attribute
 * @param bound those whose parents depend on other choices: the relations to its own kind, and those that hold a copy or
 *     share an attribute with one of the former
 * @param lead the one whose parents have their children in a row, and in the declared skew
 * @param naming the attributes in which no two items may agree
 */
public record Makeup(
        Mapping mapping,
        List<Mappings.Link> links,
        List<Mappings.Link> bound,
        Optional<Mappings.Link> lead,
        List<String> naming) {
    private static final double OPTIONAL_SHARE = 0.5;

    public static Makeup of(Mapping mapping, Mappings mappings) {
        List<String> naming = namingOf(mapping);
        var taken = new HashSet<String>();
        var links = new ArrayList<Mappings.Link>();
        var bound = new ArrayList<Mappings.Link>();
        for (Mappings.Link link : inOrderOfChoice(mappings.parentsOf(mapping), naming)) {
            List<String> given = link.relation().by().stream()
                    .filter(name -> !taken.contains(name) && canGive(link, name, naming))
                    .toList();
            boolean isFree = !link.parent().equals(mapping)
                    && given.equals(link.relation().by());
            (isFree ? links : bound).add(link);
            taken.addAll(given);
        }
        List<String> inPartition =
                mapping.keys().attributesIn(mapping.table().key().partition());
        return new Makeup(
                mapping,
                List.copyOf(links),
                List.copyOf(bound),
                links.stream()
                        .filter(link -> presenceOf(link, naming) == 1)
                        .min(Comparator.comparing((Mappings.Link link) -> !link.embeds())
                                .thenComparing(link ->
                                        !naming.containsAll(link.relation().by()))
                                .thenComparing(link -> !isSkewed(link))
                                .thenComparing(link ->
                                        !inPartition.containsAll(link.relation().by()))),
                naming);
    }

    /** The share of items that have an attribute. A copy is there if its parent is. */
    public double presenceOf(String name) {
        return mapping.attribute(name)
                .flatMap(Attribute::copies)
                .flatMap(copy -> allLinks()
                        .filter(link -> mapping.entity().wayTo(copy.owner()).equals(Optional.of(link.relation())))
                        .findFirst())
                .map(this::presenceOf)
                .filter(share -> share < 1)
                .orElseGet(() -> presenceOf(mapping, name, naming));
    }

    /** The share of items that have a parent along a relation. */
    public double presenceOf(Mappings.Link link) {
        return presenceOf(link, naming);
    }

    /** The sets of attributes that are declared to be different in every item. */
    public Stream<List<String>> uniqueSets() {
        return Stream.concat(
                mapping.attributes().stream()
                        .filter(each -> each.is(Attribute.Trait.UNIQUE))
                        .map(each -> List.of(each.name())),
                mapping.entity().constraints().stream().map(Constraint::unique).filter(names -> !names.isEmpty()));
    }

    /** The free ones first. */
    Stream<Mappings.Link> allLinks() {
        return Stream.concat(links.stream(), bound.stream());
    }

    /** The attributes of a bound relation that get their values from elsewhere, and in which its parent has to agree. */
    List<String> sharedBy(Mappings.Link link) {
        return link.relation().by().stream()
                .filter(name -> !canGive(link, name, naming)
                        || allLinks()
                                .takeWhile(earlier -> !earlier.equals(link))
                                .anyMatch(earlier ->
                                        earlier.relation().by().contains(name) && canGive(earlier, name, naming)))
                .toList();
    }

    /** The attributes that get their values from the parent along a relation. */
    List<String> givenBy(Mappings.Link link) {
        List<String> shared = bound.contains(link) ? sharedBy(link) : List.of();
        return link.relation().by().stream()
                .filter(name -> !shared.contains(name))
                .toList();
    }

    /** Whether the parent along a bound relation helps to tell items apart. */
    boolean namesInPart(Mappings.Link link) {
        return !Collections.disjoint(givenBy(link), naming);
    }

    /** Whether no two items get the same value. Of several attributes that are unique together, one is made so alone. */
    boolean isUnique(Attribute attribute) {
        return attribute.is(Attribute.Trait.UNIQUE)
                || uniqueSets()
                        .filter(names -> !names.containsAll(naming))
                        .flatMap(names -> names.stream()
                                .flatMap(name -> mapping.attribute(name).stream())
                                .filter(each -> isOwn(each)
                                        && (names.size() == 1
                                                || (Double.isInfinite(sizeOf(each))
                                                        && each.type() != AttributeType.DATE)))
                                .reduce((_, last) -> last)
                                .stream())
                        .anyMatch(attribute::equals);
    }

    /** Its dates and times in the order in which they happen: the one that tells items apart, and then as they are declared. */
    List<Attribute> events() {
        return mapping.attributes().stream()
                .filter(each ->
                        isOwn(each) && (each.type() == AttributeType.DATE || each.type() == AttributeType.TIMESTAMP))
                .sorted(Comparator.comparing(each -> !serial().equals(Optional.of(each))))
                .toList();
    }

    boolean names(Mappings.Link link) {
        return naming.containsAll(link.relation().by());
    }

    /** Whether the children of one parent need differ only from one another. */
    boolean leadNames() {
        return lead.filter(this::names).isPresent();
    }

    /** The attributes that name it and hold no parent's identity. Siblings have the same copies, so those count only as a last resort. */
    List<Attribute> ownNaming() {
        List<Attribute> own = naming.stream()
                .filter(name -> links.stream()
                        .noneMatch(link -> names(link) && link.relation().by().contains(name)))
                .filter(name -> bound.stream().noneMatch(link -> givenBy(link).contains(name)))
                .map(mapping::require)
                .toList();
        List<Attribute> drawn =
                own.stream().filter(each -> each.copies().isEmpty()).toList();
        return leadNames() || drawn.stream().anyMatch(each -> Double.isInfinite(sizeOf(each))) ? drawn : own;
    }

    /** The one of those that alone can tell any number of items apart. */
    Optional<Attribute> serial() {
        return ownNaming().stream()
                .filter(each -> Double.isInfinite(sizeOf(each)))
                .reduce((_, last) -> last);
    }

    /** The other parents, if it takes them to tell its items apart. */
    List<Mappings.Link> namingParents() {
        return serial().isPresent()
                ? List.of()
                : links.stream()
                        .filter(link -> names(link) && !lead.equals(Optional.of(link)))
                        .toList();
    }

    /** How many of a parent there are to choose from. Nobody is related to themselves. */
    long choicesOf(Mappings.Link other, Census census) {
        return census.of(other.parent()) - (isLeadsKind(other) ? 1 : 0);
    }

    boolean isLeadsKind(Mappings.Link other) {
        return leadNames() && lead.orElseThrow().parent().equals(other.parent());
    }

    /** Whether its values are drawn, and follow from nothing else. */
    boolean isOwn(Attribute attribute) {
        return !attribute.isComputed()
                && attribute.copies().isEmpty()
                && attribute.counts().isEmpty()
                && allLinks().noneMatch(link -> givenBy(link).contains(attribute.name()));
    }

    private static List<String> namingOf(Mapping mapping) {
        boolean byIdentity = mapping.embedding().isPresent()
                || mapping.keyInputs().containsAll(mapping.identity())
                || mapping.keyInputs().isEmpty();
        return (byIdentity ? mapping.identity() : mapping.keyInputs())
                .stream()
                        .filter(name -> mapping.attribute(name)
                                .filter(own -> !own.isComputed())
                                .isPresent())
                        .toList();
    }

    /** Without those that do not fit their parent. Of two that share an attribute, the first gives it its values. */
    private static List<Mappings.Link> inOrderOfChoice(List<Mappings.Link> links, List<String> naming) {
        return links.stream()
                .filter(link -> !link.relation().by().isEmpty()
                        && link.relation().by().size()
                                == link.parent().identity().size()
                        && link.relation().by().stream()
                                .allMatch(name -> link.child().attribute(name).isPresent()))
                .sorted(Comparator.comparing((Mappings.Link link) -> !link.embeds())
                        .thenComparing(link -> link.parent().equals(link.child()))
                        .thenComparing(link -> presenceOf(link, naming) < 1)
                        .thenComparingInt(link -> -link.relation().by().size()))
                .toList();
    }

    /** An item cannot take its name from another of its kind, and a copy comes from the parent that it is copied from. */
    private static boolean canGive(Mappings.Link link, String name, List<String> naming) {
        boolean isOwnIdentity = link.parent().equals(link.child()) && naming.contains(name);
        boolean isCopiedFromAnother = link.child()
                .attribute(name)
                .flatMap(Attribute::copies)
                .flatMap(copy -> link.child().entity().wayTo(copy.owner()))
                .filter(way -> !way.by().contains(name))
                .isPresent();
        return link.embeds() || !(isOwnIdentity || isCopiedFromAnother);
    }

    private static boolean isSkewed(Mappings.Link link) {
        Production parent = link.parent().entity().production();
        return link.relation()
                .largest()
                .or(parent::hottestShare)
                .or(parent::zipf)
                .isPresent();
    }

    private static double presenceOf(Mappings.Link link, List<String> naming) {
        return link.embeds()
                ? 1
                : link.relation().by().stream()
                        .mapToDouble(name -> presenceOf(link.child(), name, naming))
                        .min()
                        .orElse(1);
    }

    private static double presenceOf(Mapping mapping, String name, List<String> naming) {
        boolean mayBeAbsent = mapping.attribute(name)
                        .filter(each -> each.is(Attribute.Trait.OPTIONAL)
                                && each.counts().isEmpty())
                        .isPresent()
                && !naming.contains(name)
                && !mapping.keyInputs().contains(name);
        return mayBeAbsent ? OPTIONAL_SHARE : 1;
    }

    private static double sizeOf(Attribute attribute) {
        return new Choices(attribute).size();
    }
}

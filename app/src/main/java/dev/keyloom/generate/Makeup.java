package dev.keyloom.generate;

import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.model.entity.Production;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What tells an entity's items apart, which parents they have, and what they may lack. */
public final class Makeup {
    private static final double OPTIONAL_SHARE = 0.5;

    private final Mapping mapping;
    private final List<String> naming;
    private final List<Inheritance> inheritances;
    private final List<Mappings.Link> links;
    private final List<Mappings.Link> bound;
    private final Optional<Mappings.Link> lead;

    private Makeup(Mapping mapping, Mappings mappings) {
        this.mapping = mapping;
        this.naming = namingOf(mapping);
        this.inheritances = Inheritance.allOf(mapping, mappings, naming, link -> presenceOf(link) < 1);
        this.links = inheritances.stream()
                .filter(Inheritance::isFree)
                .map(Inheritance::link)
                .toList();
        this.bound = inheritances.stream()
                .filter(each -> !each.isFree())
                .map(Inheritance::link)
                .toList();
        List<String> inPartition = mapping.partitionAttributes();
        this.lead = links.stream()
                .filter(link -> presenceOf(link) == 1)
                .min(Comparator.comparing((Mappings.Link link) -> !link.embeds())
                        .thenComparing(link -> !names(link))
                        .thenComparing(link -> !isSkewed(link))
                        .thenComparing(
                                link -> !inPartition.containsAll(link.relation().by())));
    }

    public static Makeup of(Mapping mapping, Mappings mappings) {
        return new Makeup(mapping, mappings);
    }

    public Mapping mapping() {
        return mapping;
    }

    /** The attributes in which no two items may agree. */
    public List<String> naming() {
        return naming;
    }

    /** The relations whose parents are chosen freely, no two of which share an attribute. */
    List<Mappings.Link> links() {
        return links;
    }

    /** Those whose parents depend on other choices: the relations to its own kind, and those that get a value from elsewhere. */
    List<Mappings.Link> bound() {
        return bound;
    }

    /** The relation whose parents have their children in a row, and in the declared skew. */
    Optional<Mappings.Link> lead() {
        return lead;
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
                .orElseGet(() -> presenceOfOwn(name));
    }

    /** The share of items that have a parent along a relation. */
    public double presenceOf(Mappings.Link link) {
        return link.embeds()
                ? 1
                : link.relation().by().stream()
                        .mapToDouble(this::presenceOfOwn)
                        .min()
                        .orElse(1);
    }

    /** The free ones first. */
    Stream<Mappings.Link> allLinks() {
        return Stream.concat(links.stream(), bound.stream());
    }

    Inheritance along(Mappings.Link link) {
        return inheritances.stream()
                .filter(each -> each.link().equals(link))
                .findFirst()
                .orElseThrow();
    }

    /** Whether the parent along a bound relation helps to tell items apart. */
    boolean namesInPart(Mappings.Link link) {
        return !Collections.disjoint(along(link).given(), naming);
    }

    /** Whether no two items get the same value. Of several attributes that are unique together, one is made so alone. */
    boolean isUnique(Attribute attribute) {
        return attribute.is(Attribute.Trait.UNIQUE)
                || mapping.allUniqueSets()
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

    /** The attributes that name it and hold no parent's identity. Siblings have the same of what they inherit, so that counts only as a last resort. */
    List<Attribute> ownNaming() {
        List<Attribute> own = naming.stream()
                .filter(name -> links.stream()
                        .noneMatch(link -> names(link) && link.relation().by().contains(name)))
                .filter(name ->
                        bound.stream().noneMatch(link -> along(link).given().contains(name)))
                .map(mapping::require)
                .toList();
        List<Attribute> drawn = own.stream()
                .filter(each -> each.copies().isEmpty() && !isGiven(each))
                .toList();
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
                && !isGiven(attribute);
    }

    private boolean isGiven(Attribute attribute) {
        return inheritances.stream().anyMatch(each -> each.given().contains(attribute.name()));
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

    private static boolean isSkewed(Mappings.Link link) {
        Production parent = link.parent().entity().production();
        return link.relation()
                .largest()
                .or(parent::hottestShare)
                .or(parent::zipf)
                .isPresent();
    }

    private double presenceOfOwn(String name) {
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

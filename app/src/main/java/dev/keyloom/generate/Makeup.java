package dev.keyloom.generate;

import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.Domain;
import dev.keyloom.model.entity.Production;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;

/**
 * What tells an entity's items apart, and which parents they have.
 *
 * @param links the relations that get a parent, no two of which share an attribute
 * @param lead the one whose parents have their children in a row, and in the declared skew
 * @param naming the attributes in which no two items may agree
 */
record Makeup(Mapping mapping, List<Mappings.Link> links, Optional<Mappings.Link> lead, List<String> naming) {
    static Makeup of(Mapping mapping, Mappings mappings) {
        List<String> naming = (mapping.embedding().isPresent()
                                || mapping.keyInputs().containsAll(mapping.identity())
                                || mapping.keyInputs().isEmpty()
                        ? mapping.identity()
                        : mapping.keyInputs())
                .stream()
                        .filter(name -> mapping.attribute(name)
                                .filter(own -> !own.isComputed())
                                .isPresent())
                        .toList();
        var taken = new HashSet<String>();
        List<Mappings.Link> links = mappings.parentsOf(mapping).stream()
                .filter(link -> !link.relation().by().isEmpty()
                        && link.relation().by().size()
                                == link.parent().identity().size()
                        && link.relation().by().stream()
                                .allMatch(name -> mapping.attribute(name).isPresent()))
                .filter(link -> !(link.parent().equals(mapping)
                        && naming.containsAll(link.relation().by())))
                .sorted(Comparator.comparing((Mappings.Link link) -> !link.embeds())
                        .thenComparingInt(link -> -link.relation().by().size()))
                .filter(link -> Collections.disjoint(taken, link.relation().by())
                        && taken.addAll(link.relation().by()))
                .toList();
        List<String> inPartition =
                mapping.keys().attributesIn(mapping.table().key().partition());
        return new Makeup(
                mapping,
                links,
                links.stream()
                        .min(Comparator.comparing((Mappings.Link link) -> !link.embeds())
                                .thenComparing(link ->
                                        !naming.containsAll(link.relation().by()))
                                .thenComparing(link -> !isSkewed(link))
                                .thenComparing(link ->
                                        !inPartition.containsAll(link.relation().by()))),
                naming);
    }

    /** How many values an attribute can have. */
    static double sizeOf(Attribute attribute) {
        Domain domain = attribute.domain();
        return !domain.values().isEmpty()
                ? domain.values().size()
                : switch (attribute.type()) {
                    case SHARD -> attribute.shards().count();
                    case BOOLEAN -> 2;
                    case NUMBER ->
                        domain.max()
                                .map(max -> Math.floor(
                                                max.subtract(leastOf(attribute)).doubleValue())
                                        + 1)
                                .orElse(Double.POSITIVE_INFINITY);
                    default -> Double.POSITIVE_INFINITY;
                };
    }

    static BigDecimal leastOf(Attribute number) {
        return number.domain()
                .min()
                .orElse(BigDecimal.ONE.min(number.domain().max().orElse(BigDecimal.ONE)));
    }

    boolean names(Mappings.Link link) {
        return naming.containsAll(link.relation().by());
    }

    /** Whether the children of one parent need differ only from one another. */
    boolean leadNames() {
        return lead.filter(this::names).isPresent();
    }

    /** The attributes that name it and hold no parent's identity. */
    List<Attribute> ownNaming() {
        return naming.stream()
                .filter(name -> links.stream()
                        .noneMatch(link -> names(link) && link.relation().by().contains(name)))
                .map(mapping::require)
                .toList();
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

    /** The most children that one parent can have along a relation. */
    double roomIn(Mappings.Link link, Census census) {
        boolean isPlainList = link.embeds()
                && !mapping.embedding().orElseThrow().isSingle()
                && link.relation().by().containsAll(naming);
        return Math.min(
                link.relation().max().map(BigDecimal::doubleValue).orElse(Double.POSITIVE_INFINITY),
                link.embeds() && mapping.embedding().orElseThrow().isSingle()
                        ? 1
                        : leadNames() && lead.equals(Optional.of(link)) && !isPlainList
                                ? names(census)
                                : Double.POSITIVE_INFINITY);
    }

    /** The most items that there can be. */
    double room(Census census) {
        return links.stream()
                .mapToDouble(
                        link -> census.of(link.parent()) == 0 ? 0 : census.of(link.parent()) * roomIn(link, census))
                .reduce(
                        leadNames() || mapping.embedding().isPresent() ? Double.POSITIVE_INFINITY : names(census),
                        Math::min);
    }

    private double names(Census census) {
        return DoubleStream.concat(
                        ownNaming().stream().mapToDouble(Makeup::sizeOf),
                        namingParents().stream().mapToDouble(link -> (double) Math.max(0, choicesOf(link, census))))
                .reduce(1, (one, other) -> one * other);
    }

    private static boolean isSkewed(Mappings.Link link) {
        Production parent = link.parent().entity().production();
        return link.relation()
                .largest()
                .or(parent::hottestShare)
                .or(parent::zipf)
                .isPresent();
    }
}

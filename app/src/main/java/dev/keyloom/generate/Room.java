package dev.keyloom.generate;

import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** How many items an entity can have, given how many there are of its parents. */
record Room(Makeup makeup, Census census) {
    /** The most children that one parent can have along a relation. */
    double in(Mappings.Link link) {
        List<String> by = link.relation().by();
        boolean isSingle =
                link.embeds() && link.child().embedding().orElseThrow().isSingle();
        boolean isPlainList = link.embeds() && by.containsAll(makeup.naming());
        boolean needsNames = makeup.leadNames() && makeup.lead().equals(Optional.of(link)) && !isPlainList;
        return Math.min(
                link.relation().max().map(BigDecimal::doubleValue).orElse(Double.POSITIVE_INFINITY),
                isSingle || makeup.mapping().allUniqueSets().anyMatch(by::containsAll)
                        ? 1
                        : needsNames ? names() : Double.POSITIVE_INFINITY);
    }

    double inAll() {
        Mapping mapping = makeup.mapping();
        return DoubleStream.concat(
                        makeup.links().stream().mapToDouble(this::inAllParents),
                        mapping.attributes().stream()
                                .filter(each -> makeup.isOwn(each) && makeup.isUnique(each))
                                .mapToDouble(Census::valuesOf))
                .reduce(
                        makeup.leadNames() || mapping.embedding().isPresent() ? Double.POSITIVE_INFINITY : names(),
                        Math::min);
    }

    private double inAllParents(Mappings.Link link) {
        long parents = census.of(link.parent());
        double presence = makeup.presenceOf(link);
        return parents > 0 ? parents * in(link) / presence : presence < 1 ? Double.POSITIVE_INFINITY : 0;
    }

    /** How many items can be told apart without the lead. */
    private double names() {
        return Stream.of(
                        makeup.ownNaming().stream().mapToDouble(Census::valuesOf),
                        makeup.namingParents().stream()
                                .mapToDouble(link -> (double) Math.max(0, makeup.choicesOf(link, census))),
                        makeup.bound().stream().filter(makeup::namesInPart).mapToDouble(link ->
                                (double) census.of(link.parent())))
                .flatMapToDouble(sizes -> sizes)
                .reduce(1, (one, other) -> one * other);
    }
}

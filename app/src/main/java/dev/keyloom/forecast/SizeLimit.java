package dev.keyloom.forecast;

import static java.util.stream.Collectors.joining;

import dev.keyloom.forecast.shape.CannotJudge;
import dev.keyloom.forecast.shape.Counts;
import dev.keyloom.forecast.shape.Selectivity;
import dev.keyloom.forecast.shape.Shapes;
import dev.keyloom.model.Index;
import dev.keyloom.model.Model;
import dev.keyloom.model.Table;
import dev.keyloom.model.Wording;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.store.dynamo.request.Source;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Something that grows towards a limit of its database. It grows evenly, from nothing today or on the day that its key comes into use.
 *
 * @param bytes at the horizon
 * @param day on which it is reached, which may lie beyond the horizon; nothing if it stops growing before, or no horizon is declared
 */
public record SizeLimit(String entity, String what, double bytes, double limit, OptionalLong day) {
    /** The nearest first. */
    static List<SizeLimit> allOf(Model model, List<Storage> storage, Counts counts, Shapes shapes, Service service) {
        return Stream.concat(
                        model.tables().stream()
                                .flatMap(table -> service.collectionLimit(table).stream()
                                        .boxed()
                                        .flatMap(limit -> ofCollections(table, limit, storage, counts))),
                        counts.mappings().all().stream().flatMap(mapping -> ofList(mapping, counts, shapes).stream()))
                .sorted(Comparator.comparingDouble(SizeLimit::share).reversed())
                .toList();
    }

    /** Whether it comes near enough to be named to a person. */
    public boolean matters() {
        return share() >= 0.01;
    }

    public double share() {
        return bytes / limit;
    }

    /** "25.0 GB of 20.0 GB, reached on day 876". */
    public String text() {
        return Wording.bytes((long) bytes) + " of " + Wording.bytes((long) limit)
                + day.stream()
                        .mapToObj(number -> ", reached on day " + Wording.number(number))
                        .collect(joining());
    }

    /** A local index has its entries in the collection of their items. */
    private static Stream<SizeLimit> ofCollections(Table table, double limit, List<Storage> storage, Counts counts) {
        List<Source> local = table.indexes().stream()
                .filter(Index::local)
                .map(index -> new Source(table.name(), index.name()))
                .toList();
        Function<Source, Stream<Storage.Largest>> in = source -> storage.stream()
                .filter(each -> each.source().equals(source))
                .flatMap(each -> each.collections().stream());
        return in.apply(Source.of(table.name()))
                .map(largest -> of(
                        counts.mappings().require(largest.entities().getLast()),
                        "%s of %s"
                                .formatted(
                                        largest.key().isEmpty() ? Wording.list(largest.entities()) : largest.key(),
                                        table.name()),
                        largest.bytes()
                                + local.stream()
                                        .flatMap(in)
                                        .filter(entries ->
                                                !Collections.disjoint(entries.entities(), largest.entities()))
                                        .mapToDouble(Storage.Largest::bytes)
                                        .sum(),
                        limit,
                        largest.daysOpen(),
                        counts));
    }

    /** The host's size holds the usual number of elements already. */
    private static Optional<SizeLimit> ofList(Mapping element, Counts counts, Shapes shapes) {
        try {
            return element.embedding()
                    .filter(inside -> !inside.isSingle())
                    .flatMap(inside -> element.entity().production().bytes().map(bytes -> {
                        Mappings.Link link = new Mappings.Link(
                                element, element.entity().embedding().orElseThrow(), inside.host());
                        // A declared maximum is reached sooner or later.
                        double beyondUsual = link.relation()
                                        .max()
                                        .map(BigDecimal::doubleValue)
                                        .orElseGet(() -> counts.childrenBy(link).most())
                                - new Selectivity(counts, _ -> {}).elementsOfOne(element);
                        return of(
                                element,
                                inside.host().name() + "." + inside.attribute(),
                                shapes.of(element).bytes() + beyondUsual * bytes.doubleValue(),
                                element.target().largestItem(),
                                OptionalDouble.empty(),
                                counts);
                    }));
        } catch (CannotJudge _) {
            return Optional.empty();
        }
    }

    /** It stops growing when its key is no longer written to, or when its first items expire. */
    private static SizeLimit of(
            Mapping mapping, String what, double bytes, double limit, OptionalDouble daysOpen, Counts counts) {
        if (counts.scale().horizonMonths().isEmpty() || bytes <= 0) {
            return new SizeLimit(mapping.name(), what, bytes, limit, OptionalLong.empty());
        }
        double growing = Math.min(daysOpen.orElse(Double.POSITIVE_INFINITY), mapping.daysKept());
        double reached = Math.min(counts.horizonDays(), growing) * limit / bytes;
        return new SizeLimit(
                mapping.name(),
                what,
                bytes,
                limit,
                reached > growing ? OptionalLong.empty() : OptionalLong.of((long) Math.ceil(reached)));
    }
}

package dev.keyloom.run.plan;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.keyloom.model.Table;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.Duplicate;
import dev.keyloom.model.expression.Expression;
import dev.keyloom.model.expression.Term;
import dev.keyloom.model.mapping.Embedding;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.model.pattern.Intent;
import dev.keyloom.model.pattern.Request;
import dev.keyloom.model.pattern.Step;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Derives the steps of a read of several entities. A limit or an order is of each kind. */
record JoinPlanner(ReadPlanner reads, Mappings mappings, List<String> notes) {
    List<Step> plan(Intent intent, List<Mapping> all, Expression where) {
        Function<Mapping, Expression> own = mapping -> Planner.restrict(where, mapping, all, mappings);
        List<Mapping> entities = all.stream()
                .filter(mapping -> !comesAnyway(mapping, all, intent))
                .toList();
        if (entities.size() == 1) {
            return reads.one(intent, entities.getFirst(), own.apply(entities.getFirst()));
        }
        Predicate<Mapping> isNamed =
                mapping -> where.isAlways() || !own.apply(mapping).isAlways();
        if (entities.stream().allMatch(isNamed)
                && together(intent, entities, where, own)
                                .or(() -> underOnePrefix(intent, entities, where, own))
                                .orElse(null)
                        instanceof Step query) {
            return List.of(query);
        }
        notes.add(
                intent.limit().isPresent()
                        ? "The limit is of each kind, so each has a request of its own."
                        : "No %s holds them all, so each has a request of its own."
                                .formatted(mappings.target().fullCollection()));
        var steps = new ArrayList<Step>();
        var known = new ArrayList<Mapping>();
        for (Mapping mapping : entities) {
            steps.addAll(Optional.of(mapping)
                    .filter(isNamed.negate())
                    .flatMap(_ -> throughOneOf(known, mapping, intent))
                    .orElseGet(() -> reads.one(intent, mapping, own.apply(mapping))));
            known.add(mapping);
            known.addAll(mappings.embeddedIn(mapping));
        }
        return steps;
    }

    /** Whether it is inside another of them, or another has a copy of all that is wanted of it. */
    private boolean comesAnyway(Mapping mapping, List<Mapping> all, Intent intent) {
        Optional<Embedding> inside = mapping.embedding().filter(each -> all.contains(each.host()));
        inside.ifPresent(each -> notes.add(
                "%s comes inside %s.".formatted(mapping.name(), each.host().name())));
        List<String> wanted = mapping.attributes().stream()
                .filter(each -> !each.isComputed()
                        && (intent.attributes().isEmpty() || intent.attributes().contains(each.name())))
                .map(Attribute::name)
                .toList();
        Optional<Mappings.Link> copied = mappings.childrenOf(mapping).stream()
                .filter(link -> !mapping.equals(all.getFirst())
                        && all.contains(link.child())
                        && !link.child().equals(mapping)
                        && link.child()
                                .embedding()
                                .map(Embedding::host)
                                .filter(mapping::equals)
                                .isEmpty())
                .filter(link -> {
                    Collection<String> copies = Upkeep.copiesOf(
                                    link, Duplicate.Upkeep.TRANSACTION, Duplicate.Upkeep.FEED)
                            .values();
                    return !copies.isEmpty()
                            && wanted.stream()
                                    .allMatch(name -> copies.contains(name)
                                            || mapping.identity().contains(name));
                })
                .findFirst();
        copied.ifPresent(link -> notes.add("%s has copies of all that is wanted of %s."
                .formatted(link.child().name(), mapping.name())));
        return inside.isPresent() || copied.isPresent();
    }

    /** What the condition says nothing of is found from each item of a related entity that has been read. */
    private Optional<List<Step>> throughOneOf(List<Mapping> known, Mapping mapping, Intent intent) {
        Stream<Mappings.Link> links = Stream.concat(
                mappings.parentsOf(mapping).stream().filter(link -> known.contains(link.parent())),
                mappings.childrenOf(mapping).stream().filter(link -> known.contains(link.child())));
        return links.findFirst().map(link -> {
            boolean isChild = link.child().equals(mapping);
            String from = (isChild ? link.parent() : link.child()).name();
            Expression joined = Expression.allOf(link.childAttributes().entrySet().stream()
                    .map(pair -> Expression.equal(
                            Term.own(isChild ? pair.getValue() : pair.getKey()),
                            new Term.Earlier(from, isChild ? pair.getKey() : pair.getValue())))
                    .toList());
            return ReadPlanner.repeated(reads.one(intent.withLimit(OptionalInt.empty()), mapping, joined), from);
        });
    }

    /** A hierarchical key is routed by its first level alone. */
    private Optional<Step> underOnePrefix(
            Intent intent, List<Mapping> entities, Expression where, Function<Mapping, Expression> own) {
        Table table = entities.getFirst().table();
        if (table.container().isEmpty()
                || intent.limit().isPresent()
                || !intent.orderBy().isEmpty()
                || entities.stream().anyMatch(mapping -> !mapping.table().equals(table))) {
            return Optional.empty();
        }
        String first = table.key().partition().getFirst();
        List<Lookup> prefixes = entities.stream()
                .map(mapping -> Lookup.ofKey(mapping, first, own.apply(mapping)))
                .toList();
        if (!prefixes.stream()
                .allMatch(prefix -> prefix.missing().isEmpty() && prefix.sharesCollectionWith(prefixes.getFirst()))) {
            return Optional.empty();
        }
        notes.add("They share %s, so one query reads them all.".formatted(table.keyLabel(first)));
        return Optional.of(Request.to(Request.Kind.SCAN)
                .withEntities(entities.stream().map(Mapping::name).toList())
                .withWhere(where.text())
                .withAttributes(intent.attributes()));
    }

    private Optional<Step> together(
            Intent intent, List<Mapping> entities, Expression where, Function<Mapping, Expression> own) {
        List<List<Route>> routes = entities.stream()
                .map(mapping -> Route.all(
                                mapping,
                                own.apply(mapping),
                                ReadPlanner.orderFor(intent, mapping),
                                mapping.attributes().stream()
                                        .map(Attribute::name)
                                        .toList())
                        .stream()
                        .filter(route -> route.obstacle(intent.consistent()).isEmpty()
                                && !route.needsFetch()
                                && !route.needsSorting()
                                && route.lookup().keyCount() == 1)
                        .toList())
                .toList();
        for (Route lead : intent.limit().isEmpty() ? routes.getFirst() : List.<Route>of()) {
            List<Route> together = routes.stream()
                    .flatMap(each -> each.stream().filter(route -> lead.lookup().sharesCollectionWith(route.lookup())))
                    .toList();
            Set<Boolean> directions = together.stream()
                    .filter(route -> !route.order().isNone() && !route.lookup().isPoint())
                    .flatMap(route -> route.lookup().descendingFor(route.order()).stream())
                    .collect(toSet());
            if (together.size() == entities.size() && directions.size() <= 1) {
                notes.add("They share one %s, so one query reads them all."
                        .formatted(mappings.target().fullCollection()));
                return Optional.of(Request.to(Request.Kind.QUERY)
                        .withEntities(entities.stream().map(Mapping::name).toList())
                        .withIndex(requireNonNullElse(lead.lookup().source().index(), ""))
                        .withWhere(where.text())
                        .withDescending(directions.contains(true))
                        .withAttributes(intent.attributes())
                        .withConsistent(intent.consistent()));
            }
        }
        return Optional.empty();
    }
}

package dev.keyloom.run.plan;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.keyloom.model.Lists;
import dev.keyloom.model.Table;
import dev.keyloom.model.Target;
import dev.keyloom.model.Wording;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.expression.Expression;
import dev.keyloom.model.expression.ExpressionReader;
import dev.keyloom.model.expression.Order;
import dev.keyloom.model.expression.Term;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.model.mapping.Counter;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.model.pattern.Intent;
import dev.keyloom.model.pattern.Request;
import dev.keyloom.model.pattern.RequestGroup;
import dev.keyloom.model.pattern.Step;
import dev.keyloom.model.pattern.Tally;
import dev.keyloom.store.cosmos.container.SortKey;
import dev.keyloom.store.cosmos.value.PropertyPath;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;

/** Derives the steps of a read. */
final class ReadPlanner {
    private final Mappings mappings;
    private final boolean mayScan;
    private final List<String> notes;

    ReadPlanner(Mappings mappings, boolean mayScan, List<String> notes) {
        this.mappings = mappings;
        this.mayScan = mayScan;
        this.notes = notes;
    }

    List<Step> plan(Intent intent, List<Mapping> entities) {
        Expression where = ExpressionReader.condition(intent.where());
        Mapping first = entities.getFirst();
        if (entities.size() > 1) {
            return new JoinPlanner(this, mappings, notes).plan(intent, entities, where);
        }
        if (!intent.hop().isEmpty()) {
            return hop(intent, mappings.link(first, intent.hop()), where);
        }
        return keptCount(intent, first, where).orElseGet(() -> one(intent, first, where));
    }

    /** The read of all of one parent's children, for a later step that needs some of their attributes. */
    static List<Step> children(
            Mappings.Link link, Function<String, Term> parent, List<String> needed, Mappings mappings) {
        Mapping child = link.child();
        Planner.requireKeys(child);
        Expression where = Expression.allOf(link.childAttributes().entrySet().stream()
                .map(pair -> Expression.equal(Term.own(pair.getValue()), parent.apply(pair.getKey())))
                .toList());
        return new ReadPlanner(mappings, false, new ArrayList<>())
                .one(Intent.to(Intent.Kind.READ, List.of(child.name())), child, where, needed);
    }

    /** The steps of a read, done for each item of an earlier result. Its gets go together. */
    static List<Step> repeated(List<Step> steps, String result) {
        Request first = steps.getFirst().requests().getFirst().withEach(result);
        return Lists.replacing(steps, 0, first.kind() == Request.Kind.GET ? RequestGroup.batch(List.of(first)) : first);
    }

    /** The steps of a read, with their result under a name. */
    static List<Step> named(List<Step> steps, String result) {
        return Lists.replacing(
                steps,
                steps.size() - 1,
                steps.getLast().withEachRequest(last -> last.resultName().equals(result) ? last : last.withAs(result)));
    }

    List<Step> one(Intent intent, Mapping mapping, Expression where) {
        List<String> own = mapping.attributes().stream().map(Attribute::name).toList();
        List<String> shown = intent.attributes().stream().filter(own::contains).toList();
        List<String> needed = !intent.tally().isNone()
                ? own.stream().filter(intent.tally().sum()::equals).toList()
                : shown.isEmpty() ? own : shown;
        List<Step> steps = one(intent, mapping, where, needed);
        return Lists.replacing(
                steps,
                steps.size() - 1,
                steps.getLast()
                        .withEachRequest(last -> last.withTally(intent.tally()).withAttributes(shown)));
    }

    private List<Step> one(Intent intent, Mapping mapping, Expression where, List<String> needed) {
        Order order = orderFor(intent, mapping);
        List<Route> routes = Route.all(mapping, where, order, needed);
        Route route = routes.stream()
                .filter(each -> each.obstacle(intent.consistent()).isEmpty())
                .min(Route.BY_COST)
                .orElse(null);
        Request read = Request.to(Request.Kind.QUERY, mapping.name())
                .withWhere(where.text())
                .withConsistent(intent.consistent())
                .withLimit(intent.limit());
        mapping.embedding()
                .ifPresent(inside -> notes.add("It is inside %s, which is read whole."
                        .formatted(inside.host().name())));
        if (mapping.target() == Target.COSMOS) {
            return List.of(ofContainer(routes.getFirst(), read.withSort(order.text())));
        }
        if (route == null) {
            if (!mayScan) {
                throw unserved(mapping, where, routes, intent.consistent());
            }
            notes.add("No key serves it, and it is offline, so it scans the table.");
            return List.of(read.into(Request.Kind.SCAN).withSort(order.text()));
        }
        explain(route, routes.getFirst(), intent);
        read = read.withSort(route.needsSorting() ? order.text() : "");
        if (route.isGet(intent.limit())) {
            return List.of(read.into(Request.Kind.GET));
        }
        read = read.withIndex(requireNonNullElse(route.lookup().source().index(), ""))
                .withDescending(route.lookup().descendingFor(order).orElse(false));
        if (!route.needsFetch()) {
            return List.of(read);
        }
        return List.of(
                read,
                RequestGroup.batch(List.of(Request.to(Request.Kind.GET, mapping.name())
                        .withEach(mapping.name())
                        .withConsistent(intent.consistent()))));
    }

    /** A query can filter and sort by any property, so all that the key decides is which partitions it asks. */
    private Request ofContainer(Route route, Request read) {
        Lookup lookup = route.lookup();
        if (route.isGet(read.limit())) {
            return read.into(Request.Kind.GET);
        }
        Table table = lookup.mapping().table();
        String first = table.key().partition().getFirst();
        if (!Lookup.ofKey(lookup.mapping(), first, lookup.where()).missing().isEmpty()) {
            notes.add("The condition does not fix %s, so the query asks every physical partition."
                    .formatted(table.keyLabel(first)));
        }
        List<SortKey> keys = route.order().attributes().stream()
                .map(by -> new SortKey(PropertyPath.of(by.attribute()), by.descending()))
                .toList();
        if (!keys.isEmpty() && !table.container().orElseThrow().canSort(keys)) {
            notes.add("No index gives the order %s, so every item is read and then sorted."
                    .formatted(keys.stream().map(SortKey::text).collect(joining(", "))));
        }
        return lookup.missing().isEmpty() ? read : read.into(Request.Kind.SCAN);
    }

    private List<Step> hop(Intent intent, Mappings.Link link, Expression where) {
        Mapping parent = link.parent();
        Planner.requireKeys(parent);
        String children = link.child().equals(parent)
                ? link.relation().name()
                : link.child().name();
        var steps = new ArrayList<>(
                named(one(intent, link.child(), where, link.relation().by()), children));
        var identity = new ArrayList<Expression>();
        link.childAttributes()
                .forEach(
                        (own, held) -> identity.add(Expression.equal(Term.own(own), new Term.Earlier(children, held))));
        List<Step> second =
                one(intent.withOrderBy("").withLimit(OptionalInt.empty()), parent, Expression.allOf(identity));
        steps.addAll(repeated(second, children));
        return steps;
    }

    /** A count that a parent already keeps true needs no reading of the children. */
    private Optional<List<Step>> keptCount(Intent intent, Mapping child, Expression where) {
        Map<String, Term> fixed = where.equalities();
        if (!intent.tally().count()
                || intent.limit().isPresent()
                || fixed.size() != where.conjuncts().size()) {
            return Optional.empty();
        }
        for (Mappings.Link link : mappings.parentsOf(child)) {
            if (fixed.keySet().equals(Set.copyOf(link.relation().by()))
                    && Upkeep.countersOf(link, mappings).stream().findFirst().orElse(null) instanceof Counter counter) {
                notes.add("%s keeps this count.".formatted(counter.holder().name()));
                Expression ofParent = Expression.allOf(link.childAttributes().entrySet().stream()
                        .map(pair -> Expression.equal(
                                Term.own(requireNonNull(
                                        counter.toParent().childAttributes().get(pair.getKey()))),
                                requireNonNull(fixed.get(pair.getValue()))))
                        .toList());
                return Optional.of(one(
                        intent.withTally(Tally.sumOf(counter.count().name())).withOrderBy(""),
                        counter.holder(),
                        ofParent));
            }
            List<Attribute> counts = Upkeep.countsOf(link, mappings);
            if (!counts.isEmpty()
                    && fixed.keySet().equals(Set.copyOf(link.relation().by()))
                    && link.parent().keys().covers(link.parent().table().key())) {
                Expression identity = Expression.allOf(link.childAttributes().entrySet().stream()
                        .map(pair ->
                                Expression.equal(Term.own(pair.getKey()), requireNonNull(fixed.get(pair.getValue()))))
                        .toList());
                if (Lookup.ofItem(link.parent(), identity).missing().isEmpty()) {
                    notes.add("%s.%s keeps this count."
                            .formatted(link.parent().name(), counts.getFirst().name()));
                    return Optional.of(
                            List.of(Request.to(Request.Kind.GET, link.parent().name())
                                    .withWhere(identity.text())
                                    .withTally(Tally.sumOf(counts.getFirst().name()))
                                    .withConsistent(intent.consistent())));
                }
            }
        }
        return Optional.empty();
    }

    private void explain(Route chosen, Route table, Intent intent) {
        Lookup lookup = chosen.lookup();
        if (!chosen.equals(table)
                && table.obstacle(intent.consistent()).isEmpty()
                && table.needsSorting()
                && !chosen.needsSorting()) {
            table.lookup()
                    .sortedBy()
                    .ifPresent(name -> notes.add(
                            "The table would order them by %s, so %s is used.".formatted(name, chosen.name())));
        }
        if (lookup.keyCount() > 1) {
            notes.add("It gathers " + Wording.count(lookup.keyCount(), "key") + ".");
        } else if (chosen.needsSorting()) {
            notes.add("No key gives this order, so every item is read and then sorted.");
        }
        if (!lookup.rest().isAlways()) {
            notes.add("The key does not answer " + lookup.rest().text()
                    + ", so items that fail it are paid for and dropped.");
        }
        if (chosen.needsFetch()) {
            notes.add(chosen.name() + " lacks some of the attributes, so they are fetched from the table.");
        }
    }

    static Order orderFor(Intent intent, Mapping mapping) {
        return ExpressionReader.order(intent.orderBy())
                .only(name -> mapping.attribute(name).isPresent());
    }

    private static DesignException unserved(Mapping mapping, Expression where, List<Route> routes, boolean consistent) {
        Route nearest = Collections.min(
                routes,
                Comparator.comparingInt(route -> route.lookup().missing().size()));
        List<String> fixed = List.copyOf(where.equalities().keySet());
        boolean searches = where.conjuncts().stream().anyMatch(Expression.Contains.class::isInstance);
        String advice = searches && fixed.isEmpty()
                ? ". No key searches inside a value: that takes a scan, or a search service"
                : !nearest.lookup().missing().isEmpty() && !fixed.isEmpty()
                        ? ". An index keyed by " + Wording.list(fixed) + " would serve it"
                        : fixed.isEmpty() ? ". A partition key is found only by its whole value" : "";
        return new DesignException("No key finds %s%s. The nearest: %s%s"
                .formatted(
                        where.isAlways() ? "every " + mapping.name() : mapping.name() + " by ",
                        Wording.list(where.attributes()),
                        nearest.obstacle(consistent).orElseThrow(),
                        advice));
    }
}

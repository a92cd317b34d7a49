package dev.keyloom.run.pattern;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.keyloom.model.expression.Binder;
import dev.keyloom.model.expression.Term;
import dev.keyloom.model.pattern.Request;
import dev.keyloom.run.Operation;
import dev.keyloom.run.Outcome;
import dev.keyloom.run.plan.Lookup;
import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.expression.Projection;
import dev.keyloom.store.dynamo.partiql.Plan;
import dev.keyloom.store.dynamo.request.Get;
import dev.keyloom.store.dynamo.request.PagedRead;
import dev.keyloom.store.dynamo.request.Query;
import dev.keyloom.store.dynamo.request.ReadOptions;
import dev.keyloom.store.dynamo.request.Scan;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.request.Trace;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.NumberValue;
import dev.keyloom.store.dynamo.value.Value;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Carries out gets, queries and scans, and keeps of what they reach the items that were asked for. */
final class ReadRunner {
    private static final int MAX_BATCH_KEYS = 100;
    private static final String SKIP = "skip";

    /** Items, and where to go on if a limit cut them off. */
    record Page(List<Hit> items, Optional<Item> next) {}

    /** One key to get, with what the item must then meet. It is bound at once, since a repetition moves on. */
    record Wanted(Reading reading, Get get, Predicate<Hit> test) {}

    private final Scratch scratch;
    private final Scope scope;
    private final Binder binder;
    private final Calls calls;

    ReadRunner(Scratch scratch, Scope scope, Calls calls) {
        this.scratch = scratch;
        this.scope = scope;
        this.binder = scope.binder();
        this.calls = calls;
    }

    List<Wanted> keysOf(Reading reading) {
        Lookup lookup = reading.lead();
        Map<Term, Value> now = new HashMap<>();
        lookup.where()
                .leaves()
                .filter(Term::isGiven)
                .forEach(leaf ->
                        Optional.ofNullable(binder.valueOf(leaf, Item.EMPTY)).ifPresent(value -> now.put(leaf, value)));
        Stream<Item> keys = reading.again().isEmpty()
                ? lookup.values(binder).stream().map(lookup::fixedKey)
                : Stream.of(
                        scope.current(reading.again()).item().only(lookup.key().names()));
        return keys.map(key -> new Get(
                        lookup.source().table(),
                        key,
                        Projection.ALL,
                        reading.step().consistent()))
                .map(get -> new Wanted(reading, get, hit -> isWanted(reading, hit, new Binder(now::get))))
                .toList();
    }

    /**
     * Gets each key once, in as many calls as the service needs and in none if there is no key. The items come back in
     * the order of the keys, which a batch itself does not keep.
     */
    Map<Reading, List<Hit>> get(List<Wanted> wanted, Operation.Grouping grouping) {
        var byKey = new LinkedHashMap<Get, List<Wanted>>();
        wanted.forEach(one -> byKey.computeIfAbsent(
                        new Get(one.get().table(), one.get().key()), _ -> new ArrayList<>())
                .add(one));
        int size = grouping == Operation.Grouping.BATCH ? MAX_BATCH_KEYS : Math.max(1, byKey.size());
        var found = new IdentityHashMap<Reading, List<Hit>>();
        for (List<List<Wanted>> chunk :
                byKey.values().stream().gather(Gatherers.windowFixed(size)).toList()) {
            Outcome outcome = calls.send(new Operation.Gets(
                    chunk.stream().map(same -> same.getFirst().get()).toList(), grouping));
            var kept = new HashSet<Item>();
            for (int i = 0; i < outcome.items().size(); i++) {
                Trace.Visit visit = outcome.trace().visits().get(i);
                Set<Reading> served = Collections.newSetFromMap(new IdentityHashMap<>());
                for (Wanted one : requireNonNull(byKey.get(new Get(visit.table(), visit.key())))) {
                    Hit hit = identify(one.reading(), outcome.items().get(i));
                    if (one.test().test(hit) && served.add(one.reading())) {
                        found.computeIfAbsent(one.reading(), _ -> new ArrayList<>())
                                .add(hit);
                        kept.add(visit.key());
                    }
                }
            }
            calls.keptOnly(kept);
        }
        return found;
    }

    Page page(Reading reading, Optional<Item> after) {
        List<PagedRead> requests = requestsOf(reading);
        int limit = reading.step().limit().orElse(ReadOptions.NO_LIMIT);
        if (requests.size() == 1 && reading.sort().isNone()) {
            return readUpTo(reading, requests.getFirst(), limit, after);
        }
        // What is merged or sorted has no key to go on from, so a page starts at a position.
        int skip = after.map(ReadRunner::positionIn).orElse(0);
        long end = (long) skip + limit;
        boolean keysInOrder = reading.sort().isNone()
                || reading.lead()
                        .descendingFor(reading.sort())
                        .equals(Optional.of(reading.step().descending()));
        int each = keysInOrder && reading.step().kind() == Request.Kind.QUERY
                ? (int) Math.min(end + 1, ReadOptions.NO_LIMIT)
                : ReadOptions.NO_LIMIT;
        List<Hit> all = sorted(
                reading,
                requests.stream()
                        .flatMap(request -> readUpTo(reading, request, each, Optional.empty()).items().stream())
                        .toList());
        return new Page(
                all.stream().skip(skip).limit(limit).toList(),
                all.size() > end ? Optional.of(Item.of(SKIP, Value.of(end))) : Optional.empty());
    }

    static List<Hit> sorted(Reading reading, List<Hit> items) {
        return reading.sort().isNone()
                ? items
                : items.stream()
                        .sorted(Comparator.comparing(Hit::values, reading.sort().comparator()))
                        .toList();
    }

    private List<PagedRead> requestsOf(Reading reading) {
        Request step = reading.step();
        Source source = reading.lead().source();
        ReadOptions options = ReadOptions.DEFAULT
                .withConsistent(step.consistent())
                .withFilter(binder.condition(
                        reading.filter(),
                        reading.lead().mapping().table().key().partition().getFirst()));
        int segments = step.segments().orElse(1);
        return step.kind() == Request.Kind.SCAN
                ? IntStream.range(0, segments)
                        .<PagedRead>mapToObj(segment -> new Scan(source, segment, segments, options))
                        .toList()
                : reading.keyConditions(binder).stream()
                        .<PagedRead>map(key -> new Query(source, key, step.descending(), options))
                        .toList();
    }

    /** The service's limit counts what is read, and a pattern's what is kept, so it reads on until it has enough. */
    private Page readUpTo(Reading reading, PagedRead request, int limit, Optional<Item> after) {
        List<String> tableKey = reading.lead().mapping().table().key().names();
        var kept = new ArrayList<Hit>();
        Item next = after.orElse(null);
        do {
            PagedRead one = request.with(request.options().withLimit(limit).withStartAfter(next));
            Outcome outcome = calls.send(new Operation.Paged(new Plan.Reads(List.of(one), List.of())));
            List<Hit> wanted = outcome.items().stream()
                    .map(item -> identify(reading, item))
                    .filter(hit -> isWanted(reading, hit, binder))
                    .toList();
            List<Hit> taken = wanted.subList(0, Math.min(wanted.size(), limit - kept.size()));
            kept.addAll(taken);
            calls.keptOnly(taken.stream().map(hit -> hit.item().only(tableKey)).collect(toSet()));
            next = taken.size() < wanted.size()
                    ? kept.getLast()
                            .item()
                            .only(Stream.concat(reading.lead().key().names().stream(), tableKey.stream())
                                    .toList())
                    : outcome.next() instanceof Plan.Position position ? position.startAfter() : null;
        } while (next != null && kept.size() < limit);
        return new Page(kept, Optional.ofNullable(next));
    }

    private Hit identify(Reading reading, Item item) {
        return scratch.identify(
                reading.lead().source(),
                item,
                reading.lookups().stream().map(Lookup::mapping).toList());
    }

    private static boolean isWanted(Reading reading, Hit hit, Binder binder) {
        return reading.lookups().stream()
                .anyMatch(lookup -> (reading.writtenKey().isPresent()
                                || lookup.mapping().name().equals(hit.entity()))
                        && lookup.keeps(hit.values(), binder));
    }

    private static int positionIn(Item cursor) {
        if (cursor.get(SKIP) instanceof NumberValue(var number) && number.signum() >= 0) {
            return number.min(BigDecimal.valueOf(Integer.MAX_VALUE)).intValue();
        }
        throw DynamoException.invalid("The page to start from is not one of this pattern's");
    }
}

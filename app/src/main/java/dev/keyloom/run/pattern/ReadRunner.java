package dev.keyloom.run.pattern;

import static java.util.Objects.requireNonNull;

import dev.keyloom.model.expression.Binder;
import dev.keyloom.model.expression.Term;
import dev.keyloom.model.mapping.Embedding;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.pattern.Request;
import dev.keyloom.run.engine.Operation;
import dev.keyloom.run.engine.Outcome;
import dev.keyloom.run.engine.Trace;
import dev.keyloom.run.plan.Lookup;
import dev.keyloom.store.dynamo.expression.Projection;
import dev.keyloom.store.dynamo.request.Get;
import dev.keyloom.store.dynamo.request.Limits;
import dev.keyloom.store.dynamo.request.ReadOptions;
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
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Gatherers;
import java.util.stream.Stream;

/** Carries out gets, queries and scans, and keeps of what they reach the items that were asked for. */
final class ReadRunner {
    private static final String SKIP = "skip";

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
                : Stream.of(scope.current(reading.again()).key());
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
        int size = grouping == Operation.Grouping.BATCH ? Limits.BATCH_KEYS : Math.max(1, byKey.size());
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
                    List<Hit> hits = hitsIn(one.reading(), outcome.items().get(i))
                            .filter(one.test())
                            .toList();
                    if (!hits.isEmpty() && served.add(one.reading())) {
                        found.computeIfAbsent(one.reading(), _ -> new ArrayList<>())
                                .addAll(hits);
                        kept.add(visit.key());
                    }
                }
            }
            calls.keptOnly(kept);
        }
        return found;
    }

    Pager.Page page(Reading reading, Optional<Item> after) {
        Function<Item, Stream<Hit>> wantedIn =
                item -> hitsIn(reading, item).filter(hit -> isWanted(reading, hit, binder));
        List<Pager> pagers = switch (reading.lead().mapping().target()) {
            case DYNAMODB -> KeyPager.all(reading, binder, calls, wantedIn);
            case COSMOS -> List.of(new SqlPager(new DocumentQuery(reading, Optional.of(binder)), calls, wantedIn));
        };
        int limit = reading.step().limit().orElse(ReadOptions.NO_LIMIT);
        // One item can hold many of an embedded entity, so a page of those may end inside it.
        boolean inOrder = pagers.stream().allMatch(Pager::isInOrder)
                && reading.lookups().stream()
                        .allMatch(lookup -> lookup.mapping().embedding().isEmpty());
        if (pagers.size() == 1 && inOrder) {
            return pagers.getFirst().readUpTo(limit, after);
        }
        // What is merged or sorted has no key to go on from, so a page starts at a position.
        int skip = after.map(ReadRunner::positionIn).orElse(0);
        long end = (long) skip + limit;
        int each = inOrder && reading.step().kind() == Request.Kind.QUERY
                ? (int) Math.min(end + 1, ReadOptions.NO_LIMIT)
                : ReadOptions.NO_LIMIT;
        List<Hit> all = sorted(
                reading,
                pagers.stream()
                        .flatMap(pager -> pager.readUpTo(each, Optional.empty()).items().stream())
                        .toList());
        return new Pager.Page(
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

    /** An item, and those of the embedded entities that were asked for inside it. */
    private Stream<Hit> hitsIn(Reading reading, Item item) {
        List<Mapping> asked = reading.lookups().stream().map(Lookup::mapping).toList();
        Hit whole = scratch.identify(
                reading.lead().source(),
                item,
                asked.stream()
                        .map(mapping -> mapping.embedding().map(Embedding::host).orElse(mapping))
                        .toList());
        return Stream.concat(Stream.of(whole), asked.stream().flatMap(whole::inside));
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
        throw Pager.foreignPage();
    }
}

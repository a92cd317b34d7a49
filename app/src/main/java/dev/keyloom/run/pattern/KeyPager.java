package dev.keyloom.run.pattern;

import static java.util.stream.Collectors.toSet;

import dev.keyloom.model.expression.Binder;
import dev.keyloom.model.pattern.Request;
import dev.keyloom.run.engine.Operation;
import dev.keyloom.run.engine.Outcome;
import dev.keyloom.store.dynamo.partiql.Plan;
import dev.keyloom.store.dynamo.request.Page;
import dev.keyloom.store.dynamo.request.PagedRead;
import dev.keyloom.store.dynamo.request.Query;
import dev.keyloom.store.dynamo.request.ReadOptions;
import dev.keyloom.store.dynamo.request.Scan;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.value.Item;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A query or a scan of DynamoDB. */
record KeyPager(Reading reading, PagedRead request, Calls calls, Function<Item, Stream<Hit>> wantedIn)
        implements Pager {
    /** One for each key that is gathered, or for each segment. */
    static List<Pager> all(Reading reading, Binder binder, Calls calls, Function<Item, Stream<Hit>> wantedIn) {
        Request step = reading.step();
        Source source = reading.lead().source();
        ReadOptions options = ReadOptions.DEFAULT
                .withConsistent(step.consistent())
                .withFilter(binder.condition(
                        reading.filter(), reading.lead().mapping().table().presenceKey()));
        int segments = step.segments().orElse(1);
        Stream<PagedRead> requests = step.kind() == Request.Kind.SCAN
                ? IntStream.range(0, segments).mapToObj(segment -> new Scan(source, segment, segments, options))
                : reading.keyConditions(binder).stream().map(key -> new Query(source, key, step.descending(), options));
        return requests.<Pager>map(request -> new KeyPager(reading, request, calls, wantedIn))
                .toList();
    }

    /** The service's limit counts what is read, and a pattern's what is kept, so it reads on until it has enough. */
    @Override
    public Page readUpTo(int limit, Optional<Item> after) {
        List<String> tableKey = reading.lead().mapping().table().key().names();
        var kept = new ArrayList<Hit>();
        Item next = after.orElse(null);
        do {
            PagedRead one = request.with(request.options().withLimit(limit).withStartAfter(next));
            Outcome outcome = calls.send(new Operation.Paged(new Plan.Reads(List.of(one), List.of())));
            List<Hit> wanted = outcome.items().stream().flatMap(wantedIn).toList();
            List<Hit> taken = wanted.subList(0, Math.min(wanted.size(), limit - kept.size()));
            kept.addAll(taken);
            calls.keptOnly(taken.stream().map(Hit::key).collect(toSet()));
            next = taken.size() < wanted.size()
                    ? kept.getLast()
                            .item()
                            .only(Stream.concat(reading.lead().key().names().stream(), tableKey.stream())
                                    .toList())
                    : outcome.next() instanceof Operation.Paged(var _, var position) ? position.startAfter() : null;
        } while (next != null && kept.size() < limit);
        return new Page(kept, Optional.ofNullable(next));
    }

    @Override
    public boolean isInOrder() {
        return reading.isInKeyOrder();
    }
}

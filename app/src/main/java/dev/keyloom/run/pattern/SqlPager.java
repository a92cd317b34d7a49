package dev.keyloom.run.pattern;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.keyloom.run.engine.Operation;
import dev.keyloom.run.engine.Outcome;
import dev.keyloom.store.dynamo.request.Page;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.NumberValue;
import dev.keyloom.store.dynamo.value.StringValue;
import dev.keyloom.store.dynamo.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** A query of Cosmos DB. */
record SqlPager(DocumentQuery query, Calls calls, Function<Item, Stream<Hit>> wantedIn) implements Pager {
    private static final String CONTINUATION = "continuation";

    @Override
    public Page readUpTo(int limit, Optional<Item> after) {
        if (query.counts()) {
            Value count = calls.send(new Operation.Sql(query.request()))
                    .items()
                    .getFirst()
                    .get(Outcome.BARE_VALUE);
            return new Page(List.of(Hit.ofTotal(((NumberValue) requireNonNull(count)).number())), Optional.empty());
        }
        var kept = new ArrayList<Hit>();
        Optional<String> next = after.map(start -> {
            if (start.get(CONTINUATION) instanceof StringValue(var text)) {
                return text;
            }
            throw Pager.foreignPage();
        });
        do {
            Outcome outcome = calls.send(new Operation.Sql(
                    query.request().withMaxItems(limit - kept.size()).after(next.orElse(null))));
            List<Hit> wanted = outcome.items().stream().flatMap(wantedIn).toList();
            kept.addAll(wanted);
            calls.keptOnly(wanted.stream().map(Hit::key).collect(toSet()));
            next = Optional.ofNullable(
                    outcome.next() instanceof Operation.Sql(var request) ? request.continuation() : null);
        } while (next.isPresent() && kept.size() < limit);
        return new Page(kept, next.map(text -> Item.of(CONTINUATION, Value.of(text))));
    }

    @Override
    public boolean isInOrder() {
        return query.sortsInDatabase();
    }
}

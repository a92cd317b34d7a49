package dev.keyloom.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyloom.model.Examples;
import dev.keyloom.model.Table;
import dev.keyloom.model.Wording;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.value.Item;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ListingTest {
    /** A table is the oracle of itself: sorted by key, with items of one key in the order given. */
    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5})
    void everyWindowOfRowsIsAStretchOfAllTheItemsInKeyOrder(long seed) {
        var random = new Random(seed);
        Table table = Examples.table(IntStream.range(0, 40)
                .mapToObj(n -> "{'PK': '%d', 'SK': '%d', 'n': %d}".formatted(random.nextInt(4), random.nextInt(6), n))
                .toArray(String[]::new));
        List<Item> expected = table.items().stream()
                .sorted(Comparator.comparing(item -> Wording.keyOf(item, table.key())))
                .toList();
        try (Listing listing = Sample.of(Examples.modelOf(table)).list(Source.of("App"))) {
            for (int first = 0; first < expected.size(); first++) {
                Item item = expected.get(first);
                List<Listing.Row> rows = listing.rows(first, 7);
                assertThat(rows)
                        .extracting(Listing.Row::entry)
                        .isEqualTo(expected.subList(first, Math.min(expected.size(), first + 7)));
                assertThat(listing.positionOf(rows.getFirst().origin())).hasValue(first);
                assertThat(rows.getFirst().collides())
                        .isEqualTo(expected.stream()
                                        .filter(table.key().sameAs(item))
                                        .count()
                                > 1);
                assertThat(rows.getFirst().collection().count())
                        .isEqualTo(expected.stream()
                                .filter(other -> other.get("PK").equals(item.get("PK")))
                                .count());
            }
        }
    }
}

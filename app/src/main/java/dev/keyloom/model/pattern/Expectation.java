package dev.keyloom.model.pattern;

import dev.keyloom.store.dynamo.value.Item;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * What an example must give. What is left out is not looked at, but a run that fails passes only if that was expected.
 *
 * @param fails the kind of failure, or one of a cancelled transaction's reasons
 * @param reasons all the reasons of a cancelled transaction
 * @param count how many items are returned or written
 * @param items those items in order, each by some of its attributes
 * @param total a count or a sum
 * @param more whether there is another page
 * @param fansOut whether a query asks every physical partition
 */
@RecordBuilder
public record Expectation(
        String fails,
        List<String> reasons,
        OptionalInt count,
        Optional<List<Item>> items,
        Optional<BigDecimal> total,
        Optional<Boolean> more,
        OptionalInt requests,
        Optional<BigDecimal> rcu,
        Optional<BigDecimal> wcu,
        Optional<Boolean> fansOut,
        String description)
        implements ExpectationBuilder.With {
    public static final Expectation SUCCESS = new Expectation(
            "",
            List.of(),
            OptionalInt.empty(),
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            OptionalInt.empty(),
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            "");

    public Expectation {
        reasons = List.copyOf(reasons);
        items = items.map(List::copyOf);
    }
}

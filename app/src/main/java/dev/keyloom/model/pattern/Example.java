package dev.keyloom.model.pattern;

import dev.keyloom.store.dynamo.value.Item;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/**
 * One run of a pattern that makes it a test.
 *
 * @param before the patterns that run first, on the same throw-away copy of the sample
 * @param page the page of a limited result that is looked at, from 1
 */
@RecordBuilder
public record Example(String name, String description, List<Earlier> before, Item params, int page, Expectation expect)
        implements ExampleBuilder.With {
    public record Earlier(String pattern, Item params) {}

    public Example {
        before = List.copyOf(before);
    }

    public static Example of(Item params, Expectation expect) {
        return new Example("", "", List.of(), params, 1, expect);
    }

    /** Its name, or failing that its place among the pattern's examples. */
    public String label(int position) {
        return name.isEmpty() ? "Example " + (position + 1) : name;
    }

    /** Changes each item that it expects, given its position. */
    public Example withEachExpectedItem(BiFunction<Integer, Item, Item> change) {
        return withExpect(expect.withItems(expect.items()
                .map(items -> IntStream.range(0, items.size())
                        .mapToObj(position -> change.apply(position, items.get(position)))
                        .toList())));
    }
}

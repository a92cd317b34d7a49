package dev.keyloom.ui.partitions;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.keyloom.model.Key;
import dev.keyloom.model.ValueText;
import dev.keyloom.run.Profile;
import dev.keyloom.run.Sample;
import dev.keyloom.store.dynamo.Browser;
import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.table.KeyAttribute;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Scalar;
import dev.keyloom.store.dynamo.value.Value;
import dev.keyloom.store.dynamo.value.ValueType;
import dev.keyloom.store.storage.ItemCollection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one screenful from the engine, off the UI thread. Its cost does not depend on the size of the table. */
record RowReader(
        Sample sample,
        Source source,
        long first,
        int fullRows,
        Goal goal,
        @Nullable Item selected) {
    /**
     * What was read.
     *
     * @param reached where the goal stands, if it was found
     * @param selectedAt where the selected item stands, if it is here
     */
    record Reading(Rows rows, OptionalLong reached, OptionalLong selectedAt) {}

    Reading read() {
        if (!sample.has(source)) {
            return new Reading(
                    new Rows(source, Rows.NONE.key(), 0, 0, 0, List.of()), OptionalLong.empty(), OptionalLong.empty());
        }
        Profile profile = sample.table(source.table()).orElseThrow().profile();
        try (Browser browser = sample.browse(source)) {
            OptionalLong reached = locate(browser);
            long top = reached.isPresent() ? topToShow(browser, reached.getAsLong()) : first;
            top = Math.clamp(top, 0, Math.max(0, browser.size() - fullRows));
            var key = new Key(
                    names(browser.key().partition()), names(browser.key().sort()));
            List<String> tableKey = browser.tableKey().names();
            List<Rows.Row> rows = browser.rows(top, fullRows + 1).stream()
                    .map(row -> present(row, key, tableKey, profile))
                    .toList();
            return new Reading(
                    new Rows(source, key, browser.size(), browser.collectionCount(), top, rows),
                    reached,
                    selected == null ? OptionalLong.empty() : browser.positionOfExactly(selected));
        }
    }

    private OptionalLong locate(Browser browser) {
        return switch (goal) {
            case Goal.Stay _ -> OptionalLong.empty();
            case Goal.Reveal(var item) -> browser.positionOf(item);
            case Goal.RevealMatches(var item) -> browser.positionOf(item);
            case Goal.SelectKey(var text) -> seek(browser, text);
            case Goal.SelectRow(long position) ->
                browser.size() == 0
                        ? OptionalLong.empty()
                        : OptionalLong.of(Math.clamp(position, 0, browser.size() - 1));
        };
    }

    /** A step of the cursor scrolls just enough. A jump starts at the row's collection if the row still fits. */
    private long topToShow(Browser browser, long position) {
        if (goal instanceof Goal.SelectRow) {
            return Math.clamp(first, position - fullRows + 1, position);
        }
        ItemCollection collection = browser.rows(position, 1).getFirst().collection();
        long lastWanted = Math.min(collection.position() + collection.count(), position + fullRows) - 1;
        boolean fits = collection.count() <= fullRows;
        long lastNeeded = fits || goal instanceof Goal.RevealMatches ? lastWanted : position;
        if (position >= first && lastNeeded < first + fullRows) {
            return first;
        }
        return fits ? collection.position() : position;
    }

    /** The start of a partition key; or a whole one, a space, and the start of a sort key. */
    private static OptionalLong seek(Browser browser, String text) {
        OptionalLong found = seek(browser, List.of(text));
        for (int space = text.indexOf(' ');
                found.isEmpty() && space > 0 && browser.key().size() > 1;
                space = text.indexOf(' ', space + 1)) {
            found = seek(browser, List.of(text.substring(0, space), text.substring(space + 1)));
        }
        return found;
    }

    private static OptionalLong seek(Browser browser, List<String> parts) {
        try {
            return browser.seek(IntStream.range(0, parts.size())
                    .mapToObj(i -> Scalar.parse(browser.key().get(i).type(), parts.get(i)))
                    .toList());
        } catch (DynamoException notOfTheKeysType) {
            return OptionalLong.empty();
        }
    }

    private static Rows.Row present(Browser.Row row, Key key, List<String> tableKey, Profile profile) {
        Map<String, Value> attributes = row.entry().toMap();
        var cells = new ArrayList<Rows.Cell>();
        Stream.of(key.partition(), key.sort())
                .filter(part -> !part.isEmpty())
                .forEach(part -> cells.add(keyCell(part, attributes)));
        key.names().forEach(attributes::remove);
        Profile.Kind kind = profile.kindOf(row.item());
        if (kind != null && !key.sort().isEmpty()) {
            // The sort key's cell already says it.
            profile.kindAttribute().ifPresent(attributes::remove);
        }
        attributes.entrySet().stream()
                .sorted(Map.Entry.comparingByKey(profile.displayOrder()))
                .forEach(attribute -> cells.add(cell(attribute.getKey(), attribute.getValue())));
        ItemCollection collection = row.collection();
        return new Rows.Row(
                row.position(),
                row.item(),
                row.item().only(tableKey),
                kind,
                cells,
                new Rows.Group(collection.position(), collection.count(), collection.bytes()));
    }

    private static Rows.Cell keyCell(List<String> part, Map<String, Value> attributes) {
        List<Rows.Cell> cells = part.stream()
                .map(name -> cell(name, requireNonNull(attributes.get(name))))
                .toList();
        return cells.size() == 1
                ? cells.getFirst()
                : new Rows.Cell(
                        null, ValueType.S, cells.stream().map(Rows.Cell::text).collect(joining(" · ")));
    }

    private static Rows.Cell cell(String name, Value value) {
        return new Rows.Cell(name, value.type(), ValueText.of(value));
    }

    private static List<String> names(List<KeyAttribute> part) {
        return part.stream().map(KeyAttribute::name).toList();
    }
}

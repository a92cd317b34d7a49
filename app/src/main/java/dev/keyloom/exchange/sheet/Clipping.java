package dev.keyloom.exchange.sheet;

import static java.util.stream.Collectors.joining;

import dev.keyloom.model.Key;
import dev.keyloom.model.Table;
import dev.keyloom.model.ValueText;
import dev.keyloom.store.dynamo.value.Item;
import java.util.List;

/**
 * What is on the clipboard.
 *
 * @param text what any program can paste
 * @param items for a copy of items, their DynamoDB JSON, one on a line, since a sheet cannot hold their types
 */
public record Clipping(String text, String items) {
    public static Clipping ofText(String text) {
        return new Clipping(text, "");
    }

    public static Clipping of(List<Item> items) {
        return new Clipping(
                Sheet.write(items), items.stream().map(Item::toString).collect(joining("\n")));
    }

    /** Whether it is rows rather than one value. */
    public boolean holdsRows(Key key) {
        return !items.isEmpty() || Sheet.holdsItems(text, key) || value().contains("\t");
    }

    /** The text as one cell's. A spreadsheet ends even a single cell with a line break. */
    public String value() {
        return text.replaceFirst("\\R\\z", "");
    }

    public List<Item> rowsFor(Table table) {
        return items.isEmpty()
                ? Sheet.read(text, table)
                : items.lines().map(ValueText::item).toList();
    }
}

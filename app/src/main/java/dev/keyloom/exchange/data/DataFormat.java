package dev.keyloom.exchange.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.keyloom.exchange.sheet.Cells;
import dev.keyloom.exchange.sheet.Sheet;
import dev.keyloom.model.Wording;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.model.file.Disk;
import dev.keyloom.run.Sample;
import dev.keyloom.run.engine.Entries;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.JsonText;
import dev.keyloom.store.dynamo.value.NullValue;
import dev.keyloom.store.dynamo.value.PlainJson;
import java.io.BufferedWriter;
import java.io.OutputStreamWriter;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Gatherers;
import java.util.stream.Stream;

/** The formats that items can be written in. */
public enum DataFormat {
    CSV("CSV"),
    JSONL("JSON Lines");

    private final String label;

    DataFormat(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }

    public String fileNameFor(Destination from) {
        return from.name().replaceAll("[/\\\\:]", "_") + "." + Wording.word(this);
    }

    /** Writes a table's items, or an entity's values, as they are at one moment, and says how many there were. */
    public long write(Sample data, Destination from, Path file) {
        Source source = Source.of(from.table().name());
        if (!data.has(source)) {
            throw new DesignException(
                    "The data has no %s %s".formatted(from.table().target().table(), source.table()));
        }
        var count = new AtomicLong();
        try (Entries entries = data.browse(source)) {
            Supplier<Stream<Item>> items = () -> from.entity()
                    .map(mapping -> entries.items()
                            .filter(item -> data.entityOf(data.trace(source.table(), item))
                                    .filter(found -> found.name().equals(mapping.name()))
                                    .isPresent())
                            .map(mapping::valuesOf))
                    .orElseGet(() -> entries.items().map(from.table()::plain));
            List<String> columns = this == CSV
                    ? items.get()
                            .flatMap(item -> item.names().stream())
                            .distinct()
                            .toList()
                    : List.of();
            Disk.write(file, bytes -> {
                var text = new BufferedWriter(new OutputStreamWriter(bytes, UTF_8));
                text.write(
                        columns.isEmpty()
                                ? ""
                                : Cells.write(
                                        List.of(columns.stream()
                                                .map(Cells::asText)
                                                .toList()),
                                        ','));
                for (Iterator<List<Item>> batches =
                                items.get().gather(Gatherers.windowFixed(1000)).iterator();
                        batches.hasNext(); ) {
                    List<Item> batch = batches.next();
                    text.write(
                            this == CSV
                                    ? Cells.write(
                                            batch.stream()
                                                    .map(item -> Sheet.cellsOf(withoutNulls(item), columns))
                                                    .toList(),
                                            ',')
                                    : batch.stream()
                                            .map(item -> JsonText.of(json -> PlainJson.write(json, item)) + "\n")
                                            .collect(joining()));
                    count.addAndGet(batch.size());
                }
                text.flush();
            });
        }
        return count.get();
    }

    /** A cell could not tell null from the text "null". */
    private static Item withoutNulls(Item item) {
        return item.only(item.names().stream()
                .filter(name -> !(item.get(name) instanceof NullValue))
                .toList());
    }
}

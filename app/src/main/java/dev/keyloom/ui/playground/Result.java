package dev.keyloom.ui.playground;

import dev.keyloom.model.Wording;
import dev.keyloom.model.file.Json;
import dev.keyloom.run.Operation;
import dev.keyloom.run.Outcome;
import dev.keyloom.run.form.FieldException;
import dev.keyloom.store.dynamo.error.Span;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.PlainJson;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the Playground has to show for what is typed. */
sealed interface Result {
    /** Nothing is typed. */
    record Nothing() implements Result {}

    /** A sound write, which waits for the Run command. */
    record Ready() implements Result {}

    /**
     * An operation that was run.
     *
     * @param json the items as the JSON view shows them
     */
    record Ran(Operation operation, Outcome outcome, List<String> columns, String json) implements Result {
        private static final int MAX_JSON_ITEMS = 200;

        static Ran of(Operation operation, Outcome outcome) {
            List<Item> items = outcome.items();
            String json = Json.indented(generator -> {
                generator.writeStartArray();
                items.stream().limit(MAX_JSON_ITEMS).forEach(item -> PlainJson.write(generator, item));
                generator.writeEndArray();
            });
            String rest = items.size() > MAX_JSON_ITEMS
                    ? "The grid has " + Wording.count(items.size() - MAX_JSON_ITEMS, "more item")
                    : "";
            return new Ran(operation, outcome, outcome.columns(), (json + rest).strip());
        }
    }

    /** A refusal, with the stretch of the statement or the field of the form that caused it, where that is known. */
    record Refused(
            String message, @Nullable Span span, @Nullable FieldException field) implements Result {}
}

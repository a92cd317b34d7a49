package dev.keyloom.ui.session;

import dev.keyloom.store.dynamo.request.Trace;
import dev.keyloom.store.dynamo.value.Item;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The items that a request touched, by their table's key.
 *
 * @param reveal whether Partitions should turn to them, which it should not when an edit merely ran the request again
 */
public record Highlight(Map<String, Map<Item, Mark>> marks, Trace.@Nullable Visit first, boolean reveal) {
    public static final Highlight NONE = new Highlight(Map.of(), null, false);

    /** What happened to an item. */
    public enum Mark {
        UNTOUCHED,
        RETURNED,
        THROWN_AWAY
    }

    public static Highlight of(Trace trace, boolean reveal) {
        var marks = new HashMap<String, Map<Item, Mark>>();
        for (Trace.Visit visit : trace.visits()) {
            marks.computeIfAbsent(visit.table(), _ -> new HashMap<>())
                    .put(visit.key(), visit.returned() ? Mark.RETURNED : Mark.THROWN_AWAY);
        }
        Trace.Visit first = trace.visits().stream()
                .filter(Trace.Visit::returned)
                .findFirst()
                .or(() -> trace.visits().stream().findFirst())
                .orElse(null);
        return new Highlight(marks, first, reveal);
    }

    public Mark markOf(String table, Item key) {
        return marks.getOrDefault(table, Map.of()).getOrDefault(key, Mark.UNTOUCHED);
    }

    public boolean has(String table, Mark mark) {
        return marks.getOrDefault(table, Map.of()).containsValue(mark);
    }
}

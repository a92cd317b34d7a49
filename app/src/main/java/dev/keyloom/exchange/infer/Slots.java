package dev.keyloom.exchange.infer;

import dev.keyloom.model.Table;
import dev.keyloom.store.dynamo.value.Value;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The values that one kind's keys are made from, as they are found. */
final class Slots {
    private static final Pattern NOT_IN_A_PLACEHOLDER = Pattern.compile("[{}:]|^\\s*$");

    private final Table table;
    private final Kind kind;
    private final Map<String, Slot> byName = new LinkedHashMap<>();
    private final Set<String> plainKeys = new HashSet<>();

    Slots(Table table, Kind kind) {
        this.table = table;
        this.kind = kind;
    }

    List<Slot> all() {
        return List.copyOf(byName.values());
    }

    /** Lets other keys be made from a key that is simply an attribute. */
    void offer(String key) {
        plainKeys.add(key);
    }

    boolean isOffered(String key) {
        return plainKeys.contains(key);
    }

    /** Whether a template can be made from a stored attribute. The type is better spelled out. */
    boolean canName(String attribute) {
        return (isOffered(attribute) || !table.keyNames().contains(attribute))
                && !kind.isTypeAttribute(attribute)
                && !NOT_IN_A_PLACEHOLDER.matcher(attribute).find();
    }

    Stream<Slot> unstored() {
        return byName.values().stream().filter(slot -> !slot.stored());
    }

    void stored(String attribute, String key, List<String> labels) {
        byName.putIfAbsent(attribute, new Slot(attribute, true, key, labels, "", kind.column(attribute)));
    }

    /** One that lives only in keys, and that the file has a name for. */
    void declared(String name, String key, List<String> labels, List<@Nullable Value> values) {
        byName.putIfAbsent(name, new Slot(name, false, key, labels, name, values));
    }

    /** One that lives only in keys. Its stand-in name is one that no template can give a stored attribute. */
    String fresh(String key, List<String> labels, List<@Nullable Value> values) {
        String standIn = ":" + byName.size();
        byName.put(standIn, new Slot(standIn, false, key, labels, "", values));
        return standIn;
    }

    void suggest(String slot, String name) {
        if (!NOT_IN_A_PLACEHOLDER.matcher(name).find()) {
            byName.computeIfPresent(slot, (_, old) -> old.suggestion().isEmpty() ? old.suggesting(name) : old);
        }
    }
}

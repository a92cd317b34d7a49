package dev.keyloom.store.storage;

import static dev.keyloom.store.storage.Stores.onFile;
import static dev.keyloom.store.storage.Stores.read;
import static dev.keyloom.store.storage.Stores.set;
import static java.util.stream.Collectors.toMap;

import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/** The process that {@link KillTest} kills. It prints the number of each step once the store has acknowledged it. */
final class EndlessWriter {
    private static final int SLOTS = 200;

    private EndlessWriter() {}

    static void main(String[] arguments) {
        Store<TextTable> store = onFile(Path.of(arguments[0]));
        for (long step = stepsIn(store) + 1; ; step++) {
            Map<String, String> writes = writesOf(step);
            store.write(transaction -> writes.keySet().stream()
                    .map(key -> set(transaction, key, writes.get(key)))
                    .toList());
            System.out.println(step);
        }
    }

    static Map<String, String> writesOf(long step) {
        return Stream.of("a/", "m/", "z/").collect(toMap(collection -> collection + step % SLOTS, _ -> "step" + step));
    }

    static long stepsIn(Store<TextTable> store) {
        return read(store, table -> table.log().lastSequence()) / writesOf(0).size();
    }
}

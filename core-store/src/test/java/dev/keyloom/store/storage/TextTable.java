package dev.keyloom.store.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.stream.Stream;

/** A dialect for tests. Keys read "collection/rest", and the index has one entry for each word of a value. */
record TextTable(String name, boolean indexed) implements Layout {
    static final String NAME = "notes";
    static final TextTable NOTES = new TextTable(NAME, true);
    static final String WORDS = "words";

    @Override
    public byte[] definition() {
        return bytes((indexed ? "+" : "-") + name);
    }

    static TextTable fromDefinition(byte[] definition) {
        return new TextTable(text(definition).substring(1), definition[0] == '+');
    }

    @Override
    public Partitioning partitioning() {
        return new UpToSlash();
    }

    @Override
    public List<Index> indexes() {
        return indexed ? List.of(new Words()) : List.of();
    }

    @Override
    public int sizeOf(byte[] value) {
        return value.length;
    }

    @Override
    public boolean logsChanges() {
        return true;
    }

    static byte[] bytes(String text) {
        return text == null ? null : text.getBytes(UTF_8);
    }

    static String text(byte[] bytes) {
        return bytes == null ? null : new String(bytes, UTF_8);
    }

    /** Hash order is the reverse of key order, so that a test can tell them apart. */
    private record UpToSlash() implements Partitioning {
        @Override
        public int partitionLength(byte[] key) {
            return text(key).indexOf('/') + 1;
        }

        @Override
        public int hashLength() {
            return 1;
        }

        @Override
        public byte[] hash(byte[] partition) {
            return new byte[] {(byte) ~partition[0]};
        }
    }

    private record Words() implements Index {
        @Override
        public String name() {
            return WORDS;
        }

        @Override
        public Partitioning partitioning() {
            return new UpToSlash();
        }

        @Override
        public List<Entry> entriesOf(byte[] key, byte[] item) {
            return Stream.of(text(item).split(" ", -1))
                    .filter(word -> !word.isEmpty())
                    .map(word -> new Entry(bytes(word + "/" + text(key)), key))
                    .toList();
        }
    }
}

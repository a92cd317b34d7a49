package dev.keyloom.exchange.infer;

import static java.util.stream.Collectors.toSet;

import dev.keyloom.exchange.infer.Segment.Role;
import dev.keyloom.model.Table;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.StringValue;
import dev.keyloom.store.dynamo.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells the labels in one table's keys from the values, by where they stand and by what the item stores. */
final class KeyReader {
    /** More different words than this at the start of keys are values, such as people's names. */
    private static final int MOST_PREFIXES = 60;

    /** How many items with a prefix are asked whether they also store it. */
    private static final int WITNESSES = 20;

    private final Table table;
    private final Set<String> generic;
    /** The keys that are no evidence of what an item stores. */
    private final Set<String> notStored = new HashSet<>();

    private final Set<String> prefixes;

    KeyReader(Table table, List<Item> items) {
        this.table = table;
        generic = table.keyNames().stream().filter(Words::isGenericKey).collect(toSet());
        notStored.addAll(generic);
        notStored.addAll(table.key().names());
        prefixes = table.key().names().stream()
                .filter(generic::contains)
                .flatMap(key -> prefixesOf(key, items).stream())
                .collect(toSet());
    }

    boolean isGeneric(String key) {
        return generic.contains(key);
    }

    /** The segments of one of an item's keys. A number or bytes are one value. */
    List<Segment> read(Item item, String key) {
        if (!(item.get(key) instanceof StringValue(var text))) {
            return List.of(new Segment(0, "", Role.VALUE));
        }
        List<Segment> segments = split(text, key);
        if (segments.isEmpty() || partsNamedBy(key).size() == segments.size()) {
            return segments;
        }
        for (int i = 0; i < segments.size(); i++) {
            Segment segment = segments.get(i);
            if (Words.isWord(segment.text())) {
                Role role = segment.text().equals(text)
                        ? roleOfWhole(text, item, key)
                        : i == 0 ? roleOfFirst(segment.text(), item, key) : roleOfLater(segments, i, item);
                segments.set(i, new Segment(segment.start(), segment.text(), role));
            }
        }
        return segments;
    }

    /** A key that is called State#Date says what it is made of. */
    List<String> partsNamedBy(String key) {
        return !isGeneric(key) && KeyCursor.isDelimited(key)
                ? split(key, key).stream().map(Segment::text).toList()
                : List.of();
    }

    private Role roleOfWhole(String word, Item item, String key) {
        boolean upperCase = Words.isUpperCase(word);
        List<String> sort = table.key().sort();
        if (!(isGeneric(key) || (upperCase && sort.contains(key))) || isStored(word, item)) {
            return Role.VALUE;
        }
        // Where the sort key says what an item is, the partition key says whose it is.
        boolean owner = !upperCase
                && table.key().partition().contains(key)
                && sort.stream()
                        .flatMap(name -> read(item, name).stream())
                        .anyMatch(other -> other.role() != Role.VALUE);
        return owner ? Role.VALUE : Role.WORD;
    }

    private Role roleOfFirst(String word, Item item, String key) {
        if (isGeneric(key) && prefixes.contains(word.strip())) {
            return Role.LABEL;
        }
        return isStored(word, item) ? Role.VALUE : Role.WORD;
    }

    private Role roleOfLater(List<Segment> segments, int index, Item item) {
        String word = segments.get(index).text();
        Segment previous = segments.get(index - 1);
        boolean last = index == segments.size() - 1;
        if (isStored(word, item)) {
            return Role.VALUE;
        }
        if (last ? Words.marksTheItemItself(word) && word.length() > 1 : prefixes.contains(word)) {
            return Role.LABEL;
        }
        // A designer spells all the labels of a key alike.
        Segment leading = segments.getFirst();
        if (previous.role() != Role.VALUE
                || word.contains(" ")
                || (leading.role() == Role.LABEL && !Words.areCasedAlike(leading.text(), word))) {
            return Role.VALUE;
        }
        boolean standsOut =
                last ? isValueBeside(word, previous, item) : isValueBeside(word, segments.get(index + 1), item);
        return standsOut ? Role.WORD : Role.VALUE;
    }

    private boolean isValueBeside(String word, Segment neighbour, Item item) {
        String text = neighbour.text();
        return !Words.isWord(text)
                ? text.chars().anyMatch(character -> Character.isDigit(character) || character == '@')
                : !Words.areCasedAlike(word, text) || isStored(text, item);
    }

    /** The words that start a key, except those that most of their items also store. */
    private Set<String> prefixesOf(String key, List<Item> items) {
        var witnesses = new HashMap<String, List<Item>>();
        for (Item item : items) {
            if (item.get(key) instanceof StringValue(var text) && prefixOf(text, key) instanceof String prefix) {
                List<Item> some = witnesses.computeIfAbsent(prefix, _ -> new ArrayList<>());
                if (some.size() < WITNESSES) {
                    some.add(item);
                }
            }
        }
        witnesses
                .entrySet()
                .removeIf(word -> 2
                                * word.getValue().stream()
                                        .filter(item -> isStored(word.getKey(), item))
                                        .count()
                        > word.getValue().size());
        return witnesses.size() > MOST_PREFIXES ? Set.of() : witnesses.keySet();
    }

    private @Nullable String prefixOf(String text, String key) {
        List<Segment> segments = split(text, key);
        String first = segments.isEmpty() ? text : segments.getFirst().text();
        // USA#WA#Seattle is a path, whose first step is a value like the others.
        boolean path = segments.size() > 2 && segments.stream().allMatch(segment -> Words.isWord(segment.text()));
        return !first.equals(text) && Words.isWord(first) && !path ? first.strip() : null;
    }

    /** A type attribute often repeats a label, and that does not make the label a value. */
    private boolean isStored(String word, Item item) {
        Value value = Value.of(word);
        Map<String, Value> attributes = item.toMap();
        attributes.keySet().removeAll(notStored);
        return attributes.entrySet().stream()
                .anyMatch(held -> held.getValue().equals(value) && !TypeAttribute.hasTheNameOfOne(held.getKey()));
    }

    private List<Segment> split(String text, String key) {
        var cursor = new KeyCursor(text, isGeneric(key));
        var segments = new ArrayList<Segment>();
        cursor.take(cursor.delimiterAfter(0).length());
        while (cursor.remaining() > 0) {
            String segment = cursor.segment();
            segments.add(new Segment(cursor.position(), segment, Role.VALUE));
            cursor.take(
                    segment.length() + cursor.delimiterAfter(segment.length()).length());
        }
        return segments;
    }
}

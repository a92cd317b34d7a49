package dev.keyloom.exchange.infer;

import static java.util.stream.Collectors.toSet;

import dev.keyloom.model.Table;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.StringValue;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the attribute in which items name their kind. */
final class TypeAttribute {
    /** Nothing else is ever called so. */
    private static final Pattern CERTAIN =
            Pattern.compile("(?i)_+(type|et|kind|model|edb_e_+)|_*(entity|entity[-_ ]?(type|name|kind)|type_?name)");

    /** A pet's type may well be "dog", so these have to prove themselves. */
    private static final Pattern POSSIBLE = Pattern.compile(
            "(?i)((item|record|object|row|node|doc|document|model|data)[-_ ]?)?(type|kind)|model|discriminator");

    private static final double NEARLY_ALL = 0.8;

    /** How many items of each value are compared. */
    private static final int WITNESSES = 50;

    /** What one value's items have in common. */
    private record Look(Set<List<String>> labels, Set<String> attributes) {}

    private final Table table;
    private final KeyReader reader;

    TypeAttribute(Table table, KeyReader reader) {
        this.table = table;
        this.reader = reader;
    }

    static boolean hasTheNameOfOne(String name) {
        return CERTAIN.matcher(name).matches() || POSSIBLE.matcher(name).matches();
    }

    Optional<String> among(List<Item> items, Hints hints) {
        var names = new LinkedHashSet<String>();
        items.forEach(item -> names.addAll(item.names()));
        if (names.contains(hints.typeAttribute())) {
            return Optional.of(hints.typeAttribute());
        }
        return Stream.of(CERTAIN, POSSIBLE)
                .flatMap(pattern -> names.stream().filter(pattern.asMatchPredicate()))
                .filter(name -> tellsKinds(name, items, hints))
                .findFirst();
    }

    private boolean tellsKinds(String name, List<Item> items, Hints hints) {
        var witnesses = new LinkedHashMap<String, List<Item>>();
        int typed = 0;
        for (Item item : items) {
            if (item.get(name) instanceof StringValue(var type)) {
                typed++;
                List<Item> some = witnesses.computeIfAbsent(type, _ -> new ArrayList<>());
                if (some.size() < WITNESSES) {
                    some.add(item);
                }
            }
        }
        if (witnesses.isEmpty() || witnesses.size() > Kind.MOST_IN_A_TABLE) {
            return false;
        }
        if (CERTAIN.matcher(name).matches()) {
            return true;
        }
        long confirmed = witnesses.entrySet().stream()
                .filter(type -> isConfirmed(type.getKey(), type.getValue(), hints))
                .count();
        return 2 * confirmed > witnesses.size() || (typed >= NEARLY_ALL * items.size() && looksDiffer(witnesses));
    }

    /** Whether the file has an outline of that name, or the items have it for a label. */
    private boolean isConfirmed(String type, List<Item> items, Hints hints) {
        return hints.outlines().stream().anyMatch(outline -> outline.isCalled(type))
                || lookOf(items).labels().stream()
                        .allMatch(labels -> labels.stream().anyMatch(label -> Words.areAlike(type, label)));
    }

    /** Whether most values have a look of their own, and few span keys with different labels. */
    private boolean looksDiffer(Map<String, List<Item>> witnesses) {
        List<Look> looks = witnesses.values().stream().map(this::lookOf).toList();
        int distinct = Set.copyOf(looks).size();
        boolean labelled = looks.stream().map(Look::labels).distinct().count() > 1;
        boolean overloaded = labelled || table.key().names().stream().anyMatch(reader::isGeneric);
        long spanning = looks.stream().filter(look -> look.labels().size() > 1).count();
        return overloaded && distinct > 1 && 2 * distinct > looks.size() && 2 * spanning < looks.size();
    }

    private Look lookOf(List<Item> items) {
        var shared = new HashSet<>(items.getFirst().names());
        items.forEach(item -> shared.retainAll(item.names()));
        return new Look(
                items.stream()
                        .map(item -> table.key().names().stream()
                                .flatMap(key -> reader.read(item, key).stream())
                                .filter(segment -> segment.role() == Segment.Role.LABEL)
                                .map(Segment::text)
                                .toList())
                        .collect(toSet()),
                shared);
    }
}

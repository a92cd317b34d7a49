package dev.keyloom.run;

import dev.keyloom.model.Table;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.StringValue;
import dev.keyloom.store.dynamo.value.ValueType;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a table's items look like, judged from an even spread of them: their attributes, and their kinds. */
public final class Profile {
    private static final int ITEMS_LOOKED_AT = 2000;
    private static final int MAX_KINDS = 24;
    private static final Pattern KIND_ATTRIBUTE =
            Pattern.compile("(?i)_*(entity_?(type)?|(item|record)?_?type|typename|et|kind)");
    private static final Pattern KEY_PREFIX = Pattern.compile("\\s*#?(\\p{L}[\\p{L}\\d_]*)[#:|]");

    /** One kind of item. Its number is its place among the table's kinds, and picks its colour. */
    public record Kind(String name, int number) {}

    private final SequencedMap<String, ValueType> attributes = new LinkedHashMap<>();
    private final Map<String, Integer> ranks = new HashMap<>();
    private final Map<Item, String> facets = new HashMap<>();
    private final SequencedMap<String, Kind> kinds = new LinkedHashMap<>();

    private final List<String> keyNames;
    private final @Nullable String kindAttribute;

    Profile(Table table) {
        keyNames = table.key().names();
        List<Item> all = table.allItems();
        int stride = Math.max(1, Math.ceilDiv(all.size(), ITEMS_LOOKED_AT));
        List<Item> spread = IntStream.iterate(0, i -> i < all.size(), i -> i + stride)
                .mapToObj(all::get)
                .toList();
        table.keyNames().forEach(name -> attributes.put(name, table.keyType(name)));
        spread.forEach(item -> item.toMap().forEach((name, value) -> attributes.putIfAbsent(name, value.type())));
        kindAttribute = attributes.keySet().stream()
                .filter(name -> KIND_ATTRIBUTE.matcher(name).matches())
                .filter(name -> 2
                                * spread.stream()
                                        .filter(item -> item.get(name) instanceof StringValue)
                                        .count()
                        > spread.size())
                .findFirst()
                .orElse(null);
        if (kindAttribute == null && stride == 1) {
            table.facets().forEach(facet -> facet.items().forEach(item -> facets.put(item, facet.name())));
        }
        for (Item item : spread) {
            if (kindName(item) instanceof String name) {
                kinds.putIfAbsent(name, new Kind(name, kinds.size()));
            }
        }
        // One prefix on every key tells no item from another.
        if (kinds.size() > MAX_KINDS || (kinds.size() == 1 && kindAttribute == null && facets.isEmpty())) {
            kinds.clear();
        }
        Set<String> keys = table.keyNames();
        attributes.keySet().stream()
                .sorted(Comparator.comparingInt(
                        name -> name.equals(kindAttribute) ? 2 : isGenericKey(name, keys) ? 1 : 0))
                .forEach(name -> ranks.put(name, ranks.size()));
    }

    /** Each attribute with the type of its first value: the keys first, then in the order met. */
    public SequencedMap<String, ValueType> attributes() {
        return Collections.unmodifiableSequencedMap(attributes);
    }

    /** The order for showing attributes: those that say something first, generic keys and the kind's name last. */
    public Comparator<String> displayOrder() {
        return Comparator.comparingInt(name -> ranks.getOrDefault(name, ranks.size()));
    }

    /** The attribute whose value names an item's kind, if the table has one. */
    public Optional<String> kindAttribute() {
        return Optional.ofNullable(kindAttribute);
    }

    /** An item's kind: by a type attribute, else by its facet, else by the prefix of its key. */
    public @Nullable Kind kindOf(Item item) {
        return kindName(item) instanceof String name ? kinds.get(name) : null;
    }

    private @Nullable String kindName(Item item) {
        if (kindAttribute != null) {
            return item.get(kindAttribute) instanceof StringValue(var name) ? name : null;
        }
        if (!facets.isEmpty()) {
            return facets.get(item);
        }
        for (String key : keyNames.reversed()) {
            Matcher prefix = KEY_PREFIX.matcher(item.get(key) instanceof StringValue(var text) ? text : "");
            if (prefix.lookingAt()) {
                return prefix.group(1);
            }
        }
        return null;
    }

    private static boolean isGenericKey(String name, Set<String> keys) {
        return keys.contains(name) && name.toUpperCase(Locale.ROOT).matches("(GSI|LSI|GS|PK|SK).*");
    }
}

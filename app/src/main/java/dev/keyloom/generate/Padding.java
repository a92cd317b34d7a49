package dev.keyloom.generate;

import static java.util.stream.Collectors.toSet;

import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.model.entity.Duplicate;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.StringValue;
import dev.keyloom.store.dynamo.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/** Brings an item up to the size that its entity declares: in a text that is prose, or else in an attribute of its own. */
final class Padding {
    static final String PROSE = "content|description|text|body|comment|bio|notes?|summary|message|caption";

    private static final String ATTRIBUTE = "padding";
    private static final String FILLER = "lorem ipsum dolor sit amet ".repeat(40);

    private final Mapping mapping;
    private final int wanted;
    private final Optional<Attribute> prose;
    private final ToIntFunction<Item> sizes;

    Padding(Mapping mapping, Mappings mappings) {
        this.mapping = mapping;
        this.sizes = mapping.table().sizes();
        this.wanted = mapping.entity()
                .production()
                .bytes()
                .map(bytes ->
                        (int) Math.min(bytes.doubleValue(), mapping.target().largestItem()))
                .orElse(0);
        Set<String> needed = Stream.concat(
                        mapping.keys().attributesIn(List.copyOf(mapping.table().keyNames())).stream(),
                        mappings.all().stream()
                                .flatMap(other -> other.attributes().stream()
                                        .flatMap(each -> other.entity().viewOf().isEmpty()
                                                ? each.copies().map(Duplicate::member).stream()
                                                : Stream.of(each.name()))))
                .collect(toSet());
        this.prose = mapping.attributes().stream()
                .filter(each -> each.name().matches("(?i).*(" + PROSE + ")")
                        && each.type() == AttributeType.STRING
                        && !each.isComputed()
                        && each.copies().isEmpty()
                        && each.domain().pattern().isEmpty()
                        && each.domain().values().isEmpty()
                        && each.domain()
                                .max()
                                .filter(max -> max.intValue() < wanted)
                                .isEmpty()
                        && mapping.isStored(each.name())
                        && !needed.contains(each.name()))
                .findFirst();
    }

    Item applyTo(Item item) {
        if (wanted == 0) {
            return item;
        }
        String name = prose.map(Attribute::name).filter(item::has).orElse(ATTRIBUTE);
        int missing = wanted
                - sizes.applyAsInt(item)
                - (item.has(name)
                        ? 0
                        : name.length() + (mapping.target().holdsDocuments() ? ",\"\":\"\"".length() : 0));
        return missing < 0 || (name.equals(ATTRIBUTE) && item.has(name))
                ? item
                : item.with(
                        name,
                        Value.of(
                                item.get(name) instanceof StringValue(var text)
                                        ? text + (" " + filler(missing)).substring(0, missing)
                                        : filler(missing)));
    }

    private static String filler(int length) {
        return FILLER.repeat(1 + length / FILLER.length()).substring(0, length);
    }
}

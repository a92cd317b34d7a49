package dev.keyloom.exchange.infer;

import dev.keyloom.model.Table;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.model.template.KeyTemplate;
import dev.keyloom.store.dynamo.value.StringValue;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Names the attributes that live only in keys, so that one thing has one name in every entity of a table. */
final class SlotNames {
    /** A label that is the name of its value, and not of what the value identifies. */
    private static final Pattern NAMES_ITS_VALUE = Pattern.compile(
            ".*(id|name|email|code|number|status|state|type|category|date|time|year|month|day|version|sku|country|city|region)");

    private final Table table;
    private final List<Sketch> sketches;
    private final Glossary glossary;
    private final Identities identities;

    private SlotNames(Table table, List<Sketch> sketches) {
        this.table = table;
        this.sketches = sketches;
        this.glossary = new Glossary(table, sketches);
        this.identities = new Identities(sketches);
    }

    static List<Sketch> name(Table table, List<Sketch> sketches) {
        var names = new SlotNames(table, sketches);
        return sketches.stream().map(names::nameSlotsOf).toList();
    }

    private Sketch nameSlotsOf(Sketch sketch) {
        var taken = new HashSet<>(table.keyNames());
        sketch.kind().items().forEach(item -> taken.addAll(item.names()));
        sketch.slots().forEach(slot -> taken.add(slot.name()));
        Sketch named = sketch;
        for (Slot slot : sketch.slots()) {
            if (!slot.stored() && !slot.name().equals(slot.suggestion())) {
                String name = freeName(sketch, slot, taken);
                taken.add(name);
                named = named.renaming(slot, name);
            }
        }
        return named;
    }

    private String freeName(Sketch sketch, Slot slot, Set<String> taken) {
        Optional<String> meaning = meaningOf(sketch, slot).filter(name -> !name.isEmpty());
        if (sketch.isWholeKey(slot) && (meaning.isEmpty() || meaning.get().equals(slot.key()))) {
            return slot.key();
        }
        String name = meaning.orElseGet(() -> Words.camel(slot.key() + " part"));
        return Words.firstFree(meaning.isEmpty() ? List.of(name) : variantsOf(name, sketch, slot), taken::contains);
    }

    /** The name, then ways to tell the slot from whatever else has it. */
    private List<String> variantsOf(String name, Sketch sketch, Slot slot) {
        var variants = new ArrayList<>(List.of(name));
        if (slot.labels().size() > 1) {
            variants.add(Words.camel(slot.labels().getFirst() + " " + name));
        }
        if (sketch.kind().items().getFirst().has(name)) {
            variants.add(Words.camel(
                    table.key().names().contains(slot.key()) || name.equals(slot.key())
                            ? name + " in key"
                            : slot.key() + " " + name));
        } else {
            variants.add(Words.camel(name));
            variants.add(Words.camel((table.key().names().contains(slot.key()) ? "other" : slot.key()) + " " + name));
        }
        return variants;
    }

    private Optional<String> meaningOf(Sketch sketch, Slot slot) {
        if (!slot.suggestion().isEmpty()) {
            return Optional.of(slot.suggestion());
        }
        if (!Words.isGenericKey(slot.key())
                && sketch.templates().get(slot.key()) instanceof KeyTemplate template
                && template.placeholders().size() == 1
                && (slot.label().isEmpty() || Words.abbreviates(slot.label(), slot.key()))) {
            return Optional.of(sketch.isWholeKey(slot) ? slot.key() : Words.camel(slot.key()));
        }
        return Stream.of(AttributeType.TIMESTAMP, AttributeType.DATE)
                .filter(type -> slot.present().allMatch(type::admits))
                .map(AttributeType::id)
                .findFirst()
                .or(() -> slot.label().isEmpty() ? ofUnlabelled(sketch, slot) : Optional.of(ofLabelled(slot)));
    }

    private String ofLabelled(Slot slot) {
        // The partition that a label leads is where the table says best what its value is called.
        Optional<String> elsewhere = sketches.stream()
                .flatMap(other -> other.slots().stream())
                .filter(other -> other.label().equals(slot.label())
                        && table.key().partition().contains(other.key()))
                .map(other -> other.stored() ? other.name() : other.suggestion())
                .filter(name -> !name.isEmpty() && !name.equalsIgnoreCase("id"))
                .findFirst();
        return elsewhere.orElseGet(() -> afterItsLabel(slot));
    }

    private String afterItsLabel(Slot slot) {
        String noun = glossary.nounFor(slot.labels().getLast());
        if (Words.bare(noun).equals(slot.label())
                && NAMES_ITS_VALUE.matcher(slot.label()).matches()) {
            return Words.camel(noun);
        }
        boolean enumerated = glossary.identifiesNothing(slot.label())
                && slot.present()
                        .allMatch(value -> value instanceof StringValue(var text)
                                && Words.isWord(text)
                                && Words.isUpperCase(text));
        return Words.camel(noun + (enumerated && !Words.isCryptic(noun) ? " code" : " id"));
    }

    private Optional<String> ofUnlabelled(Sketch sketch, Slot slot) {
        if (sketches.size() == 1 && sketch.isWholeKey(slot)) {
            return Optional.empty();
        }
        if (sketch.ownId().filter(id -> id.name().equals(slot.name())).isPresent()) {
            return Optional.of(Words.camel(sketch.name() + " id"));
        }
        boolean endsKey = table.key().sort().contains(slot.key())
                && sketch.keySlots().getLast().name().equals(slot.name())
                && slot.present()
                        .noneMatch(value -> value instanceof StringValue(var text)
                                && text.chars().noneMatch(Character::isDigit));
        return identities
                .holding(slot)
                .flatMap(known ->
                        known.id().stored() ? Optional.of(known.id().name()) : meaningOf(known.owner(), known.id()))
                .or(() -> endsKey && !sketch.isWholeKey(slot)
                        ? Optional.of(Words.camel(sketch.name() + " id"))
                        : Optional.empty());
    }
}

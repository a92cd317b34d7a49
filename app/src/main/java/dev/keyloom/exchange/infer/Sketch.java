package dev.keyloom.exchange.infer;

import dev.keyloom.model.Table;
import dev.keyloom.model.template.KeyTemplate;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A kind with its templates, on its way to being an entity.
 *
 * @param name empty until it is named
 * @param templates for each key that some of its items have
 * @param slots one for each attribute in the templates
 */
record Sketch(String name, Table table, Kind kind, Map<String, KeyTemplate> templates, List<Slot> slots) {
    Sketch named(String other) {
        return new Sketch(other, table, kind, templates, slots);
    }

    Sketch renaming(Slot slot, String other) {
        var renamed = new LinkedHashMap<>(templates);
        renamed.replaceAll((_, template) -> template.renamed(slot.name(), other));
        return new Sketch(
                name,
                table,
                kind,
                renamed,
                slots.stream()
                        .map(each -> each.name().equals(slot.name()) ? each.named(other) : each)
                        .toList());
    }

    /** Those that the table's key is made from. */
    List<Slot> keySlots() {
        return slotsIn(table.key().names());
    }

    List<Slot> slotsIn(Collection<String> keys) {
        return slots.stream()
                .filter(slot -> keys.stream().anyMatch(key -> uses(key, slot)))
                .toList();
    }

    List<String> partitionLabels() {
        return labelsIn(table.key().partition());
    }

    /** Those of the sort key that say more than the partition key does. */
    List<String> sortLabels() {
        List<String> labels = labelsIn(table.key().sort());
        boolean repeats = keySlots().size() == 1 && labels.equals(partitionLabels());
        return repeats
                ? List.of()
                : labels.stream()
                        .filter(label -> !Words.marksTheItemItself(label))
                        .toList();
    }

    /** The one value that names an item, if the item stands for that very value, as USER#1 / METADATA does for user 1. */
    Optional<Slot> ownId() {
        List<Slot> inKey = keySlots();
        return inKey.size() == 1
                        && (sortLabels().isEmpty()
                                || !table.key()
                                        .partition()
                                        .contains(inKey.getFirst().key()))
                ? Optional.of(inKey.getFirst())
                : Optional.empty();
    }

    boolean isWholeKey(Slot slot) {
        return KeyTemplate.of(slot.name()).equals(templates.get(slot.key()));
    }

    /** The labels in a template's literal text. */
    static List<String> labelsOf(KeyTemplate.Part part) {
        return part instanceof KeyTemplate.Text(var text)
                ? Stream.of(text.split("[#|~:/]", -1))
                        .filter(label -> !Words.of(label).isEmpty())
                        .toList()
                : List.of();
    }

    private boolean uses(String key, Slot slot) {
        return templates.get(key) instanceof KeyTemplate template
                && template.attributes().contains(slot.name());
    }

    private List<String> labelsIn(List<String> keys) {
        return keys.stream()
                .flatMap(key -> Stream.ofNullable(templates.get(key)))
                .flatMap(template -> template.parts().stream())
                .flatMap(part -> labelsOf(part).stream())
                .toList();
    }
}

package dev.keyloom.exchange.infer;

import dev.keyloom.model.Table;
import dev.keyloom.model.template.KeyTemplate;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Scalar;
import dev.keyloom.store.dynamo.value.StringValue;
import dev.keyloom.store.dynamo.value.Value;
import dev.keyloom.store.dynamo.value.ValueType;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds a template for each key of one kind: the file's own where it fits, or else one that is read off the keys. */
final class Sketcher {
    /** The file's template is kept even if it leaves one item in so many loose. */
    private static final int ITEMS_PER_MISFIT = 10;

    private final Table table;
    private final KeyReader reader;
    private final Kind kind;
    private final Slots slots;

    private Sketcher(Table table, KeyReader reader, Kind kind) {
        this.table = table;
        this.reader = reader;
        this.kind = kind;
        this.slots = new Slots(table, kind);
    }

    static Sketch sketch(Table table, KeyReader reader, Kind kind) {
        return new Sketcher(table, reader, kind).sketch();
    }

    private Sketch sketch() {
        List<String> keys = table.keyNames().stream()
                .filter(key -> kind.items().stream().anyMatch(item -> item.has(key)))
                .toList();
        // These come first, since other keys may be made from them.
        List<String> plain = keys.stream().filter(this::isSimplyAnAttribute).toList();
        plain.forEach(slots::offer);
        var templates = new LinkedHashMap<String, KeyTemplate>();
        for (String key : keys) {
            templates.put(
                    key, plain.contains(key) ? asItStands(key) : declared(key).orElseGet(() -> readOff(key)));
        }
        return new Sketch("", table, kind, templates, slots.all());
    }

    private boolean isSimplyAnAttribute(String key) {
        boolean declared =
                schema().filter(outline -> outline.keys().containsKey(key)).isPresent();
        return kind.isTypeAttribute(key)
                || kind.column(key).stream()
                        .anyMatch(value -> value != null
                                && !(value instanceof Scalar scalar
                                        && !scalar.text().isEmpty()))
                || (!declared && table.keyType(key) != ValueType.S)
                || (!declared
                        && !reader.isGeneric(key)
                        && !kind.column(key).stream().allMatch(Sketcher::isAbsentOrDelimited));
    }

    private KeyTemplate asItStands(String key) {
        if (!kind.isTypeAttribute(key)) {
            slots.stored(key, key, List.of());
        }
        return KeyTemplate.of(key);
    }

    private Optional<KeyTemplate> declared(String key) {
        if (!(schema().orElse(null) instanceof Outline outline)
                || !(outline.keys().get(key) instanceof KeyTemplate template)) {
            return Optional.empty();
        }
        List<Item> keyed = kind.items().stream().filter(item -> item.has(key)).toList();
        long misfits =
                keyed.stream().filter(item -> outline.read(item, key).isEmpty()).count();
        if (misfits * ITEMS_PER_MISFIT > keyed.size()
                || template.attributes().stream().anyMatch(name -> !canFill(name, keyed))) {
            return Optional.empty();
        }
        List<String> labels = List.of();
        for (KeyTemplate.Part part : template.parts()) {
            if (part instanceof KeyTemplate.Placeholder(var name, var _)) {
                if (keyed.getFirst().has(name)) {
                    slots.stored(name, key, labels);
                } else {
                    slots.declared(
                            name,
                            key,
                            labels,
                            kind.items().stream()
                                    .<@Nullable Value>map(item -> outline.read(item, key)
                                            .map(values -> values.get(name))
                                            .orElse(null))
                                    .toList());
                }
            }
            labels = Sketch.labelsOf(part);
        }
        return Optional.of(template);
    }

    /** An attribute is stored or lives in keys, but cannot do one in some items and the other in the rest. */
    private boolean canFill(String attribute, List<Item> keyed) {
        return keyed.stream().allMatch(item -> item.has(attribute))
                ? slots.canName(attribute)
                : kind.items().stream().noneMatch(item -> item.has(attribute));
    }

    private KeyTemplate readOff(String key) {
        KeyTemplate template = new TemplateFinder(kind, key, reader, slots).find();
        List<String> names = kind.outline()
                .map(outline -> outline.keys().get(key))
                .map(KeyTemplate::attributes)
                .orElseGet(() -> reader.partsNamedBy(key));
        List<KeyTemplate.Placeholder> placeholders = template.placeholders();
        if (names.size() == placeholders.size()
                && Collections.disjoint(names, table.key().names())) {
            for (int i = 0; i < names.size(); i++) {
                slots.suggest(placeholders.get(i).attribute(), names.get(i));
            }
        }
        return template;
    }

    private Optional<Outline> schema() {
        return kind.outline().filter(outline -> outline.origin() == Outline.Origin.SCHEMA);
    }

    private static boolean isAbsentOrDelimited(@Nullable Value value) {
        return value == null || (value instanceof StringValue(var text) && KeyCursor.isDelimited(text));
    }
}

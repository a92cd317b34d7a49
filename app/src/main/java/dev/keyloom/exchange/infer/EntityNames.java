package dev.keyloom.exchange.infer;

import static java.util.stream.Collectors.joining;

import dev.keyloom.model.Model;
import dev.keyloom.model.Table;
import dev.keyloom.store.dynamo.value.StringValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Names kinds after their type, their outline, their facet, their table or the labels in their keys. */
final class EntityNames {
    private static final Pattern NAMES_A_THING =
            Pattern.compile("(?!First|Last|Middle|Full|Display|Nick)(.+)(Id|Name)");

    private final Table table;
    private final List<Sketch> sketches;
    private final Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    private final boolean onlyKind;

    private EntityNames(Table table, List<Sketch> sketches, Model model) {
        this.table = table;
        this.sketches = new ArrayList<>(sketches);
        model.entities().forEach(entity -> taken.add(entity.name()));
        onlyKind =
                sketches.size() == 1 && model.entities().stream().noneMatch(entity -> model.isIn(entity, table.name()));
    }

    /** Gives each a name that no entity of the model has. */
    static List<Sketch> name(Table table, List<Sketch> sketches, Model model) {
        var names = new EntityNames(table, sketches, model);
        // Names that the file gives come first, then those that other names are made from.
        names.nameThose(sketch -> !names.givenTo(sketch).isEmpty());
        names.nameThose(sketch -> sketch.ownId().isPresent());
        names.nameThose(_ -> true);
        return List.copyOf(names.sketches);
    }

    private void nameThose(Predicate<Sketch> test) {
        var glossary = new Glossary(table, sketches);
        for (int i = 0; i < sketches.size(); i++) {
            Sketch sketch = sketches.get(i);
            if (sketch.name().isEmpty() && test.test(sketch)) {
                String name = Words.firstFree(candidates(sketch, glossary), taken::contains);
                taken.add(name);
                sketches.set(i, sketch.named(name));
            }
        }
    }

    private List<String> candidates(Sketch sketch, Glossary glossary) {
        String facet = Words.pascal(sketch.kind().facet());
        String parent = facet.isEmpty() ? nouns(sketch.partitionLabels(), glossary) : facet;
        String child = nouns(sketch.sortLabels(), glossary);
        String given = givenTo(sketch);
        if (!given.isEmpty()) {
            return List.of(given, facet, parent.equals(given) ? "" : parent + given);
        }
        var names = new ArrayList<String>();
        if (onlyKind) {
            names.add(Words.pascal(table.name()));
        }
        if (child.isEmpty() || (facet.isEmpty() && Words.isCryptic(child))) {
            names.add(parent);
        } else if (facet.isEmpty() && standsAlone(sketch, glossary)) {
            names.add(child);
        }
        names.add(child.startsWith(parent) && !child.equals(parent) ? child : parent + child);
        names.addAll(thingsIn(sketch));
        return names.stream().allMatch(String::isEmpty) ? List.of(Words.pascal(table.name()) + "Item") : names;
    }

    private String givenTo(Sketch sketch) {
        Kind kind = sketch.kind();
        boolean fillsFacet = sketches.stream()
                        .filter(other -> other.kind().facet().equals(kind.facet()))
                        .count()
                == 1;
        return Words.pascal(kind.type()
                .map(Kind.Type::value)
                .or(() -> kind.outline().map(Outline::name))
                .orElse(fillsFacet ? kind.facet() : ""));
    }

    /** USER#1 / ORDER#2 is an Order, unless orders have items of their own: then it is a UserOrder, as are UserSettings. */
    private static boolean standsAlone(Sketch sketch, Glossary glossary) {
        return sketch.keySlots().size() > 1
                && glossary.ownerOf(Words.bare(sketch.sortLabels().getFirst())).isEmpty();
    }

    /** For keys whose labels give no name: what the keys start with or are made from, or what an areaName speaks of. */
    private List<String> thingsIn(Sketch sketch) {
        var things = new ArrayList<String>();
        if (sketch.partitionLabels().isEmpty()) {
            table.key()
                    .sort()
                    .forEach(key -> sharedFirstWord(sketch.kind(), key).ifPresent(things::add));
            for (Slot slot : sketch.slotsIn(table.key().partition()).reversed()) {
                if (slot.stored() && !slot.name().equals(slot.key())) {
                    things.add(Words.pascal(slot.name()).replaceFirst("(?<=.)Id$", ""));
                }
            }
        }
        sketch.kind().items().getFirst().names().stream()
                .map(name -> NAMES_A_THING.matcher(Words.pascal(name)))
                .filter(Matcher::matches)
                .forEach(name -> things.add(name.group(1)));
        return things;
    }

    private static Optional<String> sharedFirstWord(Kind kind, String key) {
        List<String> words = kind.column(key).stream()
                .map(value -> value instanceof StringValue(var text) ? text.split("\\P{L}", 2)[0] : "")
                .distinct()
                .limit(2)
                .toList();
        return words.size() == 1 && !Words.isCryptic(words.getFirst()) && !Words.marksTheItemItself(words.getFirst())
                ? Optional.of(Words.pascal(words.getFirst()))
                : Optional.empty();
    }

    private static String nouns(List<String> labels, Glossary glossary) {
        List<String> all = labels.stream().map(glossary::nounFor).distinct().toList();
        String telling = all.stream().filter(noun -> !Words.isCryptic(noun)).collect(joining());
        return telling.isEmpty() ? String.join("", all) : telling;
    }
}

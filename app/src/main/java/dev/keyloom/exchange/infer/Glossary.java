package dev.keyloom.exchange.infer;

import dev.keyloom.model.Table;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What the labels in one table's keys stand for: c for the Customer whose whole key is c#{id}, pmn for Payment. */
final class Glossary {
    private static final int LONGEST_ABBREVIATION = 4;

    private final Table table;
    private final List<Sketch> sketches;

    /** Only the sketches that have a name so far can give one. */
    Glossary(Table table, List<Sketch> sketches) {
        this.table = table;
        this.sketches =
                sketches.stream().filter(sketch -> !sketch.name().isEmpty()).toList();
    }

    /** The label spelled out, as far as anything in the table tells. */
    String nounFor(String label) {
        String bare = Words.bare(label);
        return identifiedBy(bare)
                .map(Sketch::name)
                .filter(name -> standsFor(bare, name))
                .or(() -> endingWith(bare))
                .or(() -> spelledOut(bare))
                .orElseGet(() -> Words.pascal(label));
    }

    /** The kind whose items a label's values name. */
    Optional<Sketch> ownerOf(String label) {
        return identifiedBy(label).or(() -> {
            String noun = nounFor(label);
            return having(label)
                    .filter(sketch -> Words.areAlike(sketch.name(), noun))
                    .findFirst();
        });
    }

    /** Whether no kind has one of the label's values for its whole key. */
    boolean identifiesNothing(String label) {
        return identifiedBy(label).isEmpty();
    }

    /** VIN says less than Vehicle does, but USER says as much as Admin, and PET more than the name of its table. */
    private boolean standsFor(String label, String name) {
        return !Words.of(name).contains(label)
                && (Words.abbreviates(label, name)
                        || (label.length() < LONGEST_ABBREVIATION && !Words.areAlike(name, table.name())));
    }

    private Optional<Sketch> identifiedBy(String label) {
        return having(label).filter(sketch -> sketch.ownId().isPresent()).findFirst();
    }

    /** A kind's key ends with its own id, as a rule. */
    private Optional<String> endingWith(String label) {
        return having(label)
                .filter(sketch -> sketch.keySlots().getLast().label().equals(label))
                .map(Sketch::name)
                .filter(name -> Words.areAlike(name, label)
                        || (isShortFor(label, name) && !Words.of(name).contains(label)))
                .findFirst();
    }

    /** The o of an OrderItem's key is its order, and the sid of a table of sessions is a session's. */
    private Optional<String> spelledOut(String label) {
        String stem = label.replaceFirst("(?<=.)(uu)?id$", "");
        Stream<String> ofTable = stem.equals(label) ? Stream.of() : Words.of(table.name()).stream();
        return Stream.concat(
                        having(label)
                                .flatMap(sketch ->
                                        Words.of(sketch.name()).stream().limit(1)),
                        ofTable)
                .filter(word -> isShortFor(stem, word))
                .map(Words::pascal)
                .findFirst();
    }

    private Stream<Sketch> having(String label) {
        return sketches.stream()
                .filter(sketch -> !label.isEmpty()
                        && sketch.keySlots().stream()
                                .anyMatch(slot -> slot.label().equals(label)));
    }

    private static boolean isShortFor(String label, String name) {
        return label.length() <= LONGEST_ABBREVIATION && Words.abbreviates(label, name);
    }
}

package dev.keyloom.exchange.infer;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.keyloom.model.template.Format;
import dev.keyloom.model.template.KeyTemplate;
import dev.keyloom.model.template.KeyTemplate.Placeholder;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Scalar;
import dev.keyloom.store.dynamo.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a template off one key of a kind, by walking through the keys of all its items in step. */
final class TemplateFinder {
    private static final List<Format> FORMATS = List.of(
            Format.plain(),
            new Format.Cased(false),
            new Format.Cased(true),
            new Format.DateParts("yyyy-MM-dd"),
            new Format.DateParts("yyyy-MM"));

    /** Small numbers are often equal by chance. So many different ones, or one so long, are not. */
    private static final int BEYOND_CHANCE = 3;

    /** The key of the item at a position in the kind. */
    private record Row(int position, KeyCursor cursor) {}

    /** Values that a stretch of the keys may be a spelling of. */
    private record Source(String name, boolean stored, List<@Nullable Value> values, Format format) {
        @Nullable
        String spelling(Row row) {
            return format.render(values.get(row.position()));
        }

        boolean isNextIn(Row row) {
            return spelling(row) instanceof String text && row.cursor().isAt(text);
        }

        int length(Row row) {
            return requireNonNullElse(spelling(row), "").length();
        }
    }

    private final Kind kind;
    private final String key;
    private final Slots slots;
    private final List<Row> rows = new ArrayList<>();
    private final Row first;
    private final List<Segment> segmentsOfFirst;
    private final List<KeyTemplate.Part> parts = new ArrayList<>();

    /** Some of the kind's items have the key, and in none is it empty. */
    TemplateFinder(Kind kind, String key, KeyReader reader, Slots slots) {
        this.kind = kind;
        this.key = key;
        this.slots = slots;
        for (int position = 0; position < kind.items().size(); position++) {
            if (kind.items().get(position).get(key) instanceof Scalar value) {
                rows.add(new Row(position, new KeyCursor(value.text(), reader.isGeneric(key))));
            }
        }
        first = rows.getFirst();
        segmentsOfFirst = reader.read(kind.items().get(first.position()), key);
    }

    KeyTemplate find() {
        if (!staysInStep(_ -> 0)) {
            takeRest(false);
        }
        while (first.cursor().remaining() > 0) {
            String delimiter = first.cursor().delimiterAfter(0);
            if (!delimiter.isEmpty()) {
                takeText(delimiter, _ -> delimiter.length());
            } else {
                takeSegment();
            }
        }
        return new KeyTemplate(parts);
    }

    private void takeSegment() {
        ToIntFunction<Row> segment = row -> row.cursor().segment().length();
        Segment.Role role = roleHere();
        boolean inStep = staysInStep(segment);
        boolean literal = role != Segment.Role.VALUE && isSameInAll();
        Optional<Source> source = literal && role == Segment.Role.LABEL ? Optional.empty() : source(literal);
        if (source.isPresent()) {
            take(source.get());
        } else if (!inStep) {
            takeRest(literal);
        } else if (literal) {
            takeText(commonestSpelling(), segment);
        } else {
            takeFresh(segment);
        }
    }

    /** Where the keys part ways, all that is left is one value, after any label that they still share. */
    private void takeRest(boolean labelled) {
        String label = first.cursor().segment();
        String shared = label
                + rows.stream()
                        .map(row -> row.cursor()
                                .delimiterAfter(row.cursor().segment().length()))
                        .min(Comparator.comparingInt(String::length))
                        .orElseThrow();
        if (labelled && rows.stream().allMatch(row -> row.cursor().goesOnAfter(shared))) {
            takeText(shared, _ -> shared.length());
        }
        takeFresh(row -> row.cursor().remaining());
    }

    private Segment.Role roleHere() {
        return segmentsOfFirst.stream()
                .filter(segment -> segment.start() == first.cursor().position())
                .map(Segment::role)
                .findFirst()
                .orElse(Segment.Role.VALUE);
    }

    /** A stray space around a label is a slip, which leaves its item loose but does not make the label a value. */
    private boolean isSameInAll() {
        String label = first.cursor().segment().strip();
        return rows.stream().allMatch(row -> row.cursor().segment().strip().equals(label));
    }

    private String commonestSpelling() {
        Map<String, Long> counts =
                rows.stream().collect(groupingBy(row -> row.cursor().segment(), TreeMap::new, counting()));
        return Collections.max(counts.entrySet(), Map.Entry.comparingByValue()).getKey();
    }

    /** What every key spells here. A word that is the same in all is not taken for another case of a stored one. */
    private Optional<Source> source(boolean onlyAsItStands) {
        var formats = new ArrayList<>(onlyAsItStands ? List.of(Format.plain()) : FORMATS);
        String segment = first.cursor().segment();
        if (segment.matches("0\\d+") && segment.length() <= Format.MAX_WIDTH) {
            formats.add(new Format.Padded(segment.length()));
        }
        Item item = kind.items().get(first.position());
        return formats.stream()
                .flatMap(format -> Stream.concat(
                        item.names().stream()
                                .filter(slots::canName)
                                .sorted(comparing(this::isNamedByLabel)
                                        .thenComparing(Words::namesAnId)
                                        .thenComparing(slots::isOffered)
                                        .reversed())
                                .map(name -> new Source(name, true, kind.column(name), format)),
                        slots.unstored()
                                .filter(this::mayRecurHere)
                                .map(slot -> new Source(slot.name(), false, slot.values(), format))))
                .filter(source ->
                        rows.stream().allMatch(source::isNextIn) && staysInStep(source::length) && isCredible(source))
                .findFirst();
    }

    private boolean isNamedByLabel(String attribute) {
        return !labels().isEmpty() && Words.bare(attribute).startsWith(Words.bare(labels().getLast()));
    }

    /** Order 1 of customer 1 has two ids, however equal they are. */
    private boolean mayRecurHere(Slot slot) {
        String label = labels().isEmpty() ? "" : Words.bare(labels().getLast());
        return label.isEmpty()
                || slot.label().isEmpty()
                || label.equals(slot.label())
                || Words.marksTheItemItself(label)
                || !first.cursor().segment().chars().allMatch(Character::isDigit)
                || slot.present().distinct().limit(BEYOND_CHANCE).count() == BEYOND_CHANCE;
    }

    private boolean isCredible(Source source) {
        boolean isLong = source.values().get(first.position()) instanceof Scalar value
                && value.text().length() >= BEYOND_CHANCE;
        return !source.stored()
                || isLong
                || Words.namesAnId(source.name())
                || isNamedByLabel(source.name())
                || rows.stream().anyMatch(row -> !Objects.equals(source.spelling(row), source.spelling(first)));
    }

    /** Whether, after a stretch of each key, all go on with the same delimiter, and all or none end with it. */
    private boolean staysInStep(ToIntFunction<Row> length) {
        String delimiter = first.cursor().delimiterAfter(length.applyAsInt(first));
        boolean ends = first.cursor().remaining() == length.applyAsInt(first) + delimiter.length();
        for (Row row : rows) {
            int stretch = length.applyAsInt(row);
            if (!row.cursor().delimiterAfter(stretch).equals(delimiter)
                    || (row.cursor().remaining() == stretch + delimiter.length()) != ends) {
                return false;
            }
        }
        return true;
    }

    private void takeText(String text, ToIntFunction<Row> length) {
        rows.forEach(row -> row.cursor().take(length.applyAsInt(row)));
        if (!parts.isEmpty() && parts.getLast() instanceof KeyTemplate.Text(var before)) {
            parts.set(parts.size() - 1, new KeyTemplate.Text(before + text));
        } else {
            parts.add(new KeyTemplate.Text(text));
        }
    }

    private void take(Source source) {
        if (source.stored()) {
            slots.stored(source.name(), key, labels());
        }
        rows.forEach(row -> row.cursor().take(source.length(row)));
        parts.add(new Placeholder(source.name(), source.format()));
    }

    private void takeFresh(ToIntFunction<Row> length) {
        var values =
                new ArrayList<@Nullable Value>(Collections.nCopies(kind.items().size(), null));
        rows.forEach(row -> values.set(row.position(), Value.of(row.cursor().take(length.applyAsInt(row)))));
        parts.add(new Placeholder(slots.fresh(key, labels(), values), Format.plain()));
    }

    private List<String> labels() {
        return parts.isEmpty() ? List.of() : Sketch.labelsOf(parts.getLast());
    }
}

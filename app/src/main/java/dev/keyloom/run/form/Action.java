package dev.keyloom.run.form;

import dev.keyloom.store.cosmos.sql.SqlWords;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.syntax.Stretch;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** One action as typed. Text stays in a field that the current verb lacks, in case the user turns back. */
public record Action(Verb verb, Source source, SortTest sortTest, Map<Place, String> texts) {
    private static final Pattern PLACEHOLDER = Pattern.compile("[#:]\\w+");

    public Action {
        texts = Map.copyOf(texts);
    }

    public static Action of(Verb verb, Source source) {
        return new Action(verb, source, SortTest.BEGINS_WITH, Map.of());
    }

    public String text(Place place) {
        return texts.getOrDefault(place, "");
    }

    public Action with(Place place, String text) {
        var changed = new HashMap<>(texts);
        changed.put(place, text);
        return new Action(verb, source, sortTest, changed);
    }

    public Action withVerb(Verb other) {
        return new Action(other, other.readsIndexes() ? source : Source.of(source.table()), sortTest, texts);
    }

    public Action withSource(Source other) {
        return new Action(verb, other, sortTest, texts);
    }

    public Action withSortTest(SortTest other) {
        return new Action(verb, source, other, texts);
    }

    /** The placeholders that its expressions use, each of which needs a field. */
    public List<Place.Placeholder> placeholders(Call call) {
        return call.slotsOf(verb).stream()
                .flatMap(slot -> placeholdersIn(slot).stream())
                .distinct()
                .toList();
    }

    public List<Place.Placeholder> placeholdersIn(Slot slot) {
        if (slot == Slot.SQL) {
            return SqlWords.of(text(slot)).stream()
                    .map(Stretch::text)
                    .filter(word -> word.matches("@\\w+"))
                    .map(Place.Placeholder::new)
                    .distinct()
                    .toList();
        }
        return PLACEHOLDER
                .matcher(slot.isExpression() ? text(slot) : "")
                .results()
                .map(match -> new Place.Placeholder(match.group()))
                .distinct()
                .toList();
    }
}

package dev.keyloom.model.mapping;

import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.template.KeyParser;
import dev.keyloom.model.template.KeyTemplate;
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

/** Tells the entity of an item that does not say so itself: by constants first, then by the templates of the table's key. */
public final class Recogniser {
    /** An item "META" is of the entity that spells that out, not of one whose template takes any text. */
    private static final Comparator<Candidate> CLOSENESS = Comparator.<Candidate>comparingInt(
                    each -> each.constants().size())
            .thenComparingInt(Candidate::literalLength);

    /** An entity, with what can be tested of an item without parsing its key. */
    private record Candidate(
            Mapping mapping, List<String> key, List<String> prefixes, List<Attribute> constants, int literalLength) {
        static Candidate of(Mapping mapping) {
            List<String> key = mapping.table().key().names();
            List<KeyTemplate> templates =
                    key.stream().map(mapping.keys()::template).toList();
            return new Candidate(
                    mapping,
                    key,
                    templates.stream().map(KeyTemplate::prefix).toList(),
                    mapping.attributes().stream()
                            .filter(each -> each.constant().isPresent() && mapping.isStored(each.name()))
                            .toList(),
                    templates.stream()
                            .flatMap(template -> template.parts().stream())
                            .mapToInt(part -> part instanceof KeyTemplate.Text(var text) ? text.length() : 0)
                            .sum());
        }

        boolean mayFit(Map<String, Value> item) {
            for (int i = 0; i < key.size(); i++) {
                if (!(item.get(key.get(i)) instanceof Scalar value
                        ? value.text().startsWith(prefixes.get(i))
                        : mapping.target().holdsDocuments() && !mapping.keys().isBuilt(key.get(i)))) {
                    return false;
                }
            }
            return constants.isEmpty()
                    || constants.stream()
                            .allMatch(each -> each.constant().equals(Optional.ofNullable(item.get(each.name()))));
        }

        boolean rendersKeyOf(Map<String, Value> item) {
            for (String name : key) {
                if (!Objects.equals(item.get(name), mapping.keys().render(name, item))) {
                    return false;
                }
            }
            return true;
        }

        boolean fits(Map<String, Value> item, Fit fit) {
            return !(mapping.read(item, key, fit) instanceof KeyParser.Reading.NoMatch);
        }
    }

    private final List<Candidate> candidates;

    /** The entities of one table. */
    public Recogniser(List<Mapping> ofTable) {
        candidates = ofTable.stream()
                .filter(mapping -> mapping.keys().covers(mapping.table().key()))
                .map(Candidate::of)
                .toList();
    }

    /** The entities that fit best: one, none, or several if the item is ambiguous. */
    public List<Mapping> recognise(Item item) {
        Map<String, Value> attributes = item.toMap();
        var possible = new ArrayList<>(candidates);
        possible.removeIf(each -> !each.mayFit(attributes));
        if (possible.size() == 1 && possible.getFirst().rendersKeyOf(attributes)) {
            return List.of(possible.getFirst().mapping());
        }
        for (Fit fit : Fit.values()) {
            List<Candidate> fitting =
                    possible.stream().filter(each -> each.fits(attributes, fit)).toList();
            if (!fitting.isEmpty()) {
                Candidate best = Collections.max(fitting, CLOSENESS);
                return fitting.stream()
                        .filter(each -> CLOSENESS.compare(each, best) == 0)
                        .map(Candidate::mapping)
                        .toList();
            }
        }
        return List.of();
    }
}

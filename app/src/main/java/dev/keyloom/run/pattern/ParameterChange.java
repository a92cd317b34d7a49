package dev.keyloom.run.pattern;

import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.UnaryOperator;

/** What became of a pattern's parameters in a rename. One that is bound by name may change it, or split into two. */
final class ParameterChange {
    private final Map<String, List<String>> successors = new HashMap<>();

    /** The function gives an attribute as it is called afterwards, and the map the old name for its new one. */
    ParameterChange(
            Program before, Program after, UnaryOperator<Parameter.Origin> rename, Map<String, String> namesakes) {
        if (!before.canRun() || !after.canRun()) {
            return;
        }
        var unmatched = new ArrayList<>(before.parameters());
        var arrivals = new ArrayList<>(after.parameters());
        BiPredicate<Parameter, Parameter> sameUse =
                (old, now) -> old.source().map(rename).equals(now.source());
        BiPredicate<Parameter, Parameter> sameName = (old, now) -> old.name().equals(now.name());
        for (var rule : List.of(sameUse.and(sameName), sameUse)) {
            arrivals.removeIf(
                    now -> succeed(unmatched, now, rule).map(unmatched::remove).isPresent());
        }
        // What is left shared one parameter with the attribute of another entity.
        arrivals.forEach(now -> succeed(
                before.parameters(),
                now,
                (old, _) -> old.name().equals(namesakes.getOrDefault(now.name(), now.name()))));
    }

    String inName(String parameter) {
        List<String> names = successorsOf(parameter);
        return names.contains(parameter) ? parameter : names.getFirst();
    }

    Item inValues(Item given) {
        var values = new LinkedHashMap<String, Value>();
        given.toMap().forEach((name, value) -> successorsOf(name).forEach(next -> values.put(next, value)));
        return Item.of(values);
    }

    private List<String> successorsOf(String parameter) {
        return successors.getOrDefault(parameter, List.of(parameter));
    }

    private Optional<Parameter> succeed(
            List<Parameter> candidates, Parameter now, BiPredicate<Parameter, Parameter> rule) {
        Optional<Parameter> found =
                candidates.stream().filter(old -> rule.test(old, now)).findFirst();
        found.ifPresent(old ->
                successors.computeIfAbsent(old.name(), _ -> new ArrayList<>()).add(now.name()));
        return found;
    }
}

package dev.keyloom.store.dynamo.expression;

import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.ListValue;
import dev.keyloom.store.dynamo.value.MapValue;
import dev.keyloom.store.dynamo.value.NumberValue;
import dev.keyloom.store.dynamo.value.Scalar;
import dev.keyloom.store.dynamo.value.SetValue;
import dev.keyloom.store.dynamo.value.Value;
import dev.keyloom.store.dynamo.value.ValueType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Carries out an update's actions. List positions all refer to the list as it was. */
final class Updater {
    /** What a place holds afterwards: a value, or null for nothing. */
    private record Outcome(Path path, @Nullable Value value) {}

    private Updater() {}

    static Item apply(List<Update.Action> actions, Item item) {
        var byAttribute = new LinkedHashMap<String, List<Outcome>>();
        for (Update.Action action : actions) {
            byAttribute
                    .computeIfAbsent(action.path().attribute(), _ -> new ArrayList<>())
                    .add(new Outcome(action.path(), outcomeOf(action, item)));
        }
        Map<String, Value> attributes = item.toMap();
        byAttribute.forEach((name, outcomes) -> set(attributes, name, rebuild(attributes.get(name), outcomes, 0)));
        return Item.of(attributes);
    }

    private static @Nullable Value outcomeOf(Update.Action action, Item item) {
        return switch (action) {
            case Update.Assign(var _, var operand) -> Evaluator.requiredValueOf(operand, item);
            case Update.Remove _ -> null;
            case Update.Add(var path, var amount) -> add(path.in(item), amount);
            case Update.Delete(var path, var members) -> delete(path.in(item), members);
        };
    }

    private static Value add(@Nullable Value old, Value amount) {
        if (old == null) {
            return amount;
        }
        if (old instanceof NumberValue number && amount instanceof NumberValue more) {
            return number.plus(more);
        }
        Set<Scalar> members = membersOf(old, amount.type());
        members.addAll(membersOf(amount, amount.type()));
        return new SetValue(old.type(), members);
    }

    private static @Nullable Value delete(@Nullable Value old, Value unwanted) {
        if (old == null) {
            return null;
        }
        Set<Scalar> members = membersOf(old, unwanted.type());
        members.removeAll(membersOf(unwanted, unwanted.type()));
        return members.isEmpty() ? null : new SetValue(old.type(), members);
    }

    private static Set<Scalar> membersOf(Value value, ValueType expected) {
        if (value instanceof SetValue(var type, var members) && type == expected) {
            return new LinkedHashSet<>(members);
        }
        throw Evaluator.wrongTypeInUpdate();
    }

    /** The value that results when the outcomes, which share their first steps, are carried out inside it. */
    private static @Nullable Value rebuild(@Nullable Value old, List<Outcome> outcomes, int depth) {
        if (outcomes.getFirst().path().steps().size() == depth) {
            return outcomes.getFirst().value();
        }
        var byMember = new LinkedHashMap<String, List<Outcome>>();
        var byElement = new TreeMap<Integer, List<Outcome>>();
        for (Outcome outcome : outcomes) {
            switch (outcome.path().steps().get(depth)) {
                case Path.Member(var name) ->
                    byMember.computeIfAbsent(name, _ -> new ArrayList<>()).add(outcome);
                case Path.Element(int index) ->
                    byElement.computeIfAbsent(index, _ -> new ArrayList<>()).add(outcome);
            }
        }
        if (old instanceof MapValue(var oldMembers) && byElement.isEmpty()) {
            var members = new LinkedHashMap<>(oldMembers);
            byMember.forEach((name, inside) -> set(members, name, rebuild(oldMembers.get(name), inside, depth + 1)));
            return new MapValue(members);
        }
        if (old instanceof ListValue(var oldElements) && byMember.isEmpty()) {
            // Keyed by old position, so that a position past the end appends and a removal shifts nothing early.
            var elements = new TreeMap<Integer, Value>();
            oldElements.forEach(element -> elements.put(elements.size(), element));
            byElement.forEach((index, inside) -> set(elements, index, rebuild(elements.get(index), inside, depth + 1)));
            return new ListValue(List.copyOf(elements.values()));
        }
        throw DynamoException.invalid("The document path provided in the update expression is invalid for update");
    }

    private static <K> void set(Map<K, Value> container, K place, @Nullable Value value) {
        if (value == null) {
            container.remove(place);
        } else {
            container.put(place, value);
        }
    }
}

package dev.keyloom.store.dynamo.differential;

import dev.keyloom.store.dynamo.expression.Condition;
import dev.keyloom.store.dynamo.expression.Expressions;
import dev.keyloom.store.dynamo.table.KeyAttribute;
import dev.keyloom.store.dynamo.table.KeySchema;
import dev.keyloom.store.dynamo.value.Value;
import dev.keyloom.store.dynamo.value.ValueType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A key condition as the engine reads it, and the same one as a plain test of an entry. */
record RandomKeyCondition(String text, Map<String, Value> values, Predicate<Map<String, Value>> test) {
    static RandomKeyCondition on(KeySchema key, Scenario scenario) {
        int named =
                key.partition().size() + scenario.random().nextInt(key.sort().size() + 1);
        var terms = new ArrayList<RandomKeyCondition>();
        for (KeyAttribute attribute : key.attributes().subList(0, named)) {
            boolean mayBeRange = terms.size() == named - 1 && key.sort().contains(attribute);
            terms.add(
                    mayBeRange
                            ? range(attribute, scenario)
                            : compared(attribute.name(), "=", scenario.anyValueOf(attribute.name())));
        }
        Collections.shuffle(terms, scenario.random());
        return terms.stream().reduce(RandomKeyCondition::and).orElseThrow();
    }

    Condition parsed() {
        return new Expressions(Map.of(), values).keyCondition(text);
    }

    private RandomKeyCondition and(RandomKeyCondition other) {
        var all = new HashMap<>(values);
        all.putAll(other.values);
        return new RandomKeyCondition(text + " AND " + other.text, all, test.and(other.test));
    }

    private static RandomKeyCondition range(KeyAttribute attribute, Scenario scenario) {
        String name = attribute.name();
        Value one = scenario.any(AwkwardValues.of(attribute.type()));
        int form = scenario.random().nextInt(4);
        if (form == 0 && attribute.type() != ValueType.N) {
            return new RandomKeyCondition(
                    "begins_with(%s, :start)".formatted(name),
                    Map.of(":start", one),
                    entry -> AwkwardValues.startsWith(entry.get(name), one));
        }
        if (form == 1) {
            List<Value> bounds = Stream.of(one, scenario.anyValueOf(name))
                    .sorted(AwkwardValues::compare)
                    .toList();
            return new RandomKeyCondition(
                    name + " BETWEEN :low AND :high",
                    Map.of(":low", bounds.getFirst(), ":high", bounds.getLast()),
                    compared(name, ">=", bounds.getFirst()).test.and(compared(name, "<=", bounds.getLast()).test));
        }
        return compared(name, scenario.any(List.of("=", "<", "<=", ">", ">=")), one);
    }

    private static RandomKeyCondition compared(String name, String operator, Value bound) {
        return new RandomKeyCondition("%1$s %2$s :%1$s".formatted(name, operator), Map.of(":" + name, bound), entry -> {
            int order = AwkwardValues.compare(entry.get(name), bound);
            return operator.contains(order < 0 ? "<" : order > 0 ? ">" : "=");
        });
    }
}

package dev.keyloom.run.plan;

import static java.util.stream.Collectors.joining;

import dev.keyloom.model.Dice;
import dev.keyloom.model.Model;
import dev.keyloom.model.file.ModelText;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.model.pattern.Intent;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * A random entity with random keys, and a question about it whose answer is worked out here from the plain values.
 * Every value is held as text, and nothing of the planner, the binder or the order is used for the answer.
 */
final class RandomRead {
    private static final Set<String> NUMBERS = Set.of("id", "n");
    private static final SequencedMap<String, List<String>> VALUES = new TreeMap<>(Map.of(
            "id", List.of("1", "9", "10", "11", "100"),
            "a", List.of("u", "u1", "u10", "u2"),
            "b", List.of("x", "x-y", "xy", "é"),
            "n", List.of("0", "9", "10", "99", "100"),
            "at",
                    List.of(
                            "2026-01-31T23:59:59Z",
                            "2026-02-01T00:00:00Z",
                            "2026-02-14T12:00:00Z",
                            "2027-01-01T00:00:00Z"),
            "tag", List.of("t", "t1", "z")));
    private static final List<String> ATTRIBUTES = List.copyOf(VALUES.keySet());

    private record Clause(String text, Predicate<Map<String, String>> holds) {}

    private final Dice dice;
    private final List<Map<String, String>> things = new ArrayList<>();
    private final Map<String, Value> parameters = new LinkedHashMap<>();
    private final List<Clause> clauses;
    private final List<String> orderBy;
    private final List<Boolean> descending;
    private final Model model;

    RandomRead(Dice dice) {
        this.dice = dice;
        IntStream.rangeClosed(1, 40).map(id -> id == 40 ? 100 : id).forEach(id -> things.add(thing(id)));
        model = newModel();
        var tests = new ArrayList<Clause>();
        if (!dice.oneIn(5)) {
            tests.add(clause(dice.pick("a", "a", "b"), dice.oneIn(4) ? "in" : "="));
        }
        tests.addAll(dice.several(
                tests.isEmpty() ? 1 : 0,
                2,
                () -> clause(
                        dice.pick(ATTRIBUTES),
                        dice.pick("=", "<", "<=", ">", ">=", "<>", "between", "in", "begins_with", "exists"))));
        clauses = tests;
        orderBy = dice.several(0, 2, () -> dice.pick(ATTRIBUTES)).stream()
                .distinct()
                .toList();
        descending = dice.several(2, 2, () -> dice.oneIn(2));
    }

    Model model() {
        return model;
    }

    Item parameters() {
        return Item.of(parameters);
    }

    Intent intent() {
        return Intent.to(Intent.Kind.READ, List.of("Thing"))
                .withWhere(clauses.stream().map(Clause::text).collect(joining(" and ")))
                .withOrderBy(IntStream.range(0, orderBy.size())
                        .mapToObj(i -> orderBy.get(i) + (descending.get(i) ? " desc" : ""))
                        .collect(joining(", ")));
    }

    /** The things that are asked for, in any order. */
    List<Map<String, String>> answer() {
        return things.stream()
                .filter(thing ->
                        clauses.stream().allMatch(clause -> clause.holds().test(thing)))
                .toList();
    }

    Comparator<Map<String, String>> order() {
        Comparator<Map<String, String>> order = (_, _) -> 0;
        for (int i = 0; i < orderBy.size(); i++) {
            String name = orderBy.get(i);
            Comparator<Map<String, String>> next =
                    Comparator.comparing(thing -> thing.get(name), Comparator.nullsFirst(orderOf(name)));
            order = order.thenComparing(descending.get(i) ? next.reversed() : next);
        }
        return order;
    }

    Map<String, String> thingWith(String id) {
        return things.stream()
                .filter(thing -> thing.get("id").equals(id))
                .findFirst()
                .orElseThrow();
    }

    private Map<String, String> thing(int id) {
        var thing = new TreeMap<String, String>();
        VALUES.forEach((name, values) -> thing.put(name, dice.pick(values)));
        thing.put("id", Integer.toString(id));
        if (dice.oneIn(3)) {
            thing.remove("tag");
        }
        return thing;
    }

    private Model newModel() {
        String lane = dice.pick("random", "id", "b");
        Model empty = ModelText.read("""
            {"keyloom": 1, "name": "Random", "target": "dynamodb",
             "tables": [{"name": "App", "partitionKey": ["PK"], "sortKey": ["SK"], "keyTypes": {"n": "number"}, "indexes": [
               {"name": "GSI1", "partitionKey": ["G"], "sortKey": %s, "projection": %s},
               {"name": "Local", "local": true, "partitionKey": ["PK"], "sortKey": ["n"]}]}],
             "entities": [
               {"name": "Thing", "identity": "id", "attributes": {
                  "id": {"type": "number", "stored": %s}, "a": "string", "b": "string", "n": "number", "at": "timestamp",
                  "tag": {"optional": true}, "lane": {"type": "shard", "count": 3, "by": "%s"}},
                "keys": {"PK": "%s", "SK": "%s", "G": "%s", "H": "%s"}, "sparse": {"GSI1": "%s"}},
               {"name": "Other", "attributes": {"kind": {"const": "other"}, "PK": "string", "at": "string", "n": "number"},
                "keys": {"SK": "~{at}"}}]}""".formatted(
                dice.pick("[\"H\"]", "[\"H\"]", "[\"H\", \"n\"]", "[\"n\", \"H\"]"),
                dice.pick("\"all\"", "\"keys\"", "[\"n\", \"tag\"]"),
                dice.oneIn(2),
                lane,
                dice.pick("A#{a}", "{a}", "A#{a}#{lane}", "{a}#{b}", "ALL", "ALL#{lane}"),
                sortKey("{b}", "{n}", "{n:03}", "{at}", "{at:yyyy-MM}", "{lane}") + dice.pick("{id}", "{id:03}"),
                dice.pick("B#{b}", "A#{a}", "{tag}", "{a}#{lane}", "{a}#{at:yyyy}"),
                sortKey("{a}", "{n:03}", "{at:yyyy-MM}", "{at:yyyy-MM-dd}", "{tag}")
                        + dice.pick("{b}", "{n:03}", "{at}", "{tag}", "END"),
                dice.pick("", "", "", "n >= 10", "b = 'x'")));
        List<Item> items = things.stream().map(this::itemOf).toList();
        Model alone = empty.withEntity("Thing", thing -> thing.withItems(items));
        // Items of another entity lie in the same collections, with the same attribute names.
        Mapping things = Mappings.of(alone).require("Thing");
        List<Item> neighbours = items.stream()
                .map(item -> things.render(item).only(List.of("PK", "at")).with("n", Value.of(10)))
                .distinct()
                .toList();
        return alone.withEntity("Other", other -> other.withItems(neighbours));
    }

    private String sortKey(String... parts) {
        return dice.pick("", "S#") + String.join("", dice.several(0, 2, () -> dice.pick(parts) + "#"));
    }

    private Item itemOf(Map<String, String> thing) {
        var values = new LinkedHashMap<String, Value>();
        thing.forEach((name, text) -> values.put(name, valueOf(name, text)));
        values.put("lane", Value.of(dice.below(3)));
        return Item.of(values);
    }

    private Clause clause(String name, String operator) {
        String one = dice.pick(VALUES.get(name));
        String two = dice.pick(VALUES.get(name));
        Comparator<String> order = orderOf(name);
        BiFunction<String, Predicate<String>, Clause> present =
                (text, test) -> new Clause(text, thing -> thing.containsKey(name) && test.test(thing.get(name)));
        return switch (operator) {
            case "<>" -> new Clause(name + " <> " + given(name, one), thing -> !one.equals(thing.get(name)));
            case "exists" -> present.apply("exists(" + name + ")", _ -> true);
            case "in" ->
                present.apply(
                        "%s in (%s, %s)".formatted(name, given(name, one), given(name, two)),
                        value -> value.equals(one) || value.equals(two));
            case "between" ->
                present.apply(
                        "%s between %s and %s".formatted(name, given(name, one), given(name, two)),
                        value -> order.compare(one, value) <= 0 && order.compare(value, two) <= 0);
            case "begins_with" -> {
                String start = one.substring(
                        0, name.equals("at") ? dice.pick(List.of(4, 7, 10, 16)) : 1 + dice.below(one.length()));
                yield NUMBERS.contains(name)
                        ? clause(name, "=")
                        : present.apply(
                                "begins_with(%s, %s)".formatted(name, given(name, start)),
                                value -> value.startsWith(start));
            }
            default ->
                present.apply(
                        name + " " + operator + " " + given(name, one),
                        value -> operator.contains(
                                List.of("<", "=", ">").get(Integer.signum(order.compare(value, one)) + 1)));
        };
    }

    /** A literal or a parameter. */
    private String given(String name, String text) {
        if (dice.oneIn(3)) {
            return NUMBERS.contains(name) ? text : "'" + text + "'";
        }
        String parameter = "p" + parameters.size();
        parameters.put(parameter, valueOf(name, text));
        return ":" + parameter;
    }

    private static Value valueOf(String name, String text) {
        return NUMBERS.contains(name) ? Value.of(Long.parseLong(text)) : Value.of(text);
    }

    private static Comparator<String> orderOf(String name) {
        return NUMBERS.contains(name) ? Comparator.comparingLong(Long::parseLong) : Comparator.naturalOrder();
    }
}

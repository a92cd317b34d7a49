package dev.keyloom.store.cosmos.sql.function;

import static dev.keyloom.store.cosmos.sql.function.Kind.ANY;
import static dev.keyloom.store.cosmos.sql.function.Kind.ARRAY;
import static dev.keyloom.store.cosmos.sql.function.Kind.BOOLEAN;
import static dev.keyloom.store.cosmos.sql.function.Kind.INTEGER;
import static dev.keyloom.store.cosmos.sql.function.Kind.NUMBER;
import static dev.keyloom.store.cosmos.sql.function.Kind.OBJECT;
import static dev.keyloom.store.cosmos.sql.function.Kind.STRING;
import static dev.keyloom.store.cosmos.sql.function.Signature.takes;

import dev.keyloom.store.cosmos.value.JsonArray;
import dev.keyloom.store.cosmos.value.JsonBoolean;
import dev.keyloom.store.cosmos.value.JsonNumber;
import dev.keyloom.store.cosmos.value.JsonObject;
import dev.keyloom.store.cosmos.value.JsonValue;
import dev.keyloom.store.cosmos.value.Undefined;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

final class ArrayFunctions {
    private ArrayFunctions() {}

    static void defineIn(Functions all) {
        all.define(
                "ARRAY_LENGTH",
                takes(ARRAY),
                call -> JsonValue.of(call.elements(0).size()));
        all.define(
                "ARRAY_CONCAT",
                takes(ARRAY, ARRAY).andMore(),
                call -> JsonArray.of(
                        IntStream.range(0, call.size()).mapToObj(call::elements).flatMap(List::stream)));
        all.define(
                "ARRAY_CONTAINS",
                takes(ARRAY, ANY).andMaybe(BOOLEAN),
                call -> contains(call.elements(0), call.get(1), call.get(2).isTrue()));
        containsEach(all, "ARRAY_CONTAINS_ALL", JsonBoolean.FALSE);
        containsEach(all, "ARRAY_CONTAINS_ANY", JsonBoolean.TRUE);
        all.define("ARRAY_SLICE", takes(ARRAY, NUMBER).andMaybe(NUMBER), call -> {
            List<JsonValue> elements = call.elements(0);
            long start = call.integer(1) < 0 ? elements.size() + call.integer(1) : call.integer(1);
            return JsonArray.of(elements.stream().skip(Math.max(0, start)).limit(Math.max(0, (long)
                    call.number(2, elements.size()))));
        });
        for (Aggregate aggregate : List.of(Aggregate.AVG, Aggregate.MAX, Aggregate.MIN, Aggregate.SUM)) {
            all.define("ARRAY_" + aggregate, takes(ARRAY), call -> {
                Aggregate.Total total = aggregate.start();
                call.elements(0).forEach(total::add);
                return total.result();
            });
        }
        all.define("ARRAY_MEDIAN", takes(ARRAY), call -> median(call.elements(0)));
        all.define(
                "CHOOSE",
                takes(INTEGER, ANY).andMore(),
                call -> call.integer(0) < 1 ? Undefined.UNDEFINED : call.get(call.within(0, call.size())));
        all.define(
                "OBJECTTOARRAY",
                takes(OBJECT).andMaybe(STRING, STRING),
                call -> JsonArray.of(((JsonObject) call.get(0))
                        .members().entrySet().stream()
                                .map(member -> new JsonObject(Map.of(call.text(1, "k"), JsonValue.of(member.getKey())))
                                        .with(call.text(2, "v"), member.getValue()))));
        defineSets(all);
    }

    private static void defineSets(Functions all) {
        Signature two = takes(ARRAY, ARRAY);
        all.define(
                "SETUNION",
                two,
                call -> JsonArray.of(Stream.concat(call.elements(0).stream(), call.elements(1).stream())
                        .distinct()));
        all.define(
                "SETINTERSECT",
                two,
                call -> JsonArray.of(call.elements(1).stream().filter(new HashSet<>(call.elements(0))::remove)));
        all.define(
                "SETDIFFERENCE",
                two,
                call -> JsonArray.of(call.elements(0).stream().filter(new HashSet<>(call.elements(1))::add)));
        all.define(
                "SETEQUAL",
                two,
                call -> JsonValue.of(new HashSet<>(call.elements(0)).equals(new HashSet<>(call.elements(1)))));
    }

    private static void containsEach(Functions all, String name, JsonBoolean decisive) {
        all.define(
                name,
                takes(ARRAY, ANY).andMore(),
                call -> Logic.fold(
                        decisive,
                        call.values().subList(1, call.size()),
                        each -> contains(call.elements(0), each, false)));
    }

    private static JsonValue contains(List<JsonValue> elements, JsonValue sought, boolean inPart) {
        return sought.isDefined()
                ? JsonValue.of(
                        elements.stream().anyMatch(element -> inPart ? holds(element, sought) : element.equals(sought)))
                : Undefined.UNDEFINED;
    }

    private static boolean holds(JsonValue whole, JsonValue part) {
        return (whole instanceof JsonObject && part instanceof JsonObject(var members))
                ? members.entrySet().stream().allMatch(member -> holds(whole.get(member.getKey()), member.getValue()))
                : whole.equals(part);
    }

    private static JsonValue median(List<JsonValue> elements) {
        if (elements.isEmpty() || !elements.stream().allMatch(NUMBER::admits)) {
            return Undefined.UNDEFINED;
        }
        double[] sorted = elements.stream()
                .mapToDouble(element -> ((JsonNumber) element).value())
                .sorted()
                .toArray();
        return JsonValue.of((sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2);
    }
}

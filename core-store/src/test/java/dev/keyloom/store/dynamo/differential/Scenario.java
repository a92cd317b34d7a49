package dev.keyloom.store.dynamo.differential;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keyloom.store.dynamo.Dynamo;
import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.error.ErrorType;
import dev.keyloom.store.dynamo.expression.Condition;
import dev.keyloom.store.dynamo.expression.Expressions;
import dev.keyloom.store.dynamo.expression.Update;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.request.Write;
import dev.keyloom.store.dynamo.request.Write.DeleteItem;
import dev.keyloom.store.dynamo.request.Write.PutItem;
import dev.keyloom.store.dynamo.request.Write.UpdateItem;
import dev.keyloom.store.dynamo.table.IndexProjection;
import dev.keyloom.store.dynamo.table.IndexSchema;
import dev.keyloom.store.dynamo.table.KeyAttribute;
import dev.keyloom.store.dynamo.table.KeySchema;
import dev.keyloom.store.dynamo.table.TableSchema;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Scalar;
import dev.keyloom.store.dynamo.value.Value;
import dev.keyloom.store.dynamo.value.ValueType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** A random table with every kind of index, and random writes that go to both an engine and a naive table. */
final class Scenario {
    static final String NAME = "Random";

    /** A request, whether its condition holds, and what it then leaves under its key. */
    private record Step(Write request, boolean holds, Map<String, Value> key, Map<String, Value> outcome) {}

    private final Random random;
    private final Map<String, List<Scalar>> pools = new LinkedHashMap<>();
    private final TableSchema schema;
    private final NaiveTable naive;

    Scenario(long seed) {
        random = new Random(seed);
        KeyAttribute pk = attribute("pk", 4);
        KeyAttribute sk = attribute("sk", 20);
        KeyAttribute a = attribute("a", 3);
        KeyAttribute b = attribute("b", 6);
        KeyAttribute c = attribute("c", 20);
        attribute("note", 20);
        var indexes = new ArrayList<>(List.of(
                IndexSchema.global("Whole", KeySchema.of(a)),
                new IndexSchema("KeysOnly", false, KeySchema.of(a, c), IndexProjection.KEYS_ONLY),
                new IndexSchema("Inverted", false, KeySchema.of(sk, pk), IndexProjection.including(List.of("note"))),
                IndexSchema.global("Multi", new KeySchema(List.of(a, pk), List.of(b, c)))));
        boolean hasSortKey = random.nextInt(5) > 0;
        if (hasSortKey) {
            indexes.add(new IndexSchema("Local", true, KeySchema.of(pk, b), IndexProjection.including(List.of("c"))));
        }
        schema = new TableSchema(NAME, hasSortKey ? KeySchema.of(pk, sk) : KeySchema.of(c), indexes);
        naive = new NaiveTable(schema);
    }

    TableSchema schema() {
        return schema;
    }

    NaiveTable naive() {
        return naive;
    }

    Random random() {
        return random;
    }

    /** The table and all its indexes. */
    List<Source> sources() {
        return Stream.concat(
                        Stream.of(Source.of(NAME)),
                        schema.indexes().stream().map(index -> new Source(NAME, index.name())))
                .toList();
    }

    <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** One of the values that writes give to an attribute. */
    Scalar anyValueOf(String attribute) {
        return any(pools.get(attribute));
    }

    void play(Dynamo engine, int rounds) {
        for (int round = 0; round < rounds; round++) {
            switch (random.nextInt(4)) {
                case 0 -> run(steps(6, this::putOrDelete), engine::batchWrite, ErrorType.VALIDATION);
                case 1 -> run(steps(4, this::conditional), engine::transactWrite, ErrorType.TRANSACTION_CANCELED);
                default ->
                    run(
                            steps(1, this::conditional),
                            requests -> engine.write(requests.getFirst()),
                            ErrorType.CONDITIONAL_CHECK_FAILED);
            }
        }
    }

    private void run(List<Step> steps, Consumer<List<Write>> operation, ErrorType refusal) {
        List<Write> requests = steps.stream().map(Step::request).toList();
        if (steps.stream().allMatch(Step::holds)) {
            operation.accept(requests);
            steps.forEach(step -> naive.replace(step.key(), step.outcome()));
        } else {
            assertThatThrownBy(() -> operation.accept(requests))
                    .isInstanceOfSatisfying(
                            DynamoException.class,
                            thrown -> assertThat(thrown.type()).isEqualTo(refusal));
        }
    }

    private List<Step> steps(int most, Function<Map<String, Value>, Step> onKey) {
        return Stream.generate(this::anyKey).limit(most).distinct().map(onKey).toList();
    }

    private Step putOrDelete(Map<String, Value> key) {
        return putOrDelete(key, Condition.always(), true);
    }

    private Step putOrDelete(Map<String, Value> key, Condition condition, boolean holds) {
        if (random.nextInt(4) == 0) {
            return new Step(new DeleteItem(NAME, Item.of(key), condition), holds, key, null);
        }
        var item = new HashMap<>(key);
        pools.keySet().stream()
                .filter(_ -> random.nextInt(5) > 0)
                .forEach(name -> item.putIfAbsent(name, anyValueOf(name)));
        return new Step(new PutItem(NAME, Item.of(item), condition), holds, key, item);
    }

    private Step conditional(Map<String, Value> key) {
        var item = new HashMap<>(naive.find(key).orElse(key));
        boolean guarded = random.nextInt(4) == 0;
        Condition condition = guarded
                ? new Expressions(Map.of(), Map.of()).condition("attribute_not_exists(note)")
                : Condition.always();
        boolean holds = !guarded || !item.containsKey("note");
        if (random.nextBoolean()) {
            return putOrDelete(key, condition, holds);
        }
        var names = new ArrayList<>(pools.keySet());
        names.removeAll(key.keySet());
        Collections.shuffle(names, random);
        Value assigned = anyValueOf(names.getFirst());
        item.put(names.getFirst(), assigned);
        item.remove(names.getLast());
        Update update = new Expressions(Map.of(), Map.of(":v", assigned))
                .update("SET %s = :v REMOVE %s".formatted(names.getFirst(), names.getLast()));
        return new Step(new UpdateItem(NAME, Item.of(key), update, condition), holds, key, item);
    }

    private Map<String, Value> anyKey() {
        return schema.key().names().stream().collect(toMap(name -> name, this::anyValueOf));
    }

    private KeyAttribute attribute(String name, int variety) {
        ValueType type = any(List.of(ValueType.S, ValueType.N, ValueType.B));
        var values = new ArrayList<>(AwkwardValues.of(type));
        Collections.shuffle(values, random);
        pools.put(name, values.stream().limit(variety).toList());
        return new KeyAttribute(name, type);
    }
}

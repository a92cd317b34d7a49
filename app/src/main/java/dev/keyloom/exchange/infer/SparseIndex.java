package dev.keyloom.exchange.infer;

import dev.keyloom.model.Index;
import dev.keyloom.model.Table;
import dev.keyloom.model.expression.Expression;
import dev.keyloom.model.expression.Term;
import dev.keyloom.model.template.Format;
import dev.keyloom.model.template.KeyTemplate;
import dev.keyloom.store.dynamo.value.BooleanValue;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.StringValue;
import dev.keyloom.store.dynamo.value.Value;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Why some items of a kind are not in an index although they have all that its keys are made from.
 *
 * @param flag an attribute that is made up to say so, where no stored one does
 */
record SparseIndex(Index index, String condition, Optional<Slot> flag) {
    private static final Value YES = Value.of(true);

    /** Whether the template would give the key to an item that does not have it. */
    static boolean overreaches(Sketch sketch, String key) {
        if (sketch.table().key().names().contains(key)
                || !(sketch.templates().get(key) instanceof KeyTemplate template)
                || template.equals(KeyTemplate.of(key))) {
            return false;
        }
        List<Slot> needed = sketch.slotsIn(List.of(key));
        List<Item> items = sketch.kind().items();
        return IntStream.range(0, items.size())
                .anyMatch(row -> !items.get(row).has(key)
                        && needed.stream()
                                .allMatch(slot ->
                                        Format.plain().render(slot.values().get(row)) != null));
    }

    /** A condition can leave items out of an index whose own keys come and go together, and serve no other index. */
    static Optional<SparseIndex> of(Sketch sketch, Index index) {
        Table table = sketch.table();
        List<String> own = index.key().names().stream()
                .filter(key -> !table.key().names().contains(key)
                        && !KeyTemplate.of(key).equals(sketch.templates().get(key)))
                .toList();
        List<Item> items = sketch.kind().items();
        boolean needed = own.stream().anyMatch(key -> overreaches(sketch, key));
        if (!needed
                || !sketch.templates().keySet().containsAll(index.key().names())
                || items.stream()
                        .anyMatch(item -> own.stream().anyMatch(item::has)
                                && !own.stream().allMatch(item::has))
                || table.indexes().stream()
                        .anyMatch(other -> !other.equals(index)
                                && !Collections.disjoint(other.key().names(), own))) {
            return Optional.empty();
        }
        Predicate<Item> isIn = item -> item.has(own.getFirst());
        return Optional.of(presence(sketch, index, isIn)
                .or(() -> storedCondition(sketch, isIn))
                .map(condition -> new SparseIndex(index, condition, Optional.empty()))
                .orElseGet(() -> flagged(sketch, index, own.getFirst())));
    }

    /** An optional attribute that keeps an item out of one of the index's keys keeps it out of the other too. */
    private static Optional<String> presence(Sketch sketch, Index index, Predicate<Item> isIn) {
        List<Item> items = sketch.kind().items();
        return sketch.slotsIn(index.key().names()).stream()
                .filter(slot -> IntStream.range(0, items.size())
                        .allMatch(row ->
                                isIn.test(items.get(row)) == (slot.values().get(row) != null)))
                .map(slot -> new Expression.HasValue(Term.own(slot.name())).text())
                .findFirst();
    }

    /** Such as status = 'open'. One item alone has many values of its own, so it takes two to tell, or a boolean. */
    private static Optional<String> storedCondition(Sketch sketch, Predicate<Item> isIn) {
        List<Item> items = sketch.kind().items();
        List<Item> members = items.stream().filter(isIn).limit(2).toList();
        return members.getFirst().toMap().entrySet().stream()
                .filter(held -> !sketch.table().keyNames().contains(held.getKey()))
                .filter(held -> held.getValue() instanceof BooleanValue
                        || (held.getValue() instanceof StringValue && members.size() > 1))
                .filter(held -> items.stream()
                        .allMatch(item -> isIn.test(item) == held.getValue().equals(item.get(held.getKey()))))
                .map(held -> equality(held.getKey(), held.getValue()))
                .findFirst();
    }

    private static SparseIndex flagged(Sketch sketch, Index index, String key) {
        List<Item> items = sketch.kind().items();
        String name = Words.firstFree(
                List.of(Words.camel("in " + index.name())),
                other -> sketch.slots().stream().anyMatch(slot -> slot.name().equals(other))
                        || items.stream().anyMatch(item -> item.has(other)));
        List<@Nullable Value> values = items.stream()
                .<@Nullable Value>map(item -> item.has(key) ? YES : null)
                .toList();
        return new SparseIndex(
                index, equality(name, YES), Optional.of(new Slot(name, false, key, List.of(), "", values)));
    }

    private static String equality(String attribute, Value value) {
        return Expression.equal(Term.own(attribute), new Term.Literal(value)).text();
    }
}

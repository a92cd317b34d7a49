package dev.keyloom.run.pattern;

import dev.keyloom.model.Table;
import dev.keyloom.model.expression.Binder;
import dev.keyloom.model.expression.Expression;
import dev.keyloom.model.expression.Term;
import dev.keyloom.model.mapping.Embedding;
import dev.keyloom.model.pattern.Request;
import dev.keyloom.store.dynamo.expression.Condition;
import dev.keyloom.store.dynamo.expression.Path;
import dev.keyloom.store.dynamo.expression.Update;
import dev.keyloom.store.dynamo.request.Write;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Writes an embedded entity: its host is read, and the attribute that holds it is set, unless that has changed meanwhile. */
final class ElementWrites {
    /** A host as it was read, and its elements as they are going to be. */
    private record Draft(Embedding inside, Item host, List<Item> elements) {}

    private record Place(Embedding inside, Item key) {}

    private final Calls calls;
    private final Binder binder;
    private final Map<Place, Draft> drafts = new LinkedHashMap<>();

    ElementWrites(Calls calls, Binder binder) {
        this.calls = calls;
        this.binder = binder;
    }

    void add(Writing writing, Item key, Map<String, Value> values) {
        Embedding inside = writing.mapping().embedding().orElseThrow();
        Draft draft = drafts.computeIfAbsent(new Place(inside, key), _ -> draftOf(inside, key));
        Item hostValues = inside.host().valuesOf(draft.host());
        Expression selects = writing.elements()
                .map(leaf -> leaf instanceof Term.Parameter(var name)
                                && binder.valueOf(leaf, Item.EMPTY) == null
                                && values.get(name) instanceof Value madeUp
                        ? new Term.Literal(madeUp)
                        : leaf);
        List<Item> chosen = draft.elements().stream()
                .filter(element -> binder.holds(selects, inside.valuesOf(element, hostValues)))
                .toList();
        for (Item element : chosen.isEmpty() ? List.of(Item.EMPTY) : chosen) {
            if (!binder.holds(
                    writing.condition(), element.isEmpty() ? element : inside.valuesOf(element, hostValues))) {
                throw new Failure.Stop(
                        chosen.isEmpty() ? Failure.NOT_FOUND : Failure.NOT_ALLOWED,
                        (chosen.isEmpty()
                                        ? "Its %s has no such %s"
                                        : writing.condition().equals(new Expression.Not(new Expression.ItemExists()))
                                                ? "Its %s has that %s already"
                                                : "In its %s, it must hold of the %s that: %s")
                                .formatted(
                                        inside.host().name(),
                                        writing.mapping().name(),
                                        writing.condition().text()));
            }
        }
        UnaryOperator<Item> change = element -> inside.elementOf(
                writing.step().kind() == Request.Kind.PUT
                        ? Item.of(values)
                        : new Update(Rekeying.changesOf(writing, binder)).applyTo(element));
        switch (writing.step().kind()) {
            case DELETE -> draft.elements().removeAll(chosen);
            case PUT, UPDATE -> {
                draft.elements().replaceAll(element -> chosen.contains(element) ? change.apply(element) : element);
                if (chosen.isEmpty()) {
                    draft.elements().add(change.apply(Item.of(values)));
                }
            }
            case CHECK, GET, QUERY, SCAN -> {}
        }
        writing.mapping()
                .entity()
                .embedding()
                .flatMap(dev.keyloom.model.entity.Relation::max)
                .filter(max -> chosen.isEmpty() && draft.elements().size() > max.intValue())
                .ifPresent(max -> {
                    throw new Failure.Stop(
                            Failure.NOT_ALLOWED,
                            "One %s has at most %s of %s"
                                    .formatted(
                                            inside.host().name(),
                                            max.toPlainString(),
                                            writing.mapping().name()));
                });
    }

    /** One for each host, however many of its elements have changed. */
    List<PlannedWrite> writes() {
        return drafts.values().stream().map(ElementWrites::writeOf).toList();
    }

    private Draft draftOf(Embedding inside, Item key) {
        String table = inside.host().table().name();
        Item host = calls.seen(table, key)
                .or(() -> calls.read(table, key))
                .orElseThrow(() -> new Failure.Stop(
                        Failure.NOT_FOUND, "There is no such " + inside.host().name()))
                .item();
        return new Draft(inside, host, new ArrayList<>(inside.elementsIn(host)));
    }

    private static PlannedWrite writeOf(Draft draft) {
        Table table = draft.inside().host().table();
        String attribute = draft.inside().attribute();
        Condition unchanged = draft.host().get(attribute) instanceof Value old
                ? Condition.equal(attribute, old)
                : new Condition.Not(new Condition.Exists(Path.of(attribute)));
        var update =
                new Update(List.of(Rekeying.assignment(attribute, draft.inside().holding(draft.elements()))));
        return new PlannedWrite(
                draft.inside().host(),
                new Write.UpdateItem(
                        table.name(),
                        draft.host().only(table.key().names()),
                        update,
                        Condition.allOf(List.of(new Condition.Exists(Path.of(table.presenceKey())), unchanged))),
                Optional.empty());
    }
}

package dev.keyloom.forecast.call;

import static java.util.Objects.requireNonNull;

import dev.keyloom.forecast.shape.Selectivity;
import dev.keyloom.model.expression.Binder;
import dev.keyloom.model.expression.Bindings;
import dev.keyloom.model.expression.Expression;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.pattern.Request;
import dev.keyloom.run.pattern.Writing;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.table.IndexProjection;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Value;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** What a write does to its item's entry in one index of DynamoDB. The mapping is that of the whole item. */
record EntryChange(Writing writing, Mapping mapping, Source index, Selectivity selectivity) {
    /** How many entries it puts or deletes, on average. */
    double writes() {
        Expression membership = Selectivity.membership(mapping, index);
        if (writing.mapping().embedding().isEmpty() && writing.step().kind() != Request.Kind.UPDATE) {
            return shareOf(membership, writing.literals());
        }
        double staying =
                touches(mapping.keys().attributesIn(mapping.table().keyOf(index).names()))
                        ? 2
                        : changed().stream().anyMatch(this::projects) ? 1 : 0;
        Expression decided = membership.only(test -> touches(test.attributes()));
        double before = shareOf(decided, Bindings.literalsOf(writing.condition().equalities()));
        double after = after(decided);
        return shareOf(membership.only(test -> !touches(test.attributes())), writing.literals())
                * (before * after * staying + before * (1 - after) + (1 - before) * after);
    }

    /** Whether a key that it sets is made from something that the caller does not give. */
    boolean needsRead() {
        return writing.step().kind() == Request.Kind.UPDATE
                && writing.mapping().embedding().isEmpty()
                && after(Selectivity.membership(mapping, index).only(test -> touches(test.attributes()))) > 0
                && mapping.table().keyOf(index).names().stream().anyMatch(writing::rebuildsFromStored);
    }

    private double after(Expression decided) {
        return Collections.disjoint(
                        decided.attributes(), writing.step().changes().remove())
                ? shareOf(decided.only(test -> !(test instanceof Expression.HasValue)), writing.literals())
                : 0;
    }

    private double shareOf(Expression condition, Map<String, Value> known) {
        Expression settled = condition.only(test -> known.keySet().containsAll(test.attributes()));
        return Binder.CLOSED.holds(settled, Item.of(known))
                ? selectivity.shareOf(
                        mapping, condition.only(test -> !settled.conjuncts().contains(test)))
                : 0;
    }

    private List<String> changed() {
        return writing.mapping()
                .embedding()
                .map(inside -> List.of(inside.attribute()))
                .orElseGet(() -> List.copyOf(writing.step().changes().attributes()));
    }

    private boolean touches(List<String> attributes) {
        return !Collections.disjoint(attributes, changed());
    }

    private boolean projects(String attribute) {
        IndexProjection projection = mapping.table()
                .index(requireNonNull(index.index()))
                .orElseThrow()
                .projection();
        return projection.all() || projection.named().contains(attribute);
    }
}

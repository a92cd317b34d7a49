package dev.keyloom.run.pattern;

import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.model.entity.Constraint;
import dev.keyloom.model.expression.Expression;
import dev.keyloom.model.expression.Term;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.template.Moments;
import dev.keyloom.run.Operation;
import dev.keyloom.run.plan.Lookup;
import dev.keyloom.store.dynamo.expression.Condition;
import dev.keyloom.store.dynamo.expression.Projection;
import dev.keyloom.store.dynamo.request.Get;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.request.Write;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.StringValue;
import dev.keyloom.store.dynamo.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Makes the request of a put, an update, a delete or a check from the values at hand. */
record WriteBuilder(Scratch scratch, Scope scope, Calls calls) {
    Write build(Writing writing) {
        Mapping mapping = writing.mapping();
        String table = mapping.table().name();
        Map<String, Value> values = valuesOf(writing);
        Item key = keyOf(mapping, values);
        Condition condition = scope.binder()
                .condition(
                        writing.condition(), mapping.table().key().partition().getFirst());
        return switch (writing.step().kind()) {
            case PUT -> new Write.PutItem(table, mapping.render(allowed(mapping, Item.of(values))), condition);
            case UPDATE -> {
                Stream.of(writing.set(), writing.add())
                        .forEach(terms -> terms.values().forEach(scope::requireFound));
                yield new Rekeying(writing, values, scope.binder()).update(key, condition, () -> read(mapping, key));
            }
            case DELETE -> new Write.DeleteItem(table, key, condition);
            case CHECK -> new Write.ConditionCheck(table, key, condition);
            case GET, QUERY, SCAN ->
                throw new IllegalArgumentException(writing.step().kind() + " is no write");
        };
    }

    private Map<String, Value> valuesOf(Writing writing) {
        var values = new LinkedHashMap<String, Value>();
        writing.values().forEach((name, term) -> {
            scope.requireFound(term);
            Value value = scope.binder().valueOf(term, Item.EMPTY);
            if (value == null && writing.madeUp().contains(name)) {
                value = scratch.fresh().next(writing.mapping().require(name), writing.mapping());
                if (term instanceof Term.Parameter(var parameter)) {
                    scope.assume(parameter, value);
                }
            }
            if (value != null) {
                values.put(name, value);
            }
        });
        return writing.mapping().complete(values);
    }

    private Optional<Hit> read(Mapping mapping, Item key) {
        var get = new Get(mapping.table().name(), key, Projection.ALL, true);
        return calls.send(new Operation.Gets(List.of(get), Operation.Grouping.ALONE)).items().stream()
                .findFirst()
                .map(item -> scratch.identify(Source.of(get.table()), item, List.of(mapping)));
    }

    private static Item keyOf(Mapping mapping, Map<String, Value> values) {
        return Lookup.ofItem(mapping, Expression.always()).fixedKey(values);
    }

    private static Item allowed(Mapping mapping, Item values) {
        for (Attribute attribute : mapping.attributes()) {
            // Keys that are made from its parts would be left out without a word.
            if ((attribute.type() == AttributeType.TIMESTAMP || attribute.type() == AttributeType.DATE)
                    && values.get(attribute.name()) instanceof StringValue(var text)
                    && Moments.parse(text).isEmpty()) {
                throw new Failure.Stop(
                        Failure.NOT_ALLOWED,
                        "%s is a %s, which \"%s\" is not"
                                .formatted(attribute.name(), attribute.type().label(), text));
            }
        }
        for (Constraint constraint : mapping.entity().constraints()) {
            if (mapping.breaks(constraint, values)) {
                throw new Failure.Stop(
                        Failure.NOT_ALLOWED,
                        constraint.says().isEmpty() ? "It must hold that " + constraint.holds() : constraint.says());
            }
        }
        return values;
    }
}

package dev.keyloom.run.pattern;

import static java.util.Objects.requireNonNullElse;

import dev.keyloom.model.Target;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.model.entity.Constraint;
import dev.keyloom.model.expression.Expression;
import dev.keyloom.model.expression.Term;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.pattern.Request;
import dev.keyloom.model.template.Moments;
import dev.keyloom.run.plan.Lookup;
import dev.keyloom.store.dynamo.expression.Condition;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.request.Write;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.NullValue;
import dev.keyloom.store.dynamo.value.StringValue;
import dev.keyloom.store.dynamo.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the requests of puts, updates, deletes and checks from the values at hand. */
final class WriteBuilder {
    private final Scratch scratch;
    private final Scope scope;
    private final Calls calls;
    private final ElementWrites elements;
    private final List<PlannedWrite> writes = new ArrayList<>();

    WriteBuilder(Scratch scratch, Scope scope, Calls calls) {
        this.scratch = scratch;
        this.scope = scope;
        this.calls = calls;
        this.elements = new ElementWrites(calls, scope.binder());
    }

    void add(Writing writing) {
        Mapping mapping = writing.mapping();
        Map<String, Value> values = valuesOf(writing);
        Item key = keyOf(mapping, values);
        Stream.of(writing.set(), writing.add()).forEach(terms -> terms.values().forEach(scope::requireFound));
        if (writing.step().kind() == Request.Kind.PUT) {
            values.forEach((name, value) -> requireTime(mapping, name, value));
            requireAllowed(mapping, Item.of(values));
        }
        writing.set()
                .forEach((name, term) -> requireTime(
                        mapping, name, term.isGiven() ? scope.binder().valueOf(term, Item.EMPTY) : null));
        if (mapping.embedding().isPresent()) {
            elements.add(writing, key, values);
        } else {
            writes.add(new PlannedWrite(
                    mapping,
                    build(writing, key, values),
                    predicateOf(writing),
                    writing.etag().map(this::etagOf)));
        }
    }

    private String etagOf(Term term) {
        return !(term instanceof Term.Earlier)
                        && scope.binder().valueOf(term, Item.EMPTY) instanceof StringValue(var given)
                ? given
                : "";
    }

    List<PlannedWrite> writes() {
        return Stream.concat(elements.writes().stream(), writes.stream()).toList();
    }

    private Write build(Writing writing, Item key, Map<String, Value> values) {
        Mapping mapping = writing.mapping();
        String table = mapping.table().name();
        Condition condition =
                scope.binder().condition(writing.condition(), mapping.table().presenceKey());
        return switch (writing.step().kind()) {
            case PUT -> new Write.PutItem(table, mapping.render(Item.of(values)), condition);
            case UPDATE ->
                new Rekeying(writing, values, scope.binder()).update(key, condition, () -> read(mapping, key));
            case DELETE -> new Write.DeleteItem(table, key, condition);
            case CHECK -> new Write.ConditionCheck(table, key, condition);
            case GET, QUERY, SCAN ->
                throw new IllegalArgumentException(writing.step().kind() + " is no write");
        };
    }

    /** A predicate takes no parameters, so its values are written into it as JSON. */
    private Optional<String> predicateOf(Writing writing) {
        Expression rest = writing.condition().only(test -> !(test instanceof Expression.ItemExists));
        var sql = new SqlText(
                writing.mapping(),
                "c",
                term -> SqlText.literal(requireNonNullElse(scope.binder().valueOf(term, Item.EMPTY), NullValue.NULL)));
        return Optional.of(rest)
                .filter(_ -> writing.mapping().target() == Target.COSMOS)
                .map(test -> test.isAlways() ? "" : "FROM c WHERE " + sql.of(test));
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
        String table = mapping.table().name();
        return calls.read(table, key).map(seen -> scratch.identify(Source.of(table), seen.item(), List.of(mapping)));
    }

    private static Item keyOf(Mapping mapping, Map<String, Value> values) {
        return Lookup.ofItem(mapping, Expression.always()).fixedKey(values);
    }

    /** Keys that are made from its parts would be left out without a word. */
    private static void requireTime(Mapping mapping, String name, @Nullable Value value) {
        mapping.attribute(name)
                .map(Attribute::type)
                .filter(type -> type == AttributeType.TIMESTAMP || type == AttributeType.DATE)
                .ifPresent(type -> {
                    if (value instanceof StringValue(var text)
                            && Moments.parse(text).isEmpty()) {
                        throw new Failure.Stop(
                                Failure.NOT_ALLOWED,
                                "%s is a %s, which \"%s\" is not".formatted(name, type.label(), text));
                    }
                });
    }

    private static void requireAllowed(Mapping mapping, Item values) {
        for (Constraint constraint : mapping.entity().constraints()) {
            if (mapping.breaks(constraint, values)) {
                throw new Failure.Stop(
                        Failure.NOT_ALLOWED,
                        constraint.says().isEmpty() ? "It must hold that " + constraint.holds() : constraint.says());
            }
        }
    }
}

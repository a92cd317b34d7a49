package dev.keyloom.store.dynamo.table;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.expression.Condition;
import dev.keyloom.store.dynamo.expression.Path;
import dev.keyloom.store.dynamo.expression.Relation;
import dev.keyloom.store.dynamo.value.NumberValue;
import dev.keyloom.store.dynamo.value.Scalar;
import dev.keyloom.store.dynamo.value.Value;
import dev.keyloom.store.storage.KeyRange;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;

/** From a key condition to the stored keys that satisfy it. */
public final class KeyRanges {
    private KeyRanges() {}

    /**
     * Refuses a condition that is not one range of one item collection.
     *
     * @param manyPerKey whether the last attribute may be bounded more than once, as only PartiQL allows
     */
    public static KeyRange of(KeySchema key, Condition keyCondition, boolean manyPerKey) {
        List<KeyTerm> terms = termsOf(keyCondition, manyPerKey);
        if (terms.size() > key.size() && !manyPerKey) {
            throw DynamoException.invalid(
                    "The number of query conditions (%d) exceeds the number of key attributes defined in the schema (%d)"
                            .formatted(terms.size(), key.size()));
        }
        var prefix = new KeyBytes();
        int used = 0;
        for (int position = 0; position < key.size(); position++) {
            KeyAttribute attribute = key.get(position);
            boolean inPartitionKey = position < key.partition().size();
            List<KeyTerm> own = termsOn(attribute, terms);
            used += own.size();
            if (own.size() == 1 && own.getFirst().isEquality()) {
                prefix.part((Scalar) own.getFirst().values().getFirst());
                continue;
            }
            if (key.isMultiAttribute() && (inPartitionKey || used < terms.size())) {
                requireEqualities(key, terms);
            }
            if (own.isEmpty() && (inPartitionKey || used < terms.size())) {
                throw DynamoException.invalid("Query condition missed key schema element: " + attribute.name());
            }
            if (inPartitionKey || used < terms.size()) {
                throw unsupported();
            }
            return narrowed(prefix.toArray(), own);
        }
        if (used < terms.size()) {
            throw unsupported();
        }
        return KeyRange.startingWith(prefix.toArray());
    }

    /** The first stored key that could start with these key values, of which a last string or binary may be only a beginning. */
    public static byte[] startOf(List<? extends Scalar> values) {
        var bytes = new KeyBytes();
        if (values.isEmpty() || values.getLast() instanceof NumberValue) {
            values.forEach(bytes::part);
            return bytes.toArray();
        }
        values.subList(0, values.size() - 1).forEach(bytes::part);
        return bytes.start(values.getLast()).toArray();
    }

    /** Refuses a condition that could be the key condition of no table. The service does so before it looks for the table. */
    public static List<KeyTerm> termsOf(Condition keyCondition, boolean manyPerKey) {
        var terms = new ArrayList<KeyTerm>();
        for (Condition condition : keyCondition.terms()) {
            KeyTerm term = KeyTerm.of(condition);
            if (term == null) {
                throw refusalOf(condition);
            }
            for (KeyTerm earlier : terms) {
                if (!manyPerKey && earlier.attribute().equals(term.attribute())) {
                    throw DynamoException.invalid(
                            "Invalid KeyConditionExpression: KeyConditionExpressions must only contain one condition per key");
                }
            }
            terms.add(term);
        }
        return terms;
    }

    /** The service has other words for the gaps in a multi-attribute key. */
    private static void requireEqualities(KeySchema key, List<KeyTerm> terms) {
        Set<String> fixed = terms.stream()
                .filter(KeyTerm::isEquality)
                .map(KeyTerm::attribute)
                .collect(toSet());
        IntFunction<String> openBefore = end -> key.names().stream()
                .limit(end)
                .filter(name -> !fixed.contains(name))
                .collect(joining(", "));
        String inPartition = openBefore.apply(key.partition().size());
        if (!inPartition.isEmpty()) {
            throw DynamoException.invalid(
                    "HASH key attributes " + inPartition + " must have equality conditions specified in the query");
        }
        int last = terms.stream()
                .mapToInt(term -> key.positionOf(term.attribute()))
                .max()
                .orElseThrow();
        if (!openBefore.apply(last).isEmpty()) {
            throw DynamoException.invalid(
                    "RANGE key attributes %s must have equality conditions specified in the query because a condition is present on key attribute %s"
                            .formatted(openBefore.apply(last), key.get(last).name()));
        }
    }

    private static List<KeyTerm> termsOn(KeyAttribute attribute, List<KeyTerm> terms) {
        var own = new ArrayList<KeyTerm>(1);
        for (KeyTerm term : terms) {
            if (term.attribute().equals(attribute.name())) {
                own.add(term);
                for (Value value : term.values()) {
                    if (!(value instanceof Scalar scalar) || value.type() != attribute.type()) {
                        throw DynamoException.invalidParameter("Condition parameter type does not match schema type");
                    }
                    attribute.requireNotEmpty(scalar);
                }
            }
        }

        return own;
    }

    private static KeyRange narrowed(byte[] prefix, List<KeyTerm> terms) {
        KeyRange range = KeyRange.startingWith(prefix);
        for (KeyTerm term : terms) {
            range = range.intersect(
                    switch (term) {
                        case KeyTerm.Compared(var _, var relation, var value) ->
                            compared(equalTo(prefix, value), relation);
                        case KeyTerm.Between(var _, var low, var high) ->
                            new KeyRange(
                                    equalTo(prefix, low).from(),
                                    equalTo(prefix, high).to());
                        case KeyTerm.BeginsWith(var _, var start) ->
                            KeyRange.startingWith(new KeyBytes()
                                    .raw(prefix)
                                    .start((Scalar) start)
                                    .toArray());
                    });
        }
        return range;
    }

    private static KeyRange equalTo(byte[] prefix, Value value) {
        return KeyRange.startingWith(
                new KeyBytes().raw(prefix).part((Scalar) value).toArray());
    }

    private static KeyRange compared(KeyRange equal, Relation relation) {
        // A whole part ends in zeros, so its range always has an end.
        byte[] afterEqual = requireNonNull(equal.to());
        return switch (relation) {
            case EQUAL -> equal;
            case LESS -> KeyRange.ALL.before(equal.from());
            case LESS_OR_EQUAL -> KeyRange.ALL.before(afterEqual);
            case GREATER -> new KeyRange(afterEqual, null);
            case GREATER_OR_EQUAL -> new KeyRange(equal.from(), null);
            case NOT_EQUAL -> throw unsupported();
        };
    }

    private static DynamoException refusalOf(Condition condition) {
        String operator = switch (condition) {
            case Condition.Or _ -> "OR";
            case Condition.Not(Condition.Exists _) -> "attribute_not_exists";
            case Condition.Not _ -> "NOT";
            case Condition.In _ -> "IN";
            case Condition.Exists _ -> "attribute_exists";
            case Condition.HasType _ -> "attribute_type";
            case Condition.Contains _ -> "contains";
            case Condition.Comparison(var _, var relation, var _) -> relation == Relation.NOT_EQUAL ? "<>" : null;
            case Condition.Between _, Condition.BeginsWith _, Condition.And _ -> null;
        };
        return DynamoException.invalid(
                operator == null ? faultIn(condition) : "Invalid operator used in KeyConditionExpression: " + operator);
    }

    private static String faultIn(Condition term) {
        List<Path> paths = term.paths().toList();
        if (paths.size() != 1) {
            return "Invalid condition in KeyConditionExpression: "
                    + (paths.isEmpty()
                            ? "No key attribute specified"
                            : "Multiple attribute names used in one condition");
        }
        return paths.getFirst().steps().isEmpty()
                ? "Invalid condition in KeyConditionExpression: a term must compare a key attribute with a value"
                : "KeyConditionExpressions cannot have conditions on nested attributes";
    }

    private static DynamoException unsupported() {
        return DynamoException.invalid("Query key condition not supported");
    }
}

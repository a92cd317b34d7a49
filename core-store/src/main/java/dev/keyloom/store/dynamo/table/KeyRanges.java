package dev.keyloom.store.dynamo.table;

import static java.util.Objects.requireNonNull;

import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.expression.Condition;
import dev.keyloom.store.dynamo.expression.Relation;
import dev.keyloom.store.dynamo.value.NumberValue;
import dev.keyloom.store.dynamo.value.Scalar;
import dev.keyloom.store.dynamo.value.Value;
import dev.keyloom.store.storage.KeyRange;
import java.util.ArrayList;
import java.util.List;

/** From a key condition to the stored keys that satisfy it. */
public final class KeyRanges {
    private KeyRanges() {}

    /**
     * Refuses a condition that is not one range of one item collection.
     *
     * @param manyPerKey whether the last attribute may be bounded more than once, as only PartiQL allows
     */
    public static KeyRange of(KeySchema key, Condition keyCondition, boolean manyPerKey) {
        List<KeyTerm> terms = termsOf(keyCondition);
        var prefix = new KeyBytes();
        int used = 0;
        for (int position = 0; position < key.size(); position++) {
            KeyAttribute attribute = key.get(position);
            boolean inPartitionKey = position < key.partition().size();
            List<KeyTerm> own = termsOn(attribute, terms, manyPerKey);
            used += own.size();
            if (own.size() == 1 && own.getFirst().isEquality()) {
                prefix.part((Scalar) own.getFirst().values().getFirst());
                continue;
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

    private static List<KeyTerm> termsOf(Condition keyCondition) {
        var terms = new ArrayList<KeyTerm>();
        for (Condition condition : keyCondition.terms()) {
            KeyTerm term = KeyTerm.of(condition);
            if (term == null) {
                throw refusalOf(condition);
            }
            terms.add(term);
        }
        return terms;
    }

    private static List<KeyTerm> termsOn(KeyAttribute attribute, List<KeyTerm> terms, boolean manyPerKey) {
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
        if (own.size() > 1 && !manyPerKey) {
            throw DynamoException.invalid("KeyConditionExpressions must only contain one condition per key");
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
                operator == null
                        ? "Invalid condition in KeyConditionExpression: a term must compare a key attribute with a value"
                        : "Invalid operator used in KeyConditionExpression: " + operator);
    }

    private static DynamoException unsupported() {
        return DynamoException.invalid("Query key condition not supported");
    }
}

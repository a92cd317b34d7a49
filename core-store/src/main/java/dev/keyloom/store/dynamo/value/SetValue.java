package dev.keyloom.store.dynamo.value;

import dev.keyloom.store.dynamo.error.DynamoException;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** A string, number or binary set: never empty, and of one type. */
public record SetValue(ValueType type, Set<Scalar> members) implements Value {
    public SetValue {
        if (members.isEmpty()) {
            throw DynamoException.invalidParameter(
                    type == ValueType.BS
                            ? "Binary sets should not be empty"
                            : "An " + type.label() + "  may not be empty");
        }
        for (Scalar member : members) {
            if (member.type() != type.memberType()) {
                throw DynamoException.invalidParameter(
                        "A " + type.label() + " cannot hold a " + member.type().label());
            }
        }
        members = Collections.unmodifiableSet(new LinkedHashSet<>(members));
    }

    /** Refuses a member that is given twice, as the service does. */
    public static SetValue of(ValueType type, List<? extends Scalar> members) {
        var distinct = new LinkedHashSet<Scalar>(members);
        if (distinct.size() < members.size()) {
            throw DynamoException.invalidParameter(
                    "Input collection " + members.stream().map(Scalar::text).toList() + " contains duplicates.");
        }
        return new SetValue(type, distinct);
    }

    /** A set of the type of its first member. */
    public static SetValue of(List<? extends Scalar> members) {
        ValueType memberType =
                members.isEmpty() ? ValueType.S : members.getFirst().type();
        return of(
                memberType == ValueType.S ? ValueType.SS : memberType == ValueType.N ? ValueType.NS : ValueType.BS,
                members);
    }

    @Override
    public int size() {
        int size = 0;
        for (Scalar member : members) {
            size += member.size();
        }
        return size;
    }
}

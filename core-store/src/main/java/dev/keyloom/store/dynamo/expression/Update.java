package dev.keyloom.store.dynamo.expression;

import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.value.BooleanValue;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.NumberValue;
import dev.keyloom.store.dynamo.value.SetValue;
import dev.keyloom.store.dynamo.value.Value;
import java.util.List;
import java.util.Locale;

/** The actions of an update. They touch separate places, and every one of them reads the item as it was. */
public record Update(List<Action> actions) {
    /** One change at one place. */
    public sealed interface Action {
        Path path();
    }

    /** SET. */
    public record Assign(Path path, Operand value) implements Action {}

    /** REMOVE. */
    public record Remove(Path path) implements Action {}

    /** ADD: to a number, or members to a set. */
    public record Add(Path path, Value amount) implements Action {
        public Add {
            requireType("ADD", amount, amount instanceof NumberValue || amount instanceof SetValue);
        }
    }

    /** DELETE: members from a set. */
    public record Delete(Path path, Value members) implements Action {
        public Delete {
            requireType("DELETE", members, members instanceof SetValue);
        }
    }

    public Update {
        actions = List.copyOf(actions);
        Path.requireApart(actions.stream().map(Action::path).toList());
    }

    public Item applyTo(Item item) {
        return Updater.apply(actions, item);
    }

    /** The parts of an item that this update touches, as UPDATED_OLD and UPDATED_NEW return them. */
    public Item touchedPartsOf(Item item) {
        return actions.isEmpty()
                ? Item.EMPTY
                : new Projection(actions.stream().map(Action::path).toList()).of(item);
    }

    private static void requireType(String operator, Value value, boolean allowed) {
        if (!allowed) {
            String type = value instanceof BooleanValue
                    ? "BOOLEAN"
                    : value.type().label().toUpperCase(Locale.ROOT);
            throw DynamoException.invalid(
                    "Incorrect operand type for operator or function; operator: %s, operand type: %s"
                            .formatted(operator, type));
        }
    }
}

package dev.keyloom.model;

import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.value.BooleanValue;
import dev.keyloom.store.dynamo.value.DynamoJson;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.JsonText;
import dev.keyloom.store.dynamo.value.ListValue;
import dev.keyloom.store.dynamo.value.MapValue;
import dev.keyloom.store.dynamo.value.NullValue;
import dev.keyloom.store.dynamo.value.PlainJson;
import dev.keyloom.store.dynamo.value.Scalar;
import dev.keyloom.store.dynamo.value.SetValue;
import dev.keyloom.store.dynamo.value.Value;
import dev.keyloom.store.dynamo.value.ValueType;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A value as a person types it into a cell. Its type is known, so strings and numbers stand bare. Lists, maps and sets
 * are plain JSON, or DynamoDB JSON where plain JSON would lose a set or binary value inside them.
 */
public final class ValueText {
    private static final String EMPTY_STRING = "''";

    private ValueText() {}

    public static String of(Value value) {
        if (value instanceof Scalar scalar) {
            return scalar.text();
        }
        String plain = JsonText.of(json -> PlainJson.write(json, value));
        return parse(value.type(), plain).equals(value) ? plain : JsonText.of(json -> DynamoJson.write(json, value));
    }

    /** For a field in which no text means no value, so that the empty string is two quotes. */
    public static String inField(Value value) {
        return of(value).isEmpty() ? EMPTY_STRING : of(value);
    }

    /** The text that such a field stands for. */
    public static String fromField(String text) {
        return text.equals(EMPTY_STRING) ? "" : text;
    }

    /** The inverse of {@link #of}. */
    public static Value parse(ValueType type, String text) {
        try {
            return switch (type) {
                case S -> Value.of(text);
                case N, B -> Scalar.parse(type, text.strip());
                case NULL -> NullValue.NULL;
                case BOOL -> truth(text.strip());
                case L, M -> document(type, text);
                case SS, NS, BS -> set(type, text);
            };
        } catch (DynamoException refusal) {
            throw new EditRefusedException(refusal);
        }
    }

    /** The value that text of no known type most likely means: JSON if that reads back the same, else a string. */
    public static Value guess(String text) {
        try {
            Value value = JsonText.parse(text, PlainJson::readValue);
            if (value instanceof MapValue(var members) && (members.containsKey("M") || members.containsKey("L"))) {
                return literal(text);
            }
            boolean keepsSpelling =
                    !(value instanceof Scalar scalar) || scalar.text().equals(text);
            return keepsSpelling ? value : Value.of(text);
        } catch (DynamoException notJson) {
            return Value.of(text);
        }
    }

    /** Any value in one field: DynamoDB JSON, plain JSON, or failing both, the text itself as a string. */
    public static Value literal(String text) {
        try {
            return JsonText.parse(text, DynamoJson::readValue);
        } catch (DynamoException notTagged) {
            try {
                return JsonText.parse(text, PlainJson::readValue);
            } catch (DynamoException notJson) {
                return Value.of(text);
            }
        }
    }

    /** A whole item, in DynamoDB JSON or plain JSON. A plain item's key stands bare, which tells the two apart. */
    public static Item item(String text) {
        if (!(JsonText.parse(text, PlainJson::readValue) instanceof MapValue(var members))) {
            throw new EditRefusedException("An item is written as {\"name\": \"value\"}");
        }
        return members.values().stream().allMatch(MapValue.class::isInstance)
                ? JsonText.parse(text, DynamoJson::readItem)
                : Item.of(members);
    }

    /** What a new attribute of a type starts as. */
    public static String blank(ValueType type) {
        return switch (type) {
            case S, B -> "";
            case N -> "0";
            case BOOL -> "false";
            case NULL -> "null";
            case L -> "[]";
            case M -> "{}";
            case SS, BS -> "[\"\"]";
            case NS -> "[0]";
        };
    }

    /** The value in another scalar type, or null if its spelling would change on the way. */
    public static @Nullable Scalar converted(Value value, ValueType type) {
        if (!(value instanceof Scalar || value instanceof BooleanValue)) {
            return null;
        }
        try {
            Scalar converted = Scalar.parse(type, of(value));
            return converted.text().equals(of(value)) ? converted : null;
        } catch (DynamoException notOfThatType) {
            return null;
        }
    }

    private static Value truth(String text) {
        if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
            throw new EditRefusedException("A boolean is true or false");
        }
        return Value.of(Boolean.parseBoolean(text));
    }

    private static Value document(ValueType type, String text) {
        Value plain = JsonText.parse(text, PlainJson::readValue);
        if (plain instanceof MapValue(var members) && members.keySet().equals(Set.of(type.name()))) {
            try {
                return JsonText.parse(text, DynamoJson::readValue);
            } catch (DynamoException refusal) {
                // A plain map may well have one member called M.
                if (type == ValueType.L) {
                    throw refusal;
                }
            }
        }
        if (plain.type() != type) {
            throw new EditRefusedException("A " + type.label() + " is written as "
                    + (type == ValueType.L ? "[1, \"two\"]" : "{\"name\": \"value\"}"));
        }
        return plain;
    }

    private static Value set(ValueType type, String text) {
        if (!(JsonText.parse(text, PlainJson::readValue) instanceof ListValue(var elements))
                || !elements.stream().allMatch(Scalar.class::isInstance)) {
            throw new EditRefusedException(
                    "A " + type.label() + " is written as " + (type == ValueType.NS ? "[1, 2]" : "[\"one\", \"two\"]"));
        }
        return SetValue.of(
                type,
                elements.stream()
                        .map(element -> Scalar.parse(type.memberType(), of(element)))
                        .toList());
    }
}

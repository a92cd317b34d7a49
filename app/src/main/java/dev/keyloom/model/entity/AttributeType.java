package dev.keyloom.model.entity;

import com.github.f4b6a3.ksuid.Ksuid;
import com.github.f4b6a3.ulid.Ulid;
import dev.keyloom.model.template.Moments;
import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.value.BinaryValue;
import dev.keyloom.store.dynamo.value.BooleanValue;
import dev.keyloom.store.dynamo.value.ListValue;
import dev.keyloom.store.dynamo.value.MapValue;
import dev.keyloom.store.dynamo.value.NullValue;
import dev.keyloom.store.dynamo.value.NumberValue;
import dev.keyloom.store.dynamo.value.Scalar;
import dev.keyloom.store.dynamo.value.SetValue;
import dev.keyloom.store.dynamo.value.StringValue;
import dev.keyloom.store.dynamo.value.Value;
import dev.keyloom.store.dynamo.value.ValueType;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The types that an attribute can be declared with. Several are strings to the database. */
public enum AttributeType {
    STRING("string", ValueType.S),
    NUMBER("number", ValueType.N),
    BOOLEAN("boolean", ValueType.BOOL),
    BINARY("binary", ValueType.B),
    TIMESTAMP("timestamp", ValueType.S),
    DATE("date", ValueType.S),
    ULID("ULID", ValueType.S),
    KSUID("KSUID", ValueType.S),
    UUID("UUID", ValueType.S),
    SHARD("shard", ValueType.N),
    LIST("list", ValueType.L),
    MAP("map", ValueType.M),
    STRING_SET("string set", ValueType.SS),
    NUMBER_SET("number set", ValueType.NS),
    BINARY_SET("binary set", ValueType.BS);

    private static final Pattern UUID_TEXT = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    private static final int DATE_LENGTH = "2027-01-31".length();

    private final String label;
    private final ValueType stored;

    AttributeType(String label, ValueType stored) {
        this.label = label;
        this.stored = stored;
    }

    /** The plainest type that holds a value. */
    public static AttributeType of(Value value) {
        return storedAs(value.type());
    }

    public static AttributeType storedAs(ValueType stored) {
        return Stream.of(values())
                .filter(type -> type.stored == stored)
                .findFirst()
                .orElse(STRING);
    }

    public String label() {
        return label;
    }

    /** Its name in a model file. */
    public String id() {
        return label.toLowerCase(Locale.ROOT);
    }

    /** The type that the database sees. */
    public ValueType stored() {
        return stored;
    }

    /** Whether a new item is given a fresh value of it. */
    public boolean isId() {
        return this == ULID || this == KSUID || this == UUID;
    }

    public boolean sortsByTime() {
        return this == ULID || this == KSUID || this == TIMESTAMP || this == DATE;
    }

    /** Whether all its values are equally long, so that what follows one in a key cannot change their order. */
    public boolean hasFixedWidth() {
        return isId() || sortsByTime();
    }

    public boolean admits(Value value) {
        if (value.type() != stored) {
            return false;
        }
        String text = value instanceof StringValue(var string) ? string : "";
        return switch (this) {
            case TIMESTAMP -> text.length() > DATE_LENGTH && Moments.parse(text).isPresent();
            case DATE -> text.length() == DATE_LENGTH && Moments.parse(text).isPresent();
            case ULID -> Ulid.isValid(text);
            case KSUID -> Ksuid.isValid(text);
            case UUID -> UUID_TEXT.matcher(text).matches();
            case STRING, NUMBER, BOOLEAN, BINARY, SHARD, LIST, MAP, STRING_SET, NUMBER_SET, BINARY_SET -> true;
        };
    }

    /** The stored form of a plain value: JSON has lists for sets, and text for bytes. One that does not fit stays as it is. */
    public Value fromPlain(Value plain) {
        try {
            if (this == BINARY && plain instanceof StringValue(var base64)) {
                return BinaryValue.parse(base64);
            }
            if (stored.isSet()
                    && plain instanceof ListValue(var elements)
                    && elements.stream().allMatch(Scalar.class::isInstance)) {
                return SetValue.of(
                        stored,
                        elements.stream()
                                .map(element -> (Scalar) (this == BINARY_SET ? BINARY.fromPlain(element) : element))
                                .toList());
            }
            return plain;
        } catch (DynamoException doesNotFit) {
            return plain;
        }
    }

    /** A value as plain JSON holds it. */
    public static Value toPlain(Value value) {
        return switch (value) {
            case BinaryValue bytes -> Value.of(bytes.text());
            case SetValue(var _, var members) ->
                new ListValue(members.stream().map(AttributeType::toPlain).toList());
            case ListValue(var elements) ->
                new ListValue(elements.stream().map(AttributeType::toPlain).toList());
            case MapValue(var members) -> {
                var plain = new LinkedHashMap<>(members);
                plain.replaceAll((_, member) -> toPlain(member));
                yield new MapValue(plain);
            }
            case StringValue _, NumberValue _, BooleanValue _, NullValue _ -> value;
        };
    }
}

package dev.keyloom.store.dynamo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.error.ErrorType;
import dev.keyloom.store.dynamo.expression.Expressions;
import dev.keyloom.store.dynamo.table.IndexSchema;
import dev.keyloom.store.dynamo.table.KeyAttribute;
import dev.keyloom.store.dynamo.table.KeySchema;
import dev.keyloom.store.dynamo.table.TableSchema;
import dev.keyloom.store.dynamo.value.BinaryValue;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.JsonText;
import dev.keyloom.store.dynamo.value.MapValue;
import dev.keyloom.store.dynamo.value.PlainJson;
import dev.keyloom.store.dynamo.value.SetValue;
import dev.keyloom.store.dynamo.value.Value;
import dev.keyloom.store.dynamo.value.ValueType;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Short ways to write what the tests of DynamoDB's rules share. */
public final class Fixtures {
    public static final String TABLE = "Things";
    public static final KeySchema KEY = KeySchema.of(KeyAttribute.string("pk"), new KeyAttribute("sk", ValueType.N));

    private Fixtures() {}

    /** An engine with one table, whose key is the string pk and the number sk. */
    public static Dynamo engineWith(IndexSchema... indexes) {
        Dynamo engine = Dynamo.inMemory(InstantSource.fixed(Instant.EPOCH));
        engine.createTable(new TableSchema(TABLE, KEY, indexes));
        return engine;
    }

    public static Item key(String pk, long sk) {
        return Item.of("pk", Value.of(pk), "sk", Value.of(sk));
    }

    /** A value from plain JSON in single quotes. */
    public static Value value(String json) {
        return JsonText.parse(json.replace('\'', '"'), PlainJson::readValue);
    }

    /** An item from plain JSON in single quotes. */
    public static Item item(String json) {
        return Item.of(((MapValue) value(json)).members());
    }

    /** The item, grown to an exact size by an attribute named body. */
    public static Item sized(Item item, int bytes) {
        return item.with("body", Value.of("x".repeat(bytes - item.size() - "body".length())));
    }

    /** Expressions whose value placeholders are named after what they hold. */
    public static Expressions expressions() {
        var values = new HashMap<String, Value>(item("""
                {':zero': 0, ':one': 1, ':two': 2, ':three': 3, ':ten': 10, ':huge': 1E50, ':a': 'a', ':b': 'b', ':ell': 'ell', ':he': 'he',
                 ':empty': '', ':true': true, ':null': null, ':list': [1, 'a'], ':reversed': ['a', 1], ':SS': 'SS', ':NULL': 'NULL'}
                """).toMap());
        values.put(":ab", SetValue.of(List.of(Value.of("a"), Value.of("b"))));
        values.put(":bc", SetValue.of(List.of(Value.of("b"), Value.of("c"))));
        values.put(":numbers", SetValue.of(List.of(Value.of(1), Value.of(2))));
        values.put(":x01", new BinaryValue(new byte[] {1}));
        values.put(":xFF", new BinaryValue(new byte[] {-1}));
        return new Expressions(Map.of("#name", "name", "#dotted", "a.b"), values);
    }

    /** Asserts a ValidationException with some words in its message. */
    public static DynamoException assertRefused(Runnable request, String words) {
        DynamoException refusal = catchThrowableOfType(DynamoException.class, request::run);
        assertThat(refusal).as("the refusal").isNotNull().hasMessageContaining(words);
        assertThat(refusal.type()).isEqualTo(ErrorType.VALIDATION);
        return refusal;
    }

    public static String underlined(String text, DynamoException refusal) {
        assertThat(refusal.span()).as("the span").isNotNull();
        return text.substring(refusal.span().start(), refusal.span().end());
    }
}

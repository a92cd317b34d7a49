package dev.keyloom.model;

import dev.keyloom.exchange.Models;
import dev.keyloom.exchange.Opened;
import dev.keyloom.store.dynamo.value.DynamoJson;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.JsonText;
import dev.keyloom.store.dynamo.value.MapValue;
import dev.keyloom.store.dynamo.value.PlainJson;
import dev.keyloom.store.dynamo.value.Value;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Short ways to write test data. JSON is written with single quotes, to spare the escapes. */
public final class Examples {
    private Examples() {}

    /** The shop as the first release wrote it, with items that belong to no entity. It has no file, so no save can change it. */
    public static Opened looseShop() {
        return Opened.unsaved(Models.open(Path.of("src/test/resources/shop-without-entities.keyloom.json"))
                .model());
    }

    public static String json(String singleQuoted) {
        return singleQuoted.replace('\'', '"');
    }

    /** An item from plain JSON. */
    public static Item item(String plain) {
        return Item.of(((MapValue) JsonText.parse(json(plain), PlainJson::readValue)).members());
    }

    /** A value from DynamoDB JSON. */
    public static Value value(String tagged) {
        return JsonText.parse(json(tagged), DynamoJson::readValue);
    }

    /** The table App, keyed by PK and SK, with items from plain JSON. */
    public static Table table(String... items) {
        return new Table("App", Key.of("PK", "SK"))
                .withItems(Stream.of(items).map(Examples::item).toList(), List.of());
    }

    public static Model modelOf(Table... tables) {
        return new Model("Test", List.of(tables));
    }
}

package dev.keyloom.run.engine;

import dev.keyloom.model.Key;
import dev.keyloom.model.Schemas;
import dev.keyloom.store.dynamo.Browser;
import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Scalar;
import dev.keyloom.store.storage.HashRange;
import dev.keyloom.store.storage.ItemCollection;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;

record TableEntries(Browser browser) implements Entries {
    @Override
    public Key key() {
        return Schemas.keyOf(browser.key());
    }

    @Override
    public long size() {
        return browser.size();
    }

    @Override
    public long collectionCount() {
        return browser.collectionCount();
    }

    @Override
    public List<Browser.Row> rows(long first, int count) {
        return browser.rows(first, count);
    }

    @Override
    public OptionalLong positionOf(Item item) {
        return browser.positionOf(item);
    }

    @Override
    public OptionalLong seek(List<String> keyTexts) {
        try {
            return browser.seek(IntStream.range(0, keyTexts.size())
                    .mapToObj(i -> Scalar.parse(browser.key().get(i).type(), keyTexts.get(i)))
                    .toList());
        } catch (DynamoException notOfTheKeysType) {
            return OptionalLong.empty();
        }
    }

    @Override
    public List<HashRange> survey(int ranges, int largest) {
        return browser.survey(ranges, largest);
    }

    @Override
    public OptionalLong positionOf(ItemCollection collection) {
        return browser.positionOf(collection);
    }

    @Override
    public void close() {
        browser.close();
    }
}

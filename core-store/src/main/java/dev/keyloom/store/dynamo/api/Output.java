package dev.keyloom.store.dynamo.api;

import dev.keyloom.store.dynamo.value.DynamoJson;
import dev.keyloom.store.dynamo.value.Item;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** Writes the members of a reply. One whose value is null is left out. */
record Output(JsonGenerator json) {
    Output text(String name, @Nullable String text) {
        if (text != null) {
            json.writeStringProperty(name, text);
        }
        return this;
    }

    Output whole(String name, long number) {
        json.writeNumberProperty(name, number);
        return this;
    }

    Output units(String name, double units) {
        json.writeNumberProperty(name, units);
        return this;
    }

    Output flag(String name, boolean on) {
        json.writeBooleanProperty(name, on);
        return this;
    }

    Output time(String name, Instant time) {
        json.writeNumberProperty(name, BigDecimal.valueOf(time.toEpochMilli(), 3));
        return this;
    }

    Output item(String name, @Nullable Item item) {
        if (item != null) {
            DynamoJson.write(json.writeName(name), item);
        }
        return this;
    }

    Output items(String name, List<Item> items) {
        return array(name, () -> items.forEach(item -> DynamoJson.write(json, item)));
    }

    Output texts(String name, List<String> texts) {
        return array(name, () -> texts.forEach(json::writeString));
    }

    Output structure(String name, Consumer<Output> members) {
        json.writeName(name);
        return structure(members);
    }

    <T> Output structures(String name, Collection<T> elements, BiConsumer<Output, T> members) {
        return array(name, () -> elements.forEach(element -> structure(out -> members.accept(out, element))));
    }

    Output array(String name, Runnable elements) {
        json.writeArrayPropertyStart(name);
        elements.run();
        json.writeEndArray();
        return this;
    }

    /** One without a name: a whole reply, or an element of an array. */
    Output structure(Consumer<Output> members) {
        json.writeStartObject();
        members.accept(this);
        json.writeEndObject();
        return this;
    }
}

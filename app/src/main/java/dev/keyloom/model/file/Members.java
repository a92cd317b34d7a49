package dev.keyloom.model.file;

import dev.keyloom.store.dynamo.value.ListValue;
import dev.keyloom.store.dynamo.value.MapValue;
import dev.keyloom.store.dynamo.value.NumberValue;
import dev.keyloom.store.dynamo.value.PlainJson;
import dev.keyloom.store.dynamo.value.Value;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import tools.jackson.core.JsonGenerator;

/** Writes the members of an object, leaving out each that has its default. */
final class Members {
    private final JsonGenerator json;

    private Members(JsonGenerator json) {
        this.json = json;
    }

    static void object(JsonGenerator json, Consumer<Members> content) {
        json.writeStartObject();
        content.accept(new Members(json));
        json.writeEndObject();
    }

    Members required(String name, String text) {
        json.writeStringProperty(name, text);
        return this;
    }

    Members text(String name, String text) {
        return text.isEmpty() ? this : required(name, text);
    }

    Members flag(String name, boolean on) {
        return truth(name, Optional.of(on).filter(holds -> holds));
    }

    Members truth(String name, Optional<Boolean> truth) {
        return value(name, truth.map(Value::of));
    }

    Members number(String name, Optional<BigDecimal> number) {
        return value(name, number.map(NumberValue::new));
    }

    Members number(String name, OptionalInt number) {
        return value(name, number.stream().<Value>mapToObj(Value::of).findFirst());
    }

    Members number(String name, int number, int usual) {
        return number(name, number == usual ? OptionalInt.empty() : OptionalInt.of(number));
    }

    Members value(String name, Optional<? extends Value> value) {
        value.ifPresent(present -> line(name, line -> PlainJson.write(line, present)));
        return this;
    }

    Members values(String name, List<? extends Value> values) {
        return values.isEmpty() ? this : value(name, Optional.of(new ListValue(List.copyOf(values))));
    }

    Members values(String name, Map<String, Value> values) {
        return values.isEmpty() ? this : value(name, Optional.of(new MapValue(values)));
    }

    Members names(String name, List<String> names) {
        return names.isEmpty() ? this : requiredNames(name, names);
    }

    Members requiredNames(String name, List<String> names) {
        return line(name, line -> line.writeArray(names.toArray(String[]::new), 0, names.size()));
    }

    /** A member whose whole value is on one line. */
    Members line(String name, Consumer<JsonGenerator> value) {
        json.writeName(name).writeRawValue(Json.oneLine(value));
        return this;
    }

    /** An object on one line, unless it has no members. */
    Members inline(String name, Consumer<Members> content) {
        String text = Json.oneLine(line -> object(line, content));
        if (!text.equals("{}")) {
            json.writeName(name).writeRawValue(text);
        }
        return this;
    }

    /** An object with a member on each line. */
    <T> Members block(String name, Collection<T> entries, BiConsumer<Members, T> member) {
        if (!entries.isEmpty()) {
            object(json.writeName(name), members -> entries.forEach(entry -> member.accept(members, entry)));
        }
        return this;
    }

    <T> Members array(String name, List<T> elements, BiConsumer<JsonGenerator, T> element) {
        return elements.isEmpty() ? this : requiredArray(name, elements, element);
    }

    <T> Members requiredArray(String name, List<T> elements, BiConsumer<JsonGenerator, T> element) {
        json.writeName(name).writeStartArray();
        elements.forEach(each -> element.accept(json, each));
        json.writeEndArray();
        return this;
    }

    /** Writes an element as an object with a member on each line. */
    static <T> BiConsumer<JsonGenerator, T> spread(BiConsumer<Members, T> content) {
        return (json, element) -> object(json, members -> content.accept(members, element));
    }

    /** Writes an element as an object on one line. */
    static <T> BiConsumer<JsonGenerator, T> compact(BiConsumer<Members, T> content) {
        return onOneLine(spread(content));
    }

    static <T> BiConsumer<JsonGenerator, T> onOneLine(BiConsumer<JsonGenerator, T> writer) {
        return (json, element) -> json.writeRawValue(Json.oneLine(line -> writer.accept(line, element)));
    }
}

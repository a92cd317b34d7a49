package dev.keyloom.store.dynamo.table;

import static java.util.Objects.requireNonNull;

import dev.keyloom.store.dynamo.value.ListValue;
import dev.keyloom.store.dynamo.value.MapValue;
import dev.keyloom.store.dynamo.value.NumberValue;
import dev.keyloom.store.dynamo.value.Value;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A table's settings as a value, for its stored definition. */
final class SettingsCodec {
    private SettingsCodec() {}

    static Value encode(TableSettings settings) {
        return new MapValue(Map.of(
                "created", Value.of(settings.created().toEpochMilli()),
                "onDemand", Value.of(settings.billing().onDemand()),
                "units",
                        new MapValue(
                                mapValues(settings.billing().units(), units -> numbers(units.read(), units.write()))),
                "features", SchemaCodec.list(List.copyOf(settings.features()), feature -> Value.of(feature.name())),
                "tags", new MapValue(mapValues(settings.tags(), Value::of)),
                "timeToLive", Value.of(settings.timeToLive()),
                "streams", SchemaCodec.list(settings.streams(), SettingsCodec::encode)));
    }

    /** A definition from store format 1 has none. */
    static TableSettings decode(@Nullable Value stored) {
        if (!(stored instanceof MapValue(var settings))) {
            return TableSettings.plain(Instant.EPOCH);
        }
        return new TableSettings(
                Instant.ofEpochMilli(number(settings.get("created"))),
                new Billing(
                        Value.of(true).equals(settings.get("onDemand")),
                        mapValues(members(settings.get("units")), SettingsCodec::decodeUnits)),
                Set.copyOf(SchemaCodec.elements(
                        settings.get("features"), name -> TableSettings.Feature.valueOf(SchemaCodec.text(name)))),
                mapValues(members(settings.get("tags")), SchemaCodec::text),
                SchemaCodec.text(settings.get("timeToLive")),
                SchemaCodec.elements(settings.get("streams"), stream -> decodeStream(members(stream))));
    }

    private static Value encode(ChangeStream stream) {
        return new MapValue(Map.of(
                "images", Value.of(stream.images().name()),
                "start", numbers(stream.created().toEpochMilli(), stream.after()),
                "end",
                        stream.end() instanceof ChangeStream.End(var time, long sequence)
                                ? numbers(time.toEpochMilli(), sequence)
                                : numbers()));
    }

    private static ChangeStream decodeStream(Map<String, Value> stream) {
        List<Long> start = SchemaCodec.elements(stream.get("start"), SettingsCodec::number);
        List<Long> end = SchemaCodec.elements(stream.get("end"), SettingsCodec::number);
        return new ChangeStream(
                Instant.ofEpochMilli(start.getFirst()),
                ChangeStream.Images.valueOf(SchemaCodec.text(stream.get("images"))),
                start.getLast(),
                end.isEmpty() ? null : new ChangeStream.End(Instant.ofEpochMilli(end.getFirst()), end.getLast()));
    }

    private static Billing.Units decodeUnits(Value stored) {
        List<Long> units = SchemaCodec.elements(stored, SettingsCodec::number);
        return new Billing.Units(units.getFirst(), units.getLast());
    }

    private static Value numbers(long... numbers) {
        return new ListValue(LongStream.of(numbers).<Value>mapToObj(Value::of).toList());
    }

    private static long number(@Nullable Value value) {
        return ((NumberValue) requireNonNull(value)).number().longValueExact();
    }

    private static Map<String, Value> members(@Nullable Value value) {
        return ((MapValue) requireNonNull(value)).members();
    }

    private static <A, B> Map<String, B> mapValues(Map<String, A> map, Function<A, B> change) {
        var changed = new LinkedHashMap<String, B>();
        map.forEach((key, value) -> changed.put(key, change.apply(value)));
        return changed;
    }
}

package dev.keyloom.store.cosmos.sql;

import static java.util.Objects.requireNonNull;

import dev.keyloom.store.cosmos.container.Document;
import dev.keyloom.store.cosmos.value.JsonArray;
import dev.keyloom.store.cosmos.value.JsonBoolean;
import dev.keyloom.store.cosmos.value.JsonObject;
import dev.keyloom.store.cosmos.value.JsonValue;
import dev.keyloom.store.cosmos.value.OrderedBytes;
import dev.keyloom.store.cosmos.value.PropertyPath;
import dev.keyloom.store.storage.KeyRange;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Works out a {@link Seek} from a filter, given the parameters. */
record SeekReader(Names names, Row row) {
    private static final Seek OPAQUE = new Seek.Opaque();
    private static final Map<String, String> MIRRORED =
            Map.of("=", "=", "!=", "!=", "<", ">", "<=", ">=", ">", "<", ">=", "<=");

    /** The service scans the index for these. None is true of a missing property. */
    private static final Pattern SCANS_INDEX =
            Pattern.compile("!=|LIKE|IS_\\w+|CONTAINS\\w*|ARRAY_CONTAINS_\\w+|ENDSWITH|REGEXMATCH");

    /** For a select that gives a result only if its filter holds somewhere. */
    Seek of(Select select) {
        Stream<Seek> joined = select.sources().stream()
                .flatMap(source ->
                        source instanceof Source.Nested(var _, var inner) ? Stream.of(ofInner(inner)) : Stream.empty());
        return allOf(Stream.concat(Stream.of(of(select.filter())), joined).toList());
    }

    private Seek ofInner(Select select) {
        return select.isGrouped() ? OPAQUE : of(select);
    }

    private Seek of(Expression test) {
        return switch (test) {
            case Expression.Literal _ -> new Seek.All(List.of());
            case Expression.Junction(var decisive, var parts) ->
                decisive.isTrue()
                        ? new Seek.Any(parts.stream().map(this::of).toList())
                        : allOf(parts.stream().map(this::of).toList());
            case Expression.Subquery(var use, var select, var _)
            when use == Expression.Subquery.Use.EXISTS -> ofInner(select);
            case Expression.Call(var function, var parts, var _) -> of(function.name(), parts);
            default ->
                pathOf(test).map(path -> among(path, List.of(JsonBoolean.TRUE))).orElse(OPAQUE);
        };
    }

    private Seek of(String function, List<Expression> parts) {
        if (function.equals("NOT")) {
            return new Seek.Not(of(parts.getFirst()));
        }
        if (parts.size() == 2
                && isConstant(parts.getFirst())
                && pathOf(parts.getLast()).orElse(null) instanceof PropertyPath path) {
            JsonValue given = parts.getFirst().in(row);
            return function.equals("ARRAY_CONTAINS") && given instanceof JsonArray(var elements)
                    ? among(path, elements)
                    : MIRRORED.get(function) instanceof String mirrored ? of(mirrored, path, List.of(given)) : OPAQUE;
        }
        return parts.stream()
                .findFirst()
                .flatMap(this::pathOf)
                .filter(_ -> parts.stream().skip(1).allMatch(SeekReader::isConstant))
                .map(path -> of(
                        function,
                        path,
                        parts.stream().skip(1).map(part -> part.in(row)).toList()))
                .orElse(OPAQUE);
    }

    private static Seek of(String function, PropertyPath path, List<JsonValue> given) {
        boolean isExact =
                given.size() == 1 || (given.size() == 2 && !given.getLast().isTrue());
        return switch (function) {
            case "=", "IN" -> among(path, given);
            case "<", "<=" -> within(path, upTo(given.getFirst(), function.equals("<=")));
            case ">", ">=" -> within(path, from(given.getFirst(), function.equals(">=")));
            case "BETWEEN" -> within(path, from(given.getFirst(), true).intersect(upTo(given.getLast(), true)));
            case "STRINGEQUALS" -> isExact ? among(path, given.subList(0, 1)) : within(path, KeyRange.ALL);
            case "STARTSWITH" ->
                within(
                        path,
                        isExact
                                ? KeyRange.startingWith(new OrderedBytes()
                                        .start(given.getFirst())
                                        .toArray())
                                : KeyRange.ALL);
            case "ARRAY_CONTAINS" -> holding(path.then(PropertyPath.EACH), given.getFirst());
            default -> SCANS_INDEX.matcher(function).matches() ? within(path, KeyRange.ALL) : OPAQUE;
        };
    }

    private static Seek holding(PropertyPath path, JsonValue value) {
        return value instanceof JsonObject(var members) && !members.isEmpty()
                ? new Seek.All(members.entrySet().stream()
                        .map(member -> holding(path.then(member.getKey()), member.getValue()))
                        .toList())
                : among(path, List.of(value));
    }

    private static Seek among(PropertyPath path, List<JsonValue> values) {
        List<JsonValue> defined =
                values.stream().filter(JsonValue::isDefined).distinct().toList();
        return new Seek.Values(
                path,
                defined.stream().map(SeekReader::just).toList(),
                Optional.of(defined.stream().filter(JsonValue::isPrimitive).toList()));
    }

    private static Seek within(PropertyPath path, KeyRange range) {
        return new Seek.Values(path, List.of(range), Optional.empty());
    }

    private static KeyRange just(JsonValue value) {
        return KeyRange.startingWith(OrderedBytes.of(List.of(value)));
    }

    private static KeyRange from(JsonValue value, boolean inclusive) {
        return ofType(value)
                .intersect(new KeyRange(
                        inclusive
                                ? just(value).from()
                                : requireNonNull(just(value).to()),
                        null));
    }

    private static KeyRange upTo(JsonValue value, boolean inclusive) {
        return ofType(value)
                .before(
                        inclusive
                                ? requireNonNull(just(value).to())
                                : just(value).from());
    }

    /** Only values of one type have an order. The two booleans have a tag each. */
    private static KeyRange ofType(JsonValue value) {
        boolean isBoolean = value instanceof JsonBoolean;
        return new KeyRange(new byte[] {OrderedBytes.tagOf(isBoolean ? JsonBoolean.FALSE : value)}, new byte[] {
            (byte) (OrderedBytes.tagOf(isBoolean ? JsonBoolean.TRUE : value) + 1)
        });
    }

    /** Two bounds on one value become one range. */
    private static Seek allOf(List<Seek> parts) {
        var bounded = new LinkedHashMap<PropertyPath, KeyRange>();
        var others = new ArrayList<Seek>();
        for (Seek part : parts.stream()
                .flatMap(each -> each instanceof Seek.All(var inner) ? inner.stream() : Stream.of(each))
                .toList()) {
            if (part instanceof Seek.Values(var path, var ranges, var exactly)
                    && path.isSingle()
                    && exactly.isEmpty()) {
                bounded.merge(path, ranges.getFirst(), KeyRange::intersect);
            } else {
                others.add(part);
            }
        }
        bounded.forEach((path, range) -> others.add(within(path, range)));
        return new Seek.All(others);
    }

    /** Neither the document itself nor a system property but its time is in the index. */
    private Optional<PropertyPath> pathOf(Expression expression) {
        return names.pathOf(expression)
                .filter(path -> !path.steps().isEmpty()
                        && (path.steps().getFirst().equals("_ts")
                                || !Document.SYSTEM_PROPERTIES.contains(
                                        path.steps().getFirst())));
    }

    private static boolean isConstant(Expression expression) {
        return switch (expression) {
            case Expression.Slot slot -> slot.role() == Expression.Slot.Role.PARAMETER;
            case Expression.Subquery _ -> false;
            case Expression.Call call when call.function().name().equals("RAND") -> false;
            default -> expression.parts().stream().allMatch(SeekReader::isConstant);
        };
    }
}

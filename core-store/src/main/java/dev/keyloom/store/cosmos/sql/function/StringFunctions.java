package dev.keyloom.store.cosmos.sql.function;

import static dev.keyloom.store.cosmos.sql.function.Kind.ANY;
import static dev.keyloom.store.cosmos.sql.function.Kind.ARRAY;
import static dev.keyloom.store.cosmos.sql.function.Kind.BOOLEAN;
import static dev.keyloom.store.cosmos.sql.function.Kind.NUMBER;
import static dev.keyloom.store.cosmos.sql.function.Kind.STRING;
import static dev.keyloom.store.cosmos.sql.function.Signature.takes;

import dev.keyloom.store.cosmos.error.CosmosException;
import dev.keyloom.store.cosmos.value.JsonArray;
import dev.keyloom.store.cosmos.value.JsonBoolean;
import dev.keyloom.store.cosmos.value.JsonString;
import dev.keyloom.store.cosmos.value.JsonValue;
import dev.keyloom.store.cosmos.value.Undefined;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.BiPredicate;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Positions and lengths count code points, from 0. */
final class StringFunctions {
    private static final int MOST_REPLICATED = 10_000;

    /** No response could hold more. */
    private static final int MOST_CHARACTERS = 4 << 20;

    private StringFunctions() {}

    static void defineIn(Functions all) {
        all.define("CONCAT", takes(STRING, STRING).andMore(), call -> join(call.values(), ""));
        all.define("STRINGJOIN", takes(ARRAY, STRING), call -> join(call.elements(0), call.text(1)));
        all.define(
                "STRINGSPLIT",
                takes(STRING, STRING),
                call -> JsonArray.of((call.text(1).isEmpty()
                                ? Stream.of(call.text(0))
                                : Stream.of(call.text(0).split(Pattern.quote(call.text(1)), -1)))
                        .map(JsonValue::of)));
        all.define("LENGTH", takes(STRING), call -> JsonValue.of(lengthOf(call.text(0))));
        all.define("LOWER", takes(STRING), call -> JsonValue.of(call.text(0).toLowerCase(Locale.ROOT)));
        all.define("UPPER", takes(STRING), call -> JsonValue.of(call.text(0).toUpperCase(Locale.ROOT)));
        all.define(
                "REVERSE",
                takes(STRING),
                call -> JsonValue.of(new StringBuilder(call.text(0)).reverse().toString()));
        all.define("REPLACE", takes(STRING, STRING, STRING), StringFunctions::replace);
        all.define(
                "REPLICATE",
                takes(STRING, NUMBER),
                call -> call.number(1) >= 0 && call.text(0).length() * call.number(1) <= MOST_REPLICATED
                        ? JsonValue.of(call.text(0).repeat(call.within(1, MOST_REPLICATED)))
                        : Undefined.UNDEFINED);
        all.define(
                "REGEXMATCH",
                takes(STRING, STRING).andMaybe(STRING),
                call -> TextPatterns.regexMatch(call.text(0), call.text(1), call.text(2, "")));
        defineParts(all);
        defineTests(all);
    }

    private static void defineParts(Functions all) {
        all.define("LEFT", takes(STRING, NUMBER), call -> part(call.text(0), 0, call.integer(1)));
        all.define(
                "RIGHT",
                takes(STRING, NUMBER),
                call -> part(
                        call.text(0), lengthOf(call.text(0)) - call.within(1, Integer.MAX_VALUE), call.integer(1)));
        all.define(
                "SUBSTRING",
                takes(STRING, NUMBER, NUMBER),
                call -> part(call.text(0), call.integer(1), call.integer(2)));
        all.define(
                "INDEX_OF",
                takes(STRING, STRING).andMaybe(NUMBER),
                call -> position(call.text(0), call.text(0).indexOf(call.text(1), offsetOf(call.text(0), (long)
                        call.number(2, 0)))));
        // The whole match must lie at or before the position.
        all.define(
                "LASTINDEXOF",
                takes(STRING, STRING).andMaybe(NUMBER),
                call -> position(
                        call.text(0),
                        call.text(0)
                                .substring(0, offsetOf(call.text(0), (long) (call.number(2, Integer.MAX_VALUE) + 1)))
                                .lastIndexOf(call.text(1))));
        trim(all, "TRIM", true, true);
        trim(all, "LTRIM", true, false);
        trim(all, "RTRIM", false, true);
    }

    private static void defineTests(Functions all) {
        test(all, "CONTAINS", String::contains);
        test(all, "STARTSWITH", String::startsWith);
        test(all, "ENDSWITH", String::endsWith);
        test(all, "STRINGEQUALS", String::equals);
        containsEach(all, "CONTAINS_ALL_CI", JsonBoolean.FALSE, true);
        containsEach(all, "CONTAINS_ALL_CS", JsonBoolean.FALSE, false);
        containsEach(all, "CONTAINS_ANY_CI", JsonBoolean.TRUE, true);
        containsEach(all, "CONTAINS_ANY_CS", JsonBoolean.TRUE, false);
    }

    private static void test(Functions all, String name, BiPredicate<String, String> test) {
        all.define(
                name,
                takes(STRING, STRING).andMaybe(BOOLEAN),
                call -> JsonValue.of(test.test(
                        cased(call.text(0), call.get(2).isTrue()),
                        cased(call.text(1), call.get(2).isTrue()))));
    }

    private static void containsEach(Functions all, String name, JsonBoolean decisive, boolean ignoresCase) {
        all.define(
                name,
                takes(STRING, ANY).andMore(),
                call -> Logic.fold(
                        decisive,
                        call.values().subList(1, call.size()),
                        each -> each instanceof JsonString(var part)
                                ? JsonValue.of(cased(call.text(0), ignoresCase).contains(cased(part, ignoresCase)))
                                : Undefined.UNDEFINED));
    }

    /** The second argument is a set of characters. */
    private static void trim(Functions all, String name, boolean atStart, boolean atEnd) {
        all.define(name, takes(STRING).andMaybe(STRING), call -> {
            IntPredicate unwanted = call.size() == 1
                    ? Character::isWhitespace
                    : point -> call.text(1).indexOf(point) >= 0;
            int[] points = call.text(0)
                    .codePoints()
                    .dropWhile(unwanted.and(_ -> atStart))
                    .toArray();
            int length = points.length;
            while (atEnd && length > 0 && unwanted.test(points[length - 1])) {
                length--;
            }
            return JsonValue.of(new String(points, 0, length));
        });
    }

    private static JsonValue replace(Arguments call) {
        String text = call.text(0);
        String old = call.text(1);
        if (old.isEmpty()) {
            return call.get(0);
        }
        long occurrences = ((long) text.length() - text.replace(old, "").length()) / old.length();
        requireRoom(text.length() + occurrences * (call.text(2).length() - old.length()));
        return JsonValue.of(text.replace(old, call.text(2)));
    }

    private static JsonValue join(List<JsonValue> values, String separator) {
        var joined = new StringJoiner(separator);
        for (JsonValue value : values) {
            if (!(value instanceof JsonString(var text))) {
                return Undefined.UNDEFINED;
            }
            requireRoom(joined.add(text).length());
        }
        return JsonValue.of(joined.toString());
    }

    private static void requireRoom(long characters) {
        if (characters > MOST_CHARACTERS) {
            throw CosmosException.invalid("A string would be longer than a response can be, which is 4 MB");
        }
    }

    private static JsonValue part(String text, long start, long length) {
        String rest = text.substring(offsetOf(text, start));
        return JsonValue.of(rest.substring(0, offsetOf(rest, length)));
    }

    private static int offsetOf(String text, long position) {
        return text.offsetByCodePoints(0, Math.clamp(position, 0, lengthOf(text)));
    }

    private static JsonValue position(String text, int offset) {
        return JsonValue.of(offset < 0 ? -1 : text.codePointCount(0, offset));
    }

    private static int lengthOf(String text) {
        return text.codePointCount(0, text.length());
    }

    private static String cased(String text, boolean ignoresCase) {
        return ignoresCase ? text.toLowerCase(Locale.ROOT) : text;
    }
}

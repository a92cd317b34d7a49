package dev.keyloom.model.template;

import dev.keyloom.model.fault.DesignException;
import dev.keyloom.store.dynamo.value.BooleanValue;
import dev.keyloom.store.dynamo.value.Scalar;
import dev.keyloom.store.dynamo.value.Value;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How a value is spelled inside a key. */
public sealed interface Format {

    int MAX_WIDTH = 38;

    record Plain() implements Format {}

    /** Zeros before the digits, so that numbers sort as text. */
    record Padded(int width) implements Format {}

    record Cased(boolean upper) implements Format {}

    /** Parts of a date or a time in UTC, such as "yyyy-MM". */
    record DateParts(String pattern) implements Format {
        private static final Pattern PART = Pattern.compile("yyyy|MM|dd|HH|mm|ss|SSS");
        private static final List<String> PARTS = List.of("yyyy", "MM", "dd", "HH", "mm", "ss", "SSS");

        /** How many parts it has from the year down, or 0 if they come in any other order and so do not sort. */
        public int sortedParts() {
            List<String> parts =
                    PART.matcher(pattern).results().map(MatchResult::group).toList();
            return parts.equals(PARTS.stream().limit(parts.size()).toList()) ? parts.size() : 0;
        }

        /** Whether it drops nothing of a date, or of a time to the millisecond. */
        public boolean isWhole(boolean ofDate) {
            return PARTS.stream().limit(ofDate ? 3 : PARTS.size()).allMatch(pattern::contains);
        }

        private @Nullable String of(String moment) {
            List<String> values = Moments.partsOf(moment);
            return PART.matcher(pattern).results().allMatch(part -> PARTS.indexOf(part.group()) < values.size())
                    ? PART.matcher(pattern).replaceAll(part -> values.get(PARTS.indexOf(part.group())))
                    : null;
        }
    }

    static Format plain() {
        return new Plain();
    }

    /** Reads what follows the colon in a placeholder. */
    static Format parse(String text) {
        if (text.matches("0\\d{1,2}") && Integer.parseInt(text) > 0 && Integer.parseInt(text) <= MAX_WIDTH) {
            return new Padded(Integer.parseInt(text));
        }
        if (text.equals("lower") || text.equals("upper")) {
            return new Cased(text.equals("upper"));
        }
        if (DateParts.PART.matcher(text).find()
                && DateParts.PART.matcher(text).replaceAll("").matches("[TZ\\P{Alnum}]*")) {
            if (text.contains("mm")
                    ? !text.contains("HH") && text.matches(".*(yyyy|dd).*")
                    : text.matches(".*HH\\P{Alnum}?MM.*")) {
                throw new DesignException("\"" + text + "\" mixes up MM, the month, and mm, the minute");
            }
            return new DateParts(text);
        }
        throw new DesignException("\"" + text
                + "\" is no format. Write a width such as 05, lower, upper, or date parts such as yyyy-MM-dd");
    }

    /** What it is written as after the attribute's name. */
    default String suffix() {
        return switch (this) {
            case Plain _ -> "";
            case Padded(int width) -> ":0" + width;
            case Cased(boolean upper) -> upper ? ":upper" : ":lower";
            case DateParts(var pattern) -> ":" + pattern;
        };
    }

    /** The spelling of a value, or null if it has none: it is absent, empty, a collection, or no date. */
    default @Nullable String render(@Nullable Value value) {
        String text = value instanceof Scalar scalar
                ? scalar.text()
                : value instanceof BooleanValue(var truth) ? Boolean.toString(truth) : "";
        if (text.isEmpty()) {
            return null;
        }
        return switch (this) {
            case Plain _ -> text;
            case Padded(int width) -> padded(text, width);
            case Cased(boolean upper) -> upper ? text.toUpperCase(Locale.ROOT) : text.toLowerCase(Locale.ROOT);
            case DateParts parts -> parts.of(text);
        };
    }

    /** Whether the spelling still holds the whole value. */
    default boolean isReversible() {
        return this instanceof Plain || this instanceof Padded;
    }

    /** Whether some value could be spelled so, as far as the format alone can tell. */
    default boolean admits(String spelling) {
        return switch (this) {
            case Plain _ -> true;
            case Padded(int width) -> spelling.length() >= width;
            case Cased _ -> spelling.equals(render(Value.of(spelling)));
            case DateParts(var pattern) ->
                spelling.replaceAll("\\d", "0")
                        .equals(DateParts.PART
                                .matcher(pattern)
                                .replaceAll(part -> "0".repeat(part.group().length())));
        };
    }

    /** The texts that a reversible format may have spelled so. Text that is padded may have had zeros of its own. */
    default Stream<String> originalsOf(String spelling) {
        int start = spelling.startsWith("-") ? 1 : 0;
        int most = this instanceof Padded(int width) ? width : 0;
        return IntStream.rangeClosed(0, most)
                .takeWhile(zeros -> spelling.startsWith("0".repeat(zeros), start))
                .mapToObj(zeros -> spelling.substring(0, start) + spelling.substring(start + zeros));
    }

    private static String padded(String text, int width) {
        int start = text.startsWith("-") ? 1 : 0;
        int digits = (text.contains(".") ? text.indexOf('.') : text.length()) - start;
        return text.substring(0, start) + "0".repeat(Math.max(0, width - digits)) + text.substring(start);
    }
}

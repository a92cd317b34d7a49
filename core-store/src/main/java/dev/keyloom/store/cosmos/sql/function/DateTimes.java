package dev.keyloom.store.cosmos.sql.function;

import static java.util.Objects.requireNonNullElse;

import dev.keyloom.store.cosmos.value.JsonString;
import dev.keyloom.store.cosmos.value.JsonValue;
import dev.keyloom.store.cosmos.value.Undefined;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Times as the query language writes them: in UTC, to the tick of 100 nanoseconds. */
final class DateTimes {
    static final LocalDateTime EPOCH = LocalDateTime.of(1970, 1, 1, 0, 0);
    static final Duration TICK = Duration.ofNanos(100);

    private static final Pattern SPELLING = Pattern.compile(
            "(\\d{4}-\\d\\d-\\d\\d)(?:[T ](\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d{1,9})?)?))?(Z|[+-]\\d\\d:\\d\\d)?");
    private static final Pattern SPECIFIER =
            Pattern.compile("\\\\(.)|'([^']*)'|y+|M{1,4}|d{1,4}|HH?|hh?|mm?|ss?|f{1,7}|F{1,7}|tt?", Pattern.DOTALL);
    private static final DateTimeFormatter PRINTED =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSSS'Z'", Locale.ROOT);
    private static final int LAST_YEAR = 9999;

    private DateTimes() {}

    static Optional<LocalDateTime> parse(JsonValue value) {
        Matcher parts = SPELLING.matcher(value instanceof JsonString(var text) ? text : "");
        try {
            return parts.matches()
                    ? Optional.of(OffsetDateTime.of(
                                    LocalDate.parse(parts.group(1)),
                                    LocalTime.parse(requireNonNullElse(parts.group(2), "00:00")),
                                    ZoneOffset.of(requireNonNullElse(parts.group(3), "Z")))
                            .withOffsetSameInstant(ZoneOffset.UTC)
                            .toLocalDateTime())
                    : Optional.empty();
        } catch (DateTimeException noSuchDay) {
            return Optional.empty();
        }
    }

    static JsonValue print(LocalDateTime time) {
        return time.getYear() < 1 || time.getYear() > LAST_YEAR
                ? Undefined.UNDEFINED
                : JsonValue.of(PRINTED.format(time));
    }

    /** The format's letters are those of .NET. */
    static String format(LocalDateTime time, String format) {
        return SPECIFIER
                .matcher(format)
                .replaceAll(found -> Matcher.quoteReplacement(
                        found.group(1) != null
                                ? found.group(1)
                                : found.group(2) != null ? found.group(2) : spell(time, found.group())));
    }

    private static String spell(LocalDateTime time, String letters) {
        String pattern = switch (letters.charAt(0)) {
            case 'y' -> letters.length() <= 2 ? "uu" : "uuuu";
            case 'd' -> letters.length() <= 2 ? letters : "E".repeat(letters.length());
            case 'f', 'F' -> "S".repeat(letters.length());
            case 't' -> "a";
            default -> letters;
        };
        String text = DateTimeFormatter.ofPattern(pattern, Locale.US).format(time);
        return letters.startsWith("F")
                ? text.replaceFirst("0+$", "")
                : letters.equals("t") ? text.substring(0, 1) : text;
    }
}

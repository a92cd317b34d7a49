package dev.keyloom.model.template;

import static java.util.Objects.requireNonNullElse;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Dates and times as ISO 8601 text, of any precision from a year down. Without an offset, a time is in UTC. */
public final class Moments {
    private static final Pattern ISO = Pattern.compile(
            "(\\d{4})(?:-(\\d\\d)(?:-(\\d\\d)(?:[T ](\\d\\d)(?::(\\d\\d)(?::(\\d\\d)(\\.\\d{1,9})?)?)?(Z|[+-]\\d\\d:?\\d\\d)?)?)?)?");
    private static final DateTimeFormatter EVERY_PART =
            DateTimeFormatter.ofPattern("uuuu MM dd HH mm ss SSS").withZone(ZoneOffset.UTC);
    private static final int DOWN_TO_SECONDS = 6;

    private Moments() {}

    /** When it begins, if the text is a date or a time. */
    public static Optional<Instant> parse(String text) {
        Matcher parts = ISO.matcher(text);
        if (!parts.matches()) {
            return Optional.empty();
        }
        String nanos = (or(parts, 7, ".") + "000000000").substring(1, 10);
        try {
            return Optional.of(LocalDateTime.of(
                            number(parts, 1, 0),
                            number(parts, 2, 1),
                            number(parts, 3, 1),
                            number(parts, 4, 0),
                            number(parts, 5, 0),
                            number(parts, 6, 0),
                            Integer.parseInt(nanos))
                    .toInstant(ZoneOffset.of(or(parts, 8, "Z"))));
        } catch (DateTimeException noSuchDay) {
            return Optional.empty();
        }
    }

    /** The year, month, day and so on in UTC, as far as the text gives them. */
    static List<String> partsOf(String text) {
        Matcher parts = ISO.matcher(text);
        long given = parts.matches()
                ? IntStream.rangeClosed(1, DOWN_TO_SECONDS)
                        .filter(part -> parts.group(part) != null)
                        .count()
                : 0;
        return parse(text).stream()
                .flatMap(moment -> Stream.of(EVERY_PART.format(moment).split(" ")))
                .limit(given == DOWN_TO_SECONDS ? given + 1 : given)
                .toList();
    }

    private static int number(Matcher parts, int group, int otherwise) {
        return parts.group(group) instanceof String digits ? Integer.parseInt(digits) : otherwise;
    }

    private static String or(Matcher parts, int group, String otherwise) {
        return requireNonNullElse(parts.group(group), otherwise);
    }
}

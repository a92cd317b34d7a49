package dev.keyloom.store.cosmos.sql.function;

import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A unit of time, by any of the names that the query language has for it. */
enum DatePart {
    YEAR("year|yyyy|yy", ChronoUnit.YEARS, ChronoField.YEAR),
    MONTH("month|mm|m", ChronoUnit.MONTHS, ChronoField.MONTH_OF_YEAR),
    DAY("day|dd|d", ChronoUnit.DAYS, ChronoField.DAY_OF_MONTH),
    HOUR("hour|hh", ChronoUnit.HOURS, ChronoField.HOUR_OF_DAY),
    MINUTE("minute|mi|n", ChronoUnit.MINUTES, ChronoField.MINUTE_OF_HOUR),
    SECOND("second|ss|s", ChronoUnit.SECONDS, ChronoField.SECOND_OF_MINUTE),
    MILLISECOND("millisecond|ms", ChronoUnit.MILLIS, ChronoField.MILLI_OF_SECOND),
    MICROSECOND("microsecond|mcs", ChronoUnit.MICROS, ChronoField.MICRO_OF_SECOND),
    NANOSECOND("nanosecond|ns", ChronoUnit.NANOS, ChronoField.NANO_OF_SECOND);

    private final Pattern names;
    private final ChronoUnit unit;
    private final ChronoField field;

    DatePart(String names, ChronoUnit unit, ChronoField field) {
        this.names = Pattern.compile(names, Pattern.CASE_INSENSITIVE);
        this.unit = unit;
        this.field = field;
    }

    static DatePart named(String name) {
        return Stream.of(values())
                .filter(part -> part.names.matcher(name).matches())
                .findFirst()
                .orElseThrow(() -> new DateTimeException(name));
    }

    int of(LocalDateTime time) {
        return time.get(field);
    }

    LocalDateTime add(long amount, LocalDateTime time) {
        return time.plus(amount, unit);
    }

    /** How many of its boundaries lie between two times. */
    long between(LocalDateTime start, LocalDateTime end) {
        return unit.between(startOf(start), startOf(end));
    }

    /** The start of the stretch that a time is in, where stretches of so many units are counted from an origin. */
    LocalDateTime bin(LocalDateTime time, long size, LocalDateTime origin) {
        if (size < 1) {
            throw new DateTimeException("No size");
        }
        LocalDateTime start = add(Math.floorDiv(unit.between(origin, time), size) * size, origin);
        return start.isAfter(time) ? add(-size, start) : start;
    }

    private LocalDateTime startOf(LocalDateTime time) {
        return this == YEAR
                ? DAY.startOf(time.withDayOfYear(1))
                : this == MONTH ? DAY.startOf(time.withDayOfMonth(1)) : time.truncatedTo(unit);
    }
}

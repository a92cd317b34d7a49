package dev.keyloom.store.cosmos.container;

import dev.keyloom.store.cosmos.value.PropertyPath;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A part of an ORDER BY, or of a composite index. */
public record SortKey(PropertyPath path, boolean descending) {
    private static final Pattern DIRECTION = Pattern.compile("(?i)\\s+(asc|desc)(ending)?$");

    /** Reads "/price" or "/price desc". */
    public static SortKey parse(String text) {
        Matcher direction = DIRECTION.matcher(text.strip());
        boolean descending = direction.find() && direction.group(1).equalsIgnoreCase("desc");
        return new SortKey(PropertyPath.parse(direction.replaceFirst("")), descending);
    }

    public String text() {
        return path.text() + (descending ? " desc" : "");
    }

    SortKey reversed() {
        return new SortKey(path, !descending);
    }
}

package dev.keyloom.exchange.data;

import dev.keyloom.model.EditRefusedException;
import dev.keyloom.model.entity.AttributeType;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One column of a file, or one member of its objects, and what it becomes.
 *
 * @param attribute empty if it is left out
 * @param type empty for JSON, whose values have their own
 */
public record Column(String heading, String attribute, Optional<AttributeType> type, String example) {
    /** "name" or "name: type". */
    public String text() {
        return attribute
                + type.filter(_ -> !attribute.isEmpty())
                        .map(known -> ": " + known.id())
                        .orElse("");
    }

    /** The inverse of {@link #text}. Without a type, it keeps the one that it has. */
    Column as(String text) {
        String[] parts = text.split(":(?=[^:]*$)", 2);
        return new Column(
                heading,
                parts[0].strip(),
                parts.length == 1
                        ? type
                        : Optional.of(Stream.of(AttributeType.values())
                                .filter(known -> known.id().equalsIgnoreCase(parts[1].strip()))
                                .findFirst()
                                .orElseThrow(() -> new EditRefusedException(
                                        parts[1].strip() + " is no type, such as string or number"))),
                example);
    }
}

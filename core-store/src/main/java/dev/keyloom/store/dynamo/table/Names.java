package dev.keyloom.store.dynamo.table;

import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.value.Value;
import java.util.regex.Pattern;

/** The rules for the names of tables, indexes, and the attributes that define them. */
public final class Names {
    public static final int MIN_LENGTH = 3;
    public static final int MAX_LENGTH = 255;
    public static final String CHARACTERS = "a-zA-Z0-9_.-";

    private static final Pattern SYNTAX = Pattern.compile("[" + CHARACTERS + "]+");

    private static final int LONGEST_QUOTE = 2048;

    private Names() {}

    /** Refuses a name that no key or projection may have. Measuring it also refuses half of a character. */
    static void requireKeyAttribute(String name) {
        if (name.isEmpty() || Value.of(name).size() > MAX_LENGTH) {
            throw DynamoException.invalid(
                    "The name of a key or projected attribute must have 1 to " + MAX_LENGTH + " bytes");
        }
    }

    /** Refuses a name that breaks the rule, calling it by the request member that holds it. */
    public static void require(String name, String member) {
        if (name.length() < MIN_LENGTH) {
            throw DynamoException.constraint(name, member, "have length greater than or equal to " + MIN_LENGTH);
        }
        if (name.length() > MAX_LENGTH) {
            throw DynamoException.constraint(
                    name.substring(0, Math.min(name.length(), LONGEST_QUOTE)),
                    member,
                    "have length less than or equal to " + MAX_LENGTH);
        }
        if (!SYNTAX.matcher(name).matches()) {
            throw DynamoException.constraint(name, member, "satisfy regular expression pattern: " + SYNTAX);
        }
    }
}

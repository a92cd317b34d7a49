package dev.keyloom.store.dynamo.api;

import dev.keyloom.store.dynamo.Catalog;
import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.error.ErrorType;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The names by which the service knows tables and streams. Any region and account are taken for the engine's own. */
final class Arns {
    static final String REGION = "us-east-1";
    static final String ACCOUNT = "123456789012";

    private static final Pattern SYNTAX =
            Pattern.compile("arn:[\\w-]+:dynamodb:[\\w-]*:(\\d+):table/([^/]+)(?:/(index|stream)/([^/]+))?");
    private static final DateTimeFormatter LABEL =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSS").withZone(ZoneOffset.UTC);

    /** A stream, by what its ARN says. */
    record StreamName(String table, Instant created) {
        String label() {
            return LABEL.format(created);
        }

        String arn() {
            return ofTable(table) + "/stream/" + label();
        }
    }

    private Arns() {}

    static String ofTable(String table) {
        return "arn:aws:dynamodb:" + REGION + ":" + ACCOUNT + ":table/" + table;
    }

    static String tableNameIn(String nameOrArn) {
        if (!nameOrArn.startsWith("arn:")) {
            return nameOrArn;
        }
        Matcher parts = SYNTAX.matcher(nameOrArn);
        return parts.matches() && parts.group(3) == null ? parts.group(2) : nameOrArn;
    }

    /** The table that a tagging request names. Of another account's, the service would not say that it is missing. */
    static String existingTable(String arn, Catalog catalog) {
        Matcher parts = SYNTAX.matcher(arn);
        if (!parts.matches()) {
            throw DynamoException.invalid("Invalid TableArn: Invalid ResourceArn provided as input " + arn);
        }
        if (catalog.names().contains(parts.group(2))) {
            return parts.group(2);
        }
        throw parts.group(1).equals(ACCOUNT)
                ? new DynamoException(
                        ErrorType.RESOURCE_NOT_FOUND,
                        "Requested resource not found: ResourceArn: " + arn + " not found")
                : new DynamoException(ErrorType.ACCESS_DENIED, "Access is denied to the resource " + arn);
    }

    static StreamName stream(String arn) {
        Matcher parts = SYNTAX.matcher(arn);
        if (!parts.matches() || !"stream".equals(parts.group(3))) {
            throw DynamoException.invalid("Invalid StreamArn");
        }
        try {
            return new StreamName(parts.group(2), LABEL.parse(parts.group(4), Instant::from));
        } catch (DateTimeException _) {
            throw new DynamoException(
                    ErrorType.RESOURCE_NOT_FOUND, "Requested resource not found: Stream: " + arn + " not found");
        }
    }
}

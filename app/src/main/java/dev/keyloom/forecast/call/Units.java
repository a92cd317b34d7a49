package dev.keyloom.forecast.call;

import static java.util.stream.Collectors.joining;

import dev.keyloom.model.Target;
import dev.keyloom.model.Wording;
import java.util.stream.Stream;

/** Capacity units of DynamoDB, or request units of Cosmos DB, by what they are spent on. */
public record Units(double read, double write) {
    public static final Units NONE = new Units(0, 0);

    static Units reading(double units) {
        return new Units(units, 0);
    }

    static Units writing(double units) {
        return new Units(0, units);
    }

    public static Units sum(Stream<Units> all) {
        return all.reduce(NONE, Units::plus);
    }

    public Units plus(Units more) {
        return new Units(read + more.read, write + more.write);
    }

    public Units times(double factor) {
        return new Units(read * factor, write * factor);
    }

    public double total() {
        return read + write;
    }

    /** "0.5 RCU, 3 WCU" or "2.84 RU". */
    public String text(Target target) {
        return text(target, "");
    }

    /** With something, such as "/s", after each unit. */
    public String text(Target target, String per) {
        return switch (target) {
            case COSMOS -> Wording.amount(total()) + " RU" + per;
            case DYNAMODB ->
                Stream.of(
                                read > 0 || write == 0 ? Wording.amount(read) + " RCU" + per : "",
                                write > 0 ? Wording.amount(write) + " WCU" + per : "")
                        .filter(part -> !part.isEmpty())
                        .collect(joining(", "));
        };
    }
}

package dev.keyloom.store.cosmos.sql.function;

import dev.keyloom.store.cosmos.value.JsonValue;
import dev.keyloom.store.cosmos.value.Undefined;
import java.util.Optional;
import java.util.function.Function;

/** An operator or a system function. There is one object for each. */
public final class SqlFunction {
    private final String name;
    private final Signature signature;
    private final Function<Arguments, JsonValue> body;

    SqlFunction(String name, Signature signature, Function<Arguments, JsonValue> body) {
        this.name = name;
        this.signature = signature;
        this.body = body;
    }

    /** In capitals, or the operator's sign. */
    public String name() {
        return name;
    }

    /** How many arguments it takes, if not so many. */
    public Optional<String> objectionTo(int count) {
        int least = signature.least();
        int most = signature.most();
        if (count >= least && count <= most) {
            return Optional.empty();
        }
        String range =
                least == most ? "" + least : most == Integer.MAX_VALUE ? "at least " + least : least + " to " + most;
        return Optional.of(
                "%s takes %s argument%s, not %d".formatted(name, range, range.equals("1") ? "" : "s", count));
    }

    public JsonValue apply(Arguments arguments) {
        return signature.admits(arguments) ? body.apply(arguments) : Undefined.UNDEFINED;
    }
}

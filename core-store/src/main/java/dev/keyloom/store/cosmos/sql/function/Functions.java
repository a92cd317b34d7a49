package dev.keyloom.store.cosmos.sql.function;

import dev.keyloom.store.cosmos.value.JsonValue;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Every operator and system function, by name. */
public final class Functions {
    private static final Pattern NOT_RUN = Pattern.compile("ST_\\w+|VECTORDISTANCE|FULLTEXT\\w+|RRF");
    private static final Functions ALL = new Functions();

    private final SortedMap<String, SqlFunction> byName = new TreeMap<>();

    private Functions() {
        Operators.defineIn(this);
        MathFunctions.defineIn(this);
        StringFunctions.defineIn(this);
        ArrayFunctions.defineIn(this);
        TypeFunctions.defineIn(this);
        DateFunctions.defineIn(this);
    }

    public static Optional<SqlFunction> named(String name) {
        return Optional.ofNullable(ALL.byName.get(name.toUpperCase(Locale.ROOT)));
    }

    /** Whether it is one of the service's spatial, vector or full-text functions. */
    public static boolean isLeftOut(String name) {
        return NOT_RUN.matcher(name.toUpperCase(Locale.ROOT)).matches();
    }

    /** Those that are written with parentheses, aggregates included. */
    public static List<String> names() {
        return Stream.concat(
                        ALL.byName.keySet().stream()
                                .filter(name -> Character.isLetter(name.charAt(0)) && !Operators.WORDS.contains(name)),
                        Stream.of(Aggregate.values()).map(Enum::name))
                .sorted()
                .toList();
    }

    void define(String name, Signature signature, Function<Arguments, JsonValue> body) {
        byName.put(name, new SqlFunction(name, signature, body));
    }
}

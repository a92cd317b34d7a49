package dev.keyloom.model;

import static java.util.stream.Collectors.joining;

import dev.keyloom.store.cosmos.error.CosmosException;
import dev.keyloom.store.dynamo.table.Names;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.syntax.RefusedException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.text.NumberFormat;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Counts, sizes and refusals in the words that the window and the command line share. */
public final class Wording {
    private static final Pattern PREAMBLE =
            Pattern.compile("^One or more parameter values (were invalid:|are not valid\\.) ");
    private static final Pattern BAD_NAME =
            Pattern.compile("^1 validation error .* at '(table|index)Name' ", Pattern.DOTALL);

    public static final String CANNOT_JUDGE = "cannot judge";

    private Wording() {}

    /** "1 item", "1,200 items", "2 indexes". */
    public static String count(long count, String noun) {
        return number(count) + " " + (count == 1 ? noun : plural(noun));
    }

    public static String plural(String noun) {
        return noun.replaceFirst("(x|s|ch|sh)$", "$1e").replaceFirst("(?<![aeiou])y$", "ie") + "s";
    }

    /** "a", "a and b", "a, b and c". */
    public static String list(List<String> words) {
        return words.size() < 2
                ? String.join("", words)
                : String.join(", ", words.subList(0, words.size() - 1)) + " and " + words.getLast();
    }

    /** A constant as files and messages spell it. */
    public static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    /** "There is no entity Usr", with the name that was probably meant: one that differs only in case, or starts alike. */
    public static String unknown(String opening, String name, Collection<String> known) {
        String start = name.substring(0, Math.min(2, name.length())).toLowerCase(Locale.ROOT);
        Stream<String> near = known.stream()
                .filter(other -> other.toLowerCase(Locale.ROOT).startsWith(start))
                .sorted(Comparator.comparing((String other) -> !other.equalsIgnoreCase(name))
                        .thenComparingInt(other -> Math.abs(other.length() - name.length())));
        return opening + " " + name
                + near.findFirst().map(other -> ". Is " + other + " meant?").orElse("");
    }

    /** "an Account", "a User". */
    public static String one(String noun) {
        return (noun.matches("(?is)[aeio].*") ? "an " : "a ") + noun;
    }

    public static String capitalised(String word) {
        return word.isEmpty() ? word : word.substring(0, 1).toUpperCase(Locale.ROOT) + word.substring(1);
    }

    public static String number(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    public static String bytes(long bytes) {
        if (bytes < 1024) {
            return bytes + " B";
        }
        int power = (63 - Long.numberOfLeadingZeros(bytes)) / 10;
        return String.format(Locale.ROOT, "%.1f %sB", bytes / Math.pow(1024, power), "KMGTPE".charAt(power - 1));
    }

    /** Capacity units without a needless ".0". */
    public static String units(double units) {
        return BigDecimal.valueOf(units).stripTrailingZeros().toPlainString();
    }

    /** With all its decimals. */
    public static String number(BigDecimal number) {
        NumberFormat grouped = NumberFormat.getNumberInstance(Locale.ROOT);
        grouped.setMaximumFractionDigits(Math.max(0, number.scale()));
        return grouped.format(number);
    }

    /** A figure of the forecast: whole from 1,000 up, and beneath that with a decimal or two. */
    public static String amount(double amount) {
        return amount >= 1000
                ? number(Math.round(amount))
                : BigDecimal.valueOf(amount)
                        .setScale(amount >= 10 ? 1 : 2, RoundingMode.HALF_UP)
                        .stripTrailingZeros()
                        .toPlainString();
    }

    /** With cents up to $1,000. */
    public static String dollars(double dollars) {
        return String.format(Locale.ROOT, dollars < 1000 ? "$%,.2f" : "$%,.0f", dollars);
    }

    /** "250%", "28.9%". */
    public static String percent(double share) {
        return !Double.isFinite(share)
                ? "any"
                : (share >= 1 ? number(Math.round(100 * share)) : units(Math.round(1000 * share) / 10.0)) + "%";
    }

    /** Why the service would refuse a table or an item, without the preamble that its API puts first. */
    public static String reason(RefusedException refusal) {
        if (refusal instanceof CosmosException failed && !failed.batch().isEmpty()) {
            return "%s. Nothing was written. The operations answer %s"
                    .formatted(
                            failed.getMessage(),
                            list(failed.batch().stream()
                                    .map(status -> Integer.toString(status.code()))
                                    .toList()));
        }
        if (BAD_NAME.matcher(refusal.getMessage()).find()) {
            return "A name needs %d to %d characters, from letters, digits and _ . -"
                    .formatted(Names.MIN_LENGTH, Names.MAX_LENGTH);
        }
        return PREAMBLE.matcher(refusal.getMessage()).replaceFirst("").replaceFirst("limit of(?=\\d)", "limit of ");
    }

    /** An item by its key values, as far as it has them. */
    public static String keyOf(Item item, Key key) {
        String values = key.names().stream()
                .map(item::get)
                .filter(Objects::nonNull)
                .map(ValueText::of)
                .collect(joining(" / "));
        return values.isEmpty() ? "(no key)" : values;
    }
}

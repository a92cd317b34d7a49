package dev.keyloom.exchange.sheet;

import dev.keyloom.model.EditRefusedException;
import dev.keyloom.model.JsonValues;
import dev.keyloom.model.Target;
import dev.keyloom.model.ValueText;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.store.dynamo.value.ListValue;
import dev.keyloom.store.dynamo.value.NumberValue;
import dev.keyloom.store.dynamo.value.Value;
import dev.keyloom.store.dynamo.value.ValueType;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads the cells of one column. It sees them all first, since one leading zero makes a whole column text. */
public final class CellReader {
    private static final Pattern PLAIN_NUMBER = Pattern.compile("-?(?:0|[1-9]\\d{0,37})(?:\\.\\d{1,37})?");
    private static final Pattern TRUTH = Pattern.compile("(?i)true|false");
    /** How a sheet is made to keep zeros. */
    private static final Pattern QUOTED_FORMULA = Pattern.compile("=\"([^\"]*)\"");
    /** What a sheet leaves of a long number. */
    private static final Pattern SHORTENED = Pattern.compile("\\d[.,]\\d{1,5}E\\+(?:1[1-9]|[2-9]\\d)");

    /** How the tools of relational databases write that there is no value. */
    private static final Set<String> NULLS = Set.of("\\N", "NULL", "null");

    private final NumberSpelling numbers;
    private final Target target;
    private final Set<AttributeType> possible =
            EnumSet.of(AttributeType.NUMBER, AttributeType.BOOLEAN, AttributeType.LIST, AttributeType.MAP);
    private final DateSpelling dates = new DateSpelling();
    private String example = "";

    public CellReader(char separator, Target target) {
        this.numbers = new NumberSpelling(separator);
        this.target = target;
    }

    public void learn(String cell) {
        String text = cell.strip();
        if (!text.isEmpty() && !NULLS.contains(text)) {
            example = example.isEmpty() ? text : example;
            possible.removeIf(type -> !looksLike(type, text));
            dates.learn(text);
            numbers.learn(text);
        }
    }

    public AttributeType likelyType() {
        return possible.size() == 1 && !numbers.hasTellingZeros()
                ? possible.iterator().next()
                : AttributeType.STRING;
    }

    public String example() {
        return example;
    }

    /** Nothing for a cell of spaces, unless it is text. */
    public Optional<Value> read(String cell, AttributeType type) {
        String text = Cells.fromText(
                cell.startsWith("=") && QUOTED_FORMULA.matcher(cell).matches()
                        ? cell.substring(2, cell.length() - 1)
                        : cell);
        if (type == AttributeType.STRING) {
            return text.equals("\\N") ? Optional.empty() : Optional.of(Value.of(text));
        }
        return Optional.of(text.strip())
                .filter(bare -> !bare.isEmpty() && !NULLS.contains(bare))
                .map(bare -> switch (type) {
                    case NUMBER, SHARD -> number(bare);
                    case BOOLEAN ->
                        ValueText.parse(
                                ValueType.BOOL,
                                bare.replaceFirst("(?i)^(1|t|yes)$", "true").replaceFirst("(?i)^(0|f|no)$", "false"));
                    case DATE, TIMESTAMP -> Value.of(dates.read(bare, type));
                    case LIST -> bare.matches("\\{[^{}]*}") ? array(bare) : ValueText.parse(ValueType.L, bare);
                    default -> ValueText.parse(type.stored(), bare);
                });
    }

    private Value number(String text) {
        if (SHORTENED.matcher(text).matches()) {
            throw new EditRefusedException(
                    text + " is what a spreadsheet has left of a long number. Save the column as text");
        }
        return ValueText.parse(ValueType.N, numbers.read(text));
    }

    /** As PostgreSQL writes one: {a,"b c"}. */
    private static Value array(String text) {
        List<String> elements = Cells.read(text.substring(1, text.length() - 1).replace("\\\"", "\"\""), ',').stream()
                .flatMap(List::stream)
                .toList();
        boolean allNumbers = elements.stream()
                .allMatch(element -> PLAIN_NUMBER.matcher(element).matches());
        return new ListValue(elements.stream()
                .map(element -> ValueText.parse(allNumbers ? ValueType.N : ValueType.S, element))
                .toList());
    }

    private boolean looksLike(AttributeType type, String text) {
        try {
            return switch (type) {
                case NUMBER ->
                    PLAIN_NUMBER.matcher(numbers.guess(text)).matches()
                            && (text.length() < 16
                                    || (ValueText.parse(ValueType.N, numbers.guess(text)) instanceof NumberValue number
                                            && (!target.holdsDocuments() || JsonValues.fits(number))));
                case BOOLEAN -> TRUTH.matcher(text).matches();
                default ->
                    text.startsWith(type == AttributeType.LIST ? "[" : "{")
                            && ValueText.parse(type.stored(), text).type() == type.stored();
            };
        } catch (EditRefusedException notOfThatType) {
            return false;
        }
    }
}

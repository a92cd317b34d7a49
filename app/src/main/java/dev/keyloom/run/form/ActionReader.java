package dev.keyloom.run.form;

import dev.keyloom.model.EditRefusedException;
import dev.keyloom.model.ValueText;
import dev.keyloom.run.Sample;
import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.syntax.Span;
import dev.keyloom.store.dynamo.expression.Condition;
import dev.keyloom.store.dynamo.expression.Expressions;
import dev.keyloom.store.dynamo.expression.Operand;
import dev.keyloom.store.dynamo.expression.Path;
import dev.keyloom.store.dynamo.expression.Projection;
import dev.keyloom.store.dynamo.expression.Relation;
import dev.keyloom.store.dynamo.expression.ReservedWords;
import dev.keyloom.store.dynamo.request.Get;
import dev.keyloom.store.dynamo.request.PagedRead;
import dev.keyloom.store.dynamo.request.Query;
import dev.keyloom.store.dynamo.request.ReadOptions;
import dev.keyloom.store.dynamo.request.Scan;
import dev.keyloom.store.dynamo.request.Write;
import dev.keyloom.store.dynamo.table.KeyAttribute;
import dev.keyloom.store.dynamo.table.KeySchema;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.function.Function;

/** Makes a request of one action's texts, and blames any refusal on the field that caused it. */
final class ActionReader {
    private final Call call;
    private final int number;
    private final Action action;
    private final KeySchema key;
    private final Expressions expressions;

    ActionReader(Call call, int number, Action action, Sample sample) {
        this.call = call;
        this.number = number;
        this.action = action;
        this.key = sample.keyOf(action.source());
        var names = new HashMap<String, String>();
        var values = new HashMap<String, Value>();
        for (Place.Placeholder placeholder : action.placeholders(call)) {
            String text = action.text(placeholder);
            if (placeholder.isName()) {
                names.put(
                        placeholder.text(), text.isEmpty() ? placeholder.text().substring(1) : text);
            } else {
                values.put(placeholder.text(), required(placeholder, placeholder.text(), ValueText::literal));
            }
        }
        this.expressions = new Expressions(names, values);
    }

    PagedRead pagedRead() {
        ReadOptions options = ReadOptions.DEFAULT
                .withFilter(optional(Slot.FILTER, expressions::filter, Condition.always()))
                .withProjection(projection())
                .withLimit(optional(Slot.LIMIT, text -> wholeNumber(text, 1), ReadOptions.NO_LIMIT))
                .withConsistent(isOn(Slot.CONSISTENT));
        return action.verb() == Verb.QUERY
                ? new Query(action.source(), keyCondition(), isOn(Slot.DESCENDING), options)
                : new Scan(
                        action.source(),
                        optional(Slot.SEGMENT, text -> wholeNumber(text, 0), 0),
                        optional(Slot.TOTAL_SEGMENTS, text -> wholeNumber(text, 1), 1),
                        options);
    }

    Get get() {
        return new Get(action.source().table(), wholeKey(), projection(), isOn(Slot.CONSISTENT));
    }

    Write write() {
        String table = action.source().table();
        Condition condition = optional(Slot.CONDITION, expressions::condition, Condition.always());
        return switch (action.verb()) {
            case PUT -> new Write.PutItem(table, required(Slot.ITEM, "the item", ValueText::item), condition);
            case UPDATE ->
                new Write.UpdateItem(
                        table, wholeKey(), required(Slot.UPDATE, "the update", expressions::update), condition);
            case DELETE -> new Write.DeleteItem(table, wholeKey(), condition);
            case CHECK ->
                new Write.ConditionCheck(
                        table, wholeKey(), required(Slot.CONDITION, "the condition", expressions::condition));
            case GET, QUERY, SCAN -> throw new IllegalStateException(action.verb() + " is no write");
        };
    }

    private Projection projection() {
        return optional(Slot.PROJECTION, expressions::projection, Projection.ALL);
    }

    private Item wholeKey() {
        var values = new LinkedHashMap<String, Value>();
        key.attributes().forEach(attribute -> values.put(attribute.name(), keyValue(attribute)));
        return Item.of(values);
    }

    /** Every part up to the last one given is an equality, and that one takes the chosen test. */
    private Condition keyCondition() {
        int given = key.size();
        while (given > key.partition().size()
                && action.text(new Place.KeyValue(key.get(given - 1).name())).isEmpty()) {
            given--;
        }
        if (given == key.partition().size()
                && given < key.size()
                && action.sortTest() == SortTest.BETWEEN
                && !action.text(Slot.UPPER_BOUND).isEmpty()) {
            // An upper bound alone asks for its lower one, and is not passed over.
            given++;
        }
        var terms = new ArrayList<Condition>();
        for (int position = 0; position < given; position++) {
            KeyAttribute attribute = key.get(position);
            boolean tested =
                    position == given - 1 && position >= key.partition().size();
            terms.add(tested ? sortTest(attribute) : Condition.equal(attribute.name(), keyValue(attribute)));
        }
        return Condition.allOf(terms);
    }

    private Condition sortTest(KeyAttribute attribute) {
        Path path = Path.of(attribute.name());
        var value = new Operand.Literal(keyValue(attribute));
        SortTest test = action.sortTest().forType(attribute.type());
        return switch (test) {
            case BEGINS_WITH -> new Condition.BeginsWith(path, value);
            case BETWEEN ->
                required(
                        Slot.UPPER_BOUND,
                        "the upper bound",
                        text -> new Condition.Between(
                                path, value, new Operand.Literal(ValueText.parse(attribute.type(), text))));
            case EQUAL, LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL ->
                new Condition.Comparison(path, Relation.ofSymbol(test.label()), value);
        };
    }

    private Value keyValue(KeyAttribute attribute) {
        return required(
                new Place.KeyValue(attribute.name()),
                attribute.name(),
                text -> ValueText.parse(attribute.type(), text));
    }

    private boolean isOn(Slot slot) {
        return optional(slot, _ -> true, false);
    }

    private <T> T optional(Slot slot, Function<String, T> reader, T otherwise) {
        return call.slotsOf(action.verb()).contains(slot) && !action.text(slot).isBlank()
                ? required(slot, slot.label(), reader)
                : otherwise;
    }

    private <T> T required(Place place, String name, Function<String, T> reader) {
        if (action.text(place).isEmpty()) {
            throw new FieldException(number, place, "Fill in " + name);
        }
        try {
            return reader.apply(action.text(place));
        } catch (DynamoException | EditRefusedException refusal) {
            throw new FieldException(number, place, refusal.getMessage() + adviceOn(refusal, action.text(place)));
        }
    }

    private static String adviceOn(RuntimeException refusal, String text) {
        String culprit = refusal instanceof DynamoException placed && placed.span() instanceof Span span
                ? text.substring(span.start(), span.end())
                : "";
        return ReservedWords.contains(culprit) ? ". As a name, write it #" + culprit : "";
    }

    private static int wholeNumber(String text, int least) {
        if (!text.strip().matches("\\d{1,9}") || Integer.parseInt(text.strip()) < least) {
            throw new EditRefusedException("Expected a whole number from " + least + ", found " + text);
        }
        return Integer.parseInt(text.strip());
    }
}

package dev.keyloom.run.form;

import dev.keyloom.model.Schemas;
import dev.keyloom.model.ValueText;
import dev.keyloom.run.Sample;
import dev.keyloom.store.dynamo.expression.Condition;
import dev.keyloom.store.dynamo.expression.Expressions;
import dev.keyloom.store.dynamo.expression.Operand;
import dev.keyloom.store.dynamo.expression.Path;
import dev.keyloom.store.dynamo.expression.Projection;
import dev.keyloom.store.dynamo.expression.Relation;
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

/** Makes a request to DynamoDB of one action's texts. */
final class ActionReader {
    private final Fields fields;
    private final Action action;
    private final KeySchema key;
    private final Expressions expressions;

    ActionReader(Fields fields, Sample sample) {
        this.fields = fields;
        this.action = fields.action();
        this.key = Schemas.of(sample.describe(action.source().table()), _ -> {})
                .orElseThrow()
                .keyOf(action.source().index());
        var names = new HashMap<String, String>();
        var values = new HashMap<String, Value>();
        for (Place.Placeholder placeholder : action.placeholders(fields.call())) {
            String text = action.text(placeholder);
            if (placeholder.isName()) {
                names.put(
                        placeholder.text(), text.isEmpty() ? placeholder.text().substring(1) : text);
            } else {
                values.put(placeholder.text(), fields.required(placeholder, placeholder.text(), ValueText::literal));
            }
        }
        this.expressions = new Expressions(names, values);
    }

    PagedRead pagedRead() {
        ReadOptions options = ReadOptions.DEFAULT
                .withFilter(fields.optional(Slot.FILTER, expressions::filter, Condition.always()))
                .withProjection(projection())
                .withLimit(fields.wholeNumber(Slot.LIMIT, 1, ReadOptions.NO_LIMIT))
                .withConsistent(isOn(Slot.CONSISTENT));
        return action.verb() == Verb.QUERY
                ? new Query(action.source(), keyCondition(), isOn(Slot.DESCENDING), options)
                : new Scan(
                        action.source(),
                        fields.wholeNumber(Slot.SEGMENT, 0, 0),
                        fields.wholeNumber(Slot.TOTAL_SEGMENTS, 1, 1),
                        options);
    }

    Get get() {
        return new Get(action.source().table(), wholeKey(), projection(), isOn(Slot.CONSISTENT));
    }

    Write write() {
        String table = action.source().table();
        Condition condition = fields.optional(Slot.CONDITION, expressions::condition, Condition.always());
        return switch (action.verb()) {
            case PUT -> new Write.PutItem(table, fields.required(Slot.ITEM, "the item", ValueText::item), condition);
            case UPDATE ->
                new Write.UpdateItem(
                        table, wholeKey(), fields.required(Slot.UPDATE, "the update", expressions::update), condition);
            case DELETE -> new Write.DeleteItem(table, wholeKey(), condition);
            case CHECK ->
                new Write.ConditionCheck(
                        table, wholeKey(), fields.required(Slot.CONDITION, "the condition", expressions::condition));
            case GET, QUERY, SCAN, SQL, READ, CREATE, REPLACE, UPSERT, PATCH, REMOVE ->
                throw new IllegalStateException(action.verb() + " is no write to a table");
        };
    }

    private Projection projection() {
        return fields.optional(Slot.PROJECTION, expressions::projection, Projection.ALL);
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
                fields.required(
                        Slot.UPPER_BOUND,
                        "the upper bound",
                        text -> new Condition.Between(
                                path, value, new Operand.Literal(ValueText.parse(attribute.type(), text))));
            case EQUAL, LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL ->
                new Condition.Comparison(path, Relation.ofSymbol(test.label()), value);
        };
    }

    private Value keyValue(KeyAttribute attribute) {
        return fields.required(
                new Place.KeyValue(attribute.name()),
                attribute.name(),
                text -> ValueText.parse(attribute.type(), text));
    }

    private boolean isOn(Slot slot) {
        return fields.optional(slot, _ -> true, false);
    }
}

package dev.keyloom.ui.playground;

import static java.util.stream.Collectors.joining;

import dev.keyloom.model.DocumentForm;
import dev.keyloom.model.JsonValues;
import dev.keyloom.model.Key;
import dev.keyloom.model.Target;
import dev.keyloom.model.ValueText;
import dev.keyloom.run.Sample;
import dev.keyloom.run.engine.Entries;
import dev.keyloom.run.engine.Operation;
import dev.keyloom.run.form.Action;
import dev.keyloom.run.form.Call;
import dev.keyloom.run.form.FormWriter;
import dev.keyloom.run.form.Place;
import dev.keyloom.run.form.RequestForm;
import dev.keyloom.run.form.Verb;
import dev.keyloom.store.cosmos.request.QueryRequest;
import dev.keyloom.store.cosmos.sql.SqlWords;
import dev.keyloom.store.cosmos.value.JsonCodec;
import dev.keyloom.store.dynamo.expression.Condition;
import dev.keyloom.store.dynamo.partiql.PartiQlText;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Value;
import dev.keyloom.store.dynamo.value.ValueType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A query of one item collection, to start from.
 *
 * @param needsForm whether PartiQL cannot say it: the key has several attributes, or is binary
 */
record Starter(String statement, RequestForm form, boolean needsForm) {
    /** For an item's collection if the item is in this table or index, and otherwise for the first collection. */
    static Starter of(Sample sample, Source source, @Nullable Item item) {
        try (Entries entries = sample.browse(source)) {
            Item partition = entries.size() == 0
                    ? Item.EMPTY
                    : entries.rows(item == null ? 0 : entries.positionOf(item).orElse(0), 1)
                            .getFirst()
                            .entry()
                            .only(entries.key().partition());
            return sample.model().target() == Target.COSMOS
                    ? inSql(sample, source, partition)
                    : inPartiQl(source, entries.key(), partition);
        }
    }

    private static Starter inSql(Sample sample, Source source, Item partition) {
        String where = partition.toMap().entrySet().stream()
                .map(part -> SqlWords.property("c", DocumentForm.pathOf(part.getKey())) + " = "
                        + JsonCodec.text(JsonValues.of(part.getValue())))
                .collect(joining(" AND "));
        String query = "SELECT * FROM c" + (where.isEmpty() ? "" : "\nWHERE " + where);
        return new Starter(
                query,
                FormWriter.of(new Operation.Sql(new QueryRequest(source.table(), query.replace('\n', ' '))), sample)
                        .orElseThrow(),
                false);
    }

    private static Starter inPartiQl(Source source, Key key, Item partition) {
        Action action = Action.of(Verb.QUERY, source);
        for (var part : partition.toMap().entrySet()) {
            action = action.with(new Place.KeyValue(part.getKey()), ValueText.of(part.getValue()));
        }
        Value value = partition.get(key.partition().getFirst());
        boolean needsForm =
                value != null && (key.partition().size() > 1 || key.sort().size() > 1 || value.type() == ValueType.B);
        String where = value == null || needsForm
                ? ""
                : "\nWHERE " + PartiQlText.of(Condition.equal(key.partition().getFirst(), value));
        return new Starter(
                "SELECT * FROM " + PartiQlText.of(source) + where,
                new RequestForm(Call.QUERY, List.of(action)),
                needsForm);
    }
}

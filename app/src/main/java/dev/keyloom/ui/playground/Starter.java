package dev.keyloom.ui.playground;

import static java.util.Objects.requireNonNull;

import dev.keyloom.model.ValueText;
import dev.keyloom.run.Sample;
import dev.keyloom.run.form.Action;
import dev.keyloom.run.form.Place;
import dev.keyloom.run.form.RequestForm;
import dev.keyloom.store.dynamo.Browser;
import dev.keyloom.store.dynamo.expression.Condition;
import dev.keyloom.store.dynamo.partiql.PartiQlText;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.table.KeyAttribute;
import dev.keyloom.store.dynamo.value.Item;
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
        String select = "SELECT * FROM " + PartiQlText.of(source);
        RequestForm form = RequestForm.querying(source);
        try (Browser browser = sample.browse(source)) {
            if (browser.size() == 0) {
                return new Starter(select, form, false);
            }
            Item entry = browser.rows(
                            item == null ? 0 : browser.positionOf(item).orElse(0), 1)
                    .getFirst()
                    .entry();
            Action action = form.actions().getFirst();
            for (KeyAttribute attribute : browser.key().partition()) {
                action = action.with(
                        new Place.KeyValue(attribute.name()),
                        ValueText.of(requireNonNull(entry.get(attribute.name()))));
            }
            KeyAttribute first = browser.key().get(0);
            boolean needsForm = browser.key().isMultiAttribute() || first.type() == ValueType.B;
            String where =
                    "\nWHERE " + PartiQlText.of(Condition.equal(first.name(), requireNonNull(entry.get(first.name()))));
            return new Starter(needsForm ? select : select + where, form.withActions(List.of(action)), needsForm);
        }
    }
}

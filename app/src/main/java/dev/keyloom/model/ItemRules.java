package dev.keyloom.model;

import dev.keyloom.store.cosmos.container.ContainerLayout;
import dev.keyloom.store.cosmos.container.Document;
import dev.keyloom.store.cosmos.value.JsonObject;
import dev.keyloom.store.dynamo.table.TableLayout;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.syntax.RefusedException;
import java.time.Instant;
import java.util.Optional;

/** What a table asks of an item. Each method throws the {@link RefusedException} that its database would. */
public sealed interface ItemRules {
    void requireKey(Item item);

    /** The item as the table would give it back. */
    Item admit(Item item);

    /** Nothing if the database would refuse the table itself. */
    static Optional<ItemRules> of(Table table) {
        return switch (table.target()) {
            case DYNAMODB -> Schemas.of(table, _ -> {}).map(schema -> new OfTable(new TableLayout(schema)));
            case COSMOS ->
                Schemas.containerOf(table, _ -> {})
                        .map(container ->
                                new OfContainer(new ContainerLayout(container), new DocumentForm(table.key())));
        };
    }

    record OfTable(TableLayout layout) implements ItemRules {
        @Override
        public void requireKey(Item item) {
            layout.storedKeyOf(item);
        }

        @Override
        public Item admit(Item item) {
            layout.admit(item);
            return item;
        }
    }

    record OfContainer(ContainerLayout layout, DocumentForm form) implements ItemRules {
        @Override
        public void requireKey(Item item) {
            form.keyOf(item);
        }

        @Override
        public Item admit(Item item) {
            JsonObject document = form.documentOf(item);
            layout.admit(document);
            return form.itemOf(Document.of(document, 0, 0, Instant.EPOCH).body());
        }
    }
}

package dev.keyloom.run;

import static java.util.Objects.requireNonNull;

import dev.keyloom.model.DocumentForm;
import dev.keyloom.model.Table;
import dev.keyloom.run.engine.Cost;
import dev.keyloom.store.cosmos.Cosmos;
import dev.keyloom.store.cosmos.error.CosmosException;
import dev.keyloom.store.cosmos.request.DocumentOperation;
import dev.keyloom.store.cosmos.request.Response;
import dev.keyloom.store.dynamo.cost.Capacity;
import dev.keyloom.store.dynamo.value.Item;
import java.time.InstantSource;
import java.util.Optional;

/** What one item weighs, and what it costs to read and to add, by its database's own rules. */
public record ItemCosts(long bytes, String read, String write) {
    /** Nothing for a document that its container would refuse. */
    public static Optional<ItemCosts> of(Table table, Item item) {
        if (table.container().isEmpty()) {
            return Optional.of(new ItemCosts(
                    item.size(),
                    Cost.text(Capacity.read(item.size(), false), 0),
                    Cost.text(0, Capacity.write(item.size()))));
        }
        try {
            Cosmos trial = Cosmos.inMemory(InstantSource.fixed(Sample.NOW));
            trial.createContainer(table.container().get().define(table));
            var form = new DocumentForm(table.key());
            Response created = trial.execute(table.name(), new DocumentOperation.Create(form.documentOf(item)));
            return Optional.of(new ItemCosts(
                    requireNonNull(created.document()).size(),
                    Cost.of(
                                    table.name(),
                                    trial.read(table.name(), form.keyOf(item)).charge())
                            .text(),
                    Cost.of(table.name(), created.charge()).text()));
        } catch (CosmosException refusal) {
            return Optional.empty();
        }
    }
}

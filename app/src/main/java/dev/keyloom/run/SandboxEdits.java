package dev.keyloom.run;

import dev.keyloom.model.EditRefusedException;
import dev.keyloom.model.ItemEdits;
import dev.keyloom.model.ItemRules;
import dev.keyloom.model.Table;
import dev.keyloom.run.engine.Database;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Value;
import dev.keyloom.store.syntax.RefusedException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A person's edits of a sandbox's items. A client may be writing too, so each touches only what the person changed. */
public record SandboxEdits(Database database, Table table) {
    public void add(Item item) {
        exclusively(() -> {
            requireFree(item);
            database.put(table.name(), item);
        });
    }

    public void replace(Item old, Item changed) {
        exclusively(() -> {
            Map<String, Value> now = find(old)
                    .orElseThrow(() -> new EditRefusedException("The item has been deleted"))
                    .toMap();
            old.names().stream().filter(name -> !changed.has(name)).forEach(now::remove);
            changed.toMap()
                    .forEach((name, value) ->
                            now.compute(name, (_, theirs) -> value.equals(old.get(name)) ? theirs : value));
            if (keyOf(old).equals(keyOf(changed))) {
                database.put(table.name(), Item.of(now));
            } else {
                requireFree(changed);
                database.move(table.name(), keyOf(old), Item.of(now));
            }
        });
    }

    /** Adds rows, or sets their cells on the items that have their keys. If the table would refuse one, none is written. */
    public void merge(List<Item> rows) {
        exclusively(() -> {
            ItemRules rules = ItemEdits.rulesOf(table);
            rows.stream()
                    .map(row -> rules.admit(ItemEdits.overlay(find(row).orElse(Item.EMPTY), row)))
                    .toList()
                    .forEach(item -> database.put(table.name(), item));
        });
    }

    public void delete(List<Item> items) {
        exclusively(() -> items.forEach(item -> database.delete(table.name(), keyOf(item))));
    }

    private void requireFree(Item item) {
        if (find(item).isPresent()) {
            throw new EditRefusedException("An item with that key is there already");
        }
    }

    private Optional<Item> find(Item item) {
        return database.find(table.name(), keyOf(item));
    }

    private Item keyOf(Item item) {
        return item.only(table.key().names());
    }

    private void exclusively(Runnable edit) {
        try {
            database.exclusively(() -> {
                edit.run();
                return edit;
            });
        } catch (RefusedException refusal) {
            throw new EditRefusedException(refusal);
        }
    }
}

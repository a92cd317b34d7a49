package dev.keyloom.run;

import dev.keyloom.model.EditRefusedException;
import dev.keyloom.model.Table;
import dev.keyloom.model.Wording;
import dev.keyloom.store.dynamo.Dynamo;
import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.expression.Condition;
import dev.keyloom.store.dynamo.expression.Operand;
import dev.keyloom.store.dynamo.expression.Path;
import dev.keyloom.store.dynamo.expression.Update;
import dev.keyloom.store.dynamo.request.Write;
import dev.keyloom.store.dynamo.value.Item;
import java.util.List;
import java.util.stream.Stream;

/** A person's edits of a sandbox's items. A client may be writing too, so each touches only what the person changed. */
public record SandboxEdits(Dynamo engine, Table table) {
    public void add(Item item) {
        refusingWith(
                "An item with that key is there already",
                () -> engine.write(new Write.PutItem(table.name(), item, new Condition.Not(exists()))));
    }

    public void replace(Item old, Item changed) {
        if (keyOf(old).equals(keyOf(changed))) {
            List<Update.Action> removals = old.names().stream()
                    .filter(name -> !changed.has(name))
                    .<Update.Action>map(name -> new Update.Remove(Path.of(name)))
                    .toList();
            List<Update.Action> actions =
                    Stream.concat(assignments(changed, old), removals.stream()).toList();
            refusingWith(
                    "The item has been deleted",
                    () -> engine.write(new Write.UpdateItem(table.name(), keyOf(old), new Update(actions), exists())));
            return;
        }
        Condition unchanged = Condition.allOf(old.toMap().entrySet().stream()
                .map(each -> Condition.equal(each.getKey(), each.getValue()))
                .toList());
        refusingWith(
                "An item with that key is there already, or this one has just changed",
                () -> engine.transactWrite(List.of(
                        new Write.DeleteItem(table.name(), keyOf(old), unchanged),
                        new Write.PutItem(table.name(), changed, new Condition.Not(exists())))));
    }

    /** Adds rows, or sets their cells on the items that have their keys. */
    public void merge(List<Item> rows) {
        for (Item row : rows) {
            refusingWith(
                    "",
                    () -> engine.write(new Write.UpdateItem(
                            table.name(),
                            keyOf(row),
                            new Update(assignments(row, keyOf(row)).toList()),
                            Condition.always())));
        }
    }

    public void delete(List<Item> items) {
        items.forEach(item -> refusingWith("", () -> engine.write(new Write.DeleteItem(table.name(), keyOf(item)))));
    }

    private static Stream<Update.Action> assignments(Item item, Item old) {
        return item.toMap().entrySet().stream()
                .filter(each -> !each.getValue().equals(old.get(each.getKey())))
                .map(each -> new Update.Assign(Path.of(each.getKey()), new Operand.Literal(each.getValue())));
    }

    private Item keyOf(Item item) {
        return item.only(table.key().names());
    }

    private Condition exists() {
        return new Condition.Exists(Path.of(table.key().partition().getFirst()));
    }

    private static void refusingWith(String ifConditionFails, Runnable write) {
        try {
            write.run();
        } catch (DynamoException refusal) {
            throw new EditRefusedException(refusal.type().isAnswer() ? ifConditionFails : Wording.reason(refusal));
        }
    }
}

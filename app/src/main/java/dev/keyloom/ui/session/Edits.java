package dev.keyloom.ui.session;

import dev.keyloom.exchange.sheet.Clipping;
import dev.keyloom.model.Index;
import dev.keyloom.model.ItemEdits;
import dev.keyloom.model.Lists;
import dev.keyloom.model.Table;
import dev.keyloom.model.TableEdits;
import dev.keyloom.model.Wording;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.value.Item;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The edits that several views offer, each with its name in the undo history and its effect on the selection. */
public final class Edits {
    private final Session session;

    public Edits(Session session) {
        this.session = session;
    }

    public void addTable() {
        Table table = TableEdits.newTable(session.model());
        session.edit(
                "Add table",
                model -> model.withTables(Lists.plus(model.tables(), table)),
                new Address.OfSource(Source.of(table.name())));
        session.created();
    }

    public void addIndex() {
        session.table().ifPresent(table -> {
            Index index = TableEdits.newIndex(table);
            inTable(
                    "Add index",
                    table.name(),
                    old -> old.withIndexes(Lists.plus(old.indexes(), index)),
                    new Address.OfSource(new Source(table.name(), index.name())));
            session.created();
        });
    }

    /** Opens the inspector on the item that was left half written, or on a new one in the selected item's collection. */
    public void startItem() {
        session.table().ifPresent(table -> {
            Item start = selectedItem()
                    .filter(_ -> !table.key().sort().isEmpty())
                    .map(selected -> selected.item().only(table.key().partition()))
                    .orElse(Item.EMPTY);
            session.select(session.draft()
                    .get()
                    .filter(draft -> draft.table().equals(table.name()))
                    .orElse(new Address.NewItem(table.name(), start)));
        });
    }

    /** Adds the item that is half written, or shows it with the reason why it cannot be. */
    public void finishItem() {
        unfinishedItem().ifPresent(draft -> {
            session.select(draft);
            session.attempt(() -> addItem(draft.table(), draft.start()));
        });
    }

    public boolean hasUnfinishedItem() {
        return unfinishedItem().isPresent();
    }

    public void cancelItem() {
        session.draft().set(Optional.empty());
        session.source().get().map(Address.OfSource::new).ifPresent(session::select);
    }

    public void startCopyOfItem() {
        selectedItem().ifPresent(selected -> session.select(new Address.NewItem(selected.table(), selected.item())));
    }

    public void addItem(String table, Item item) {
        inTable("Add item", table, old -> ItemEdits.add(old, item), new Address.OfItem(table, item));
        session.draft().set(Optional.empty());
    }

    public void replaceItem(String table, Item old, Item item) {
        inTable("Edit item", table, before -> ItemEdits.replace(before, old, item), new Address.OfItem(table, item));
    }

    /** Adds a spreadsheet's rows, or sets their cells on the items that have their keys. */
    public void pasteRows(String table, Clipping clipping) {
        session.editInBackground(
                "Paste rows", model -> model.withTable(table, old -> ItemEdits.merge(old, clipping.rowsFor(old))));
    }

    public void deleteItems(String table, List<Item> items) {
        String what = items.size() == 1 ? "item" : Wording.count(items.size(), "item");
        inTable("Delete " + what, table, old -> ItemEdits.remove(old, items));
        session.tell(
                items.size() == 1
                        ? "Deleted the item. Undo brings it back"
                        : "Deleted " + what + ". Undo brings them back");
    }

    /** Deletes a table with its items, or an index. */
    public void delete(Source source) {
        if (source.index() instanceof String index) {
            inTable("Delete index", source.table(), table -> TableEdits.removeIndex(table, index));
        } else {
            session.edit("Delete table", model -> TableEdits.removeTable(model, source.table()));
        }
        session.tell("Deleted " + source.label() + ". Undo brings it back");
    }

    public void inTable(String name, String table, UnaryOperator<Table> edit) {
        inTable(name, table, edit, session.selection().get());
    }

    public void inTable(String name, String table, UnaryOperator<Table> edit, Address then) {
        session.edit(name, model -> model.withTable(table, edit), then);
    }

    public Optional<Address.OfItem> selectedItem() {
        return session.selection().get() instanceof Address.OfItem item ? Optional.of(item) : Optional.empty();
    }

    private Optional<Address.NewItem> unfinishedItem() {
        return session.draft().get().filter(draft -> Session.exists(draft, session.model()));
    }
}

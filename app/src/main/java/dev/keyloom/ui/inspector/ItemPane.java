package dev.keyloom.ui.inspector;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.Styles;
import dev.keyloom.model.EditRefusedException;
import dev.keyloom.model.ItemEdits;
import dev.keyloom.model.Table;
import dev.keyloom.model.Wording;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.run.LoadedTable;
import dev.keyloom.run.Profile;
import dev.keyloom.run.sample.SampleItem;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Value;
import dev.keyloom.store.dynamo.value.ValueType;
import dev.keyloom.ui.kit.Field;
import dev.keyloom.ui.kit.Ui;
import dev.keyloom.ui.session.Address;
import dev.keyloom.ui.session.ItemActions;
import dev.keyloom.ui.session.Kinds;
import dev.keyloom.ui.session.Session;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import javafx.event.ActionEvent;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** An item, attribute by attribute. An existing one changes with each field; a new one is added as a whole. */
final class ItemPane implements Inspector.Pane, AttributeRow.Owner {
    private static final int ROWS_AT_ONCE = 40;

    private final Session session;
    private final ItemActions items;
    private final Table table;
    private final boolean isNew;
    private final Form form = new Form();
    private final VBox rowBox = Ui.column("attribute-rows");
    private final List<AttributeRow> rows = new ArrayList<>();
    private final Label refusal = Ui.named(Ui.paragraph("", "refusal"), "item-refusal", "Refusal");

    /** The attributes that have no row yet, in a very wide item. */
    private final SequencedMap<String, Value> unlisted;

    private final Button showMore = Ui.link("", this::listMore);
    private Item item;
    private int rowsMade;

    ItemPane(Session session, String tableName, Item item, boolean isNew) {
        this.session = session;
        this.items = new ItemActions(session);
        this.table = session.browsed().table(tableName).orElseThrow();
        this.item = item;
        this.isNew = isNew;
        this.unlisted = table.plain(item).toMap();
        addTitle();
        for (String key : keyRows()) {
            Value value = unlisted.remove(key);
            boolean isTyped = table.container().isEmpty() || key.equals(Table.ID);
            addRow(key, isTyped || value == null ? table.keyType(key) : value.type(), value, isTyped);
        }
        listMore();
        if (isNew) {
            table.keyNames().stream()
                    .filter(key -> !item.has(key) && !table.key().names().contains(key))
                    .forEach(key -> addRow(key, table.keyType(key), null, false));
        }
        Button addAttribute = Ui.named(
                Ui.button(
                        Feather.PLUS,
                        "Attribute",
                        () -> addRow("", ValueType.S, null, false).focus(),
                        "link"),
                "add-attribute",
                "Add an attribute");
        form.add(rowBox, showMore, addAttribute, refusal);
        Ui.show(refusal, false);
        if (isNew) {
            addCreation();
        } else {
            addFacts();
        }
    }

    @Override
    public Region node() {
        return form;
    }

    @Override
    public boolean update(Address address) {
        // A client's write to the item must not take the field from under what is being typed in it.
        if (!isNew
                && address instanceof Address.OfItem(var name, var now)
                && name.equals(table.name())
                && session.shown().get().isLive()
                && table.key().sameAs(item).test(now)
                && rows.stream().anyMatch(AttributeRow::isBeingTyped)) {
            return true;
        }
        boolean same = address.equals(
                        isNew ? new Address.NewItem(table.name(), "", item) : new Address.OfItem(table.name(), item))
                && session.browsed()
                        .table(table.name())
                        .filter(now ->
                                now.key().equals(table.key()) && now.keyTypes().equals(table.keyTypes()))
                        .isPresent();
        if (same) {
            form.refresh();
        }
        return same;
    }

    @Override
    public void rowsChanged() {
        Item changed = itemOfRows();
        if (isNew) {
            session.draft().set(Optional.of(new Address.NewItem(table.name(), "", changed)));
        } else if (!Arrays.equals(changed.stored(), item.stored())) {
            Item old = item;
            item = changed;
            try {
                items.replace(new Address.OfItem(table.name(), old), changed);
            } catch (EditRefusedException refused) {
                item = old;
                throw refused;
            }
        }
        rows.forEach(AttributeRow::accepted);
        Ui.say(refusal, "");
    }

    @Override
    public void remove(AttributeRow row) {
        rows.remove(row);
        rowBox.getChildren().remove(row);
        showingRefusal(this::rowsChanged);
    }

    @Override
    public Optional<AttributeRow> after(AttributeRow row) {
        return rows.stream().skip(rows.indexOf(row) + 1L).findFirst();
    }

    @Override
    public Map<String, ValueType> known() {
        return profile().<Map<String, ValueType>>map(Profile::attributes).orElse(Map.of());
    }

    @Override
    public List<ValueType> types() {
        return table.target().valueTypes();
    }

    @Override
    public List<String> unusedNames() {
        return known().keySet().stream().filter(name -> !item.has(name)).toList();
    }

    /** In a table that has entities, lets a new item be of another, or of none. */
    static void addEntityChoice(Form form, Session session, Address.NewItem draft) {
        List<String> names =
                session.mappings().in(draft.table()).stream().map(Mapping::name).toList();
        if (!names.isEmpty()) {
            form.addName("Entity", "None: a raw item", () -> names, draft::entity, entity -> {
                session.draft().set(Optional.empty());
                session.browsed()
                        .table(draft.table())
                        .ifPresent(table -> new ItemActions(session).start(table, entity));
            });
        }
    }

    void focusFirstGap() {
        List<AttributeRow> keys = rows.subList(0, keyRows().size());
        keys.stream()
                .filter(AttributeRow::isGap)
                .findFirst()
                .or(() -> keys.reversed().stream().findFirst())
                .ifPresent(AttributeRow::focus);
    }

    /** A key that lies deeper in a document is edited where it is. */
    private List<String> keyRows() {
        return table.key().names().stream()
                .distinct()
                .filter(key -> table.container().isEmpty() || !key.contains("/"))
                .toList();
    }

    private Optional<Profile> profile() {
        return session.shown().get().table(table.name()).map(LoadedTable::profile);
    }

    private Item itemOfRows() {
        var attributes = new LinkedHashMap<String, Value>();
        for (AttributeRow row : rows) {
            if (row.isGap()) {
                continue;
            }
            if (row.name().isEmpty()) {
                throw new EditRefusedException("The attribute needs a name");
            }
            if (attributes.put(row.name(), row.value()) != null || unlisted.containsKey(row.name())) {
                throw new EditRefusedException("The item already has an attribute " + row.name());
            }
        }
        attributes.putAll(unlisted);
        return table.storedForm().apply(ItemEdits.inOrderOf(item, attributes));
    }

    private AttributeRow addRow(String name, ValueType type, @Nullable Value value, boolean isKey) {
        var row = new AttributeRow(this, rowsMade++, name, type, value, isKey);
        rows.add(row);
        rowBox.getChildren().add(row);
        return row;
    }

    private void listMore() {
        Comparator<String> order = profile().map(Profile::displayOrder).orElse((_, _) -> 0);
        for (String name :
                unlisted.keySet().stream().sorted(order).limit(ROWS_AT_ONCE).toList()) {
            Value value = requireNonNull(unlisted.remove(name));
            addRow(name, value.type(), value, false);
        }
        showMore.setText("Show more of the other " + Wording.number(unlisted.size()));
        Ui.show(showMore, !unlisted.isEmpty());
    }

    private void addTitle() {
        var swatch = new Region();
        Label title = Ui.label("", "title");
        form.keep(() -> {
            Optional<Profile.Kind> kind = session.shown()
                    .get()
                    .table(table.name())
                    .map(_ -> session.shown().get().kindOf(new SampleItem(table.name(), item, null)));
            title.setText(isNew ? "New item" : kind.map(Profile.Kind::name).orElse("Item"));
            swatch.getStyleClass()
                    .setAll(
                            "swatch",
                            kind.map(found -> Kinds.classOf(found.number())).orElse("kind-none"));
        });
        HBox row = Ui.row("title-row", swatch, title, Ui.spacer());
        if (!isNew) {
            row.getChildren()
                    .addAll(
                            Ui.iconButton(Feather.COPY, "Duplicate the item", items::startCopy),
                            Ui.iconButton(
                                    Feather.TRASH_2,
                                    "Delete the item",
                                    () -> session.attempt(
                                            () -> items.delete(List.of(new Address.OfItem(table.name(), item))))));
        }
        form.add(row);
        if (isNew) {
            addEntityChoice(form, session, new Address.NewItem(table.name(), "", item));
        }
        form.addMessage(
                "refusal",
                () -> isNew
                        ? ""
                        : session.shown().get().problems().stream()
                                .filter(problem -> item.equals(problem.item()))
                                .findFirst()
                                .map(problem -> "Not loaded: " + problem.reason())
                                .orElse(""));
    }

    private void addCreation() {
        Runnable add = () -> showingRefusal(() -> items.add(new Address.NewItem(table.name(), "", itemOfRows())));
        rowBox.addEventHandler(ActionEvent.ACTION, entered -> {
            if (entered.getTarget() instanceof Field) {
                add.run();
            }
        });
        form.add(Ui.paragraph(
                "An attribute that is left empty is not stored. Alt+Down chooses its type.", "muted", "small"));
        form.add(Ui.row(
                "actions",
                Ui.named(Ui.button("Add item", add, Styles.ACCENT), "confirm-item", "Add item"),
                Ui.button("Cancel", items::cancel)));
    }

    private void addFacts() {
        CostLines.addItem(form, () -> table, () -> item);
        if (!table.indexes().isEmpty()) {
            form.addFact("In indexes", () -> {
                List<String> holding = session.shown().get().indexesHolding(table.name(), item).stream()
                        .map(source -> requireNonNull(source.index()))
                        .toList();
                return holding.isEmpty() ? "none" : String.join(", ", holding);
            });
        }
    }

    private void showingRefusal(Runnable edit) {
        try {
            edit.run();
        } catch (EditRefusedException refused) {
            Ui.say(refusal, refused.getMessage());
        }
    }
}

package dev.keyloom.ui.inspector;

import dev.keyloom.model.Key;
import dev.keyloom.model.Lists;
import dev.keyloom.model.Table;
import dev.keyloom.model.Wording;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.ui.kit.Ui;
import dev.keyloom.ui.session.Address;
import dev.keyloom.ui.session.Session;
import javafx.scene.layout.Region;
import org.kordamp.ikonli.feather.Feather;

/** A table or index that a client has made in the sandbox, and that the model does not have. */
final class ClientTablePane implements Inspector.Pane {
    private final Session session;
    private final Source source;
    private final Form form = new Form();

    ClientTablePane(Session session, Source source) {
        this.session = session;
        this.source = source;
        Table table = session.browsed().table(source.table()).orElseThrow();
        Key key = table.keyOf(source);
        form.add(
                Ui.label(source.label(), "title"),
                Ui.paragraph("It is in the sandbox, and not in the model.", "muted"));
        form.addFact("Partition key", () -> Wording.list(key.partition()));
        form.addFact("Sort key", () -> key.sort().isEmpty() ? "none" : Wording.list(key.sort()));
        form.addFact(
                "Items",
                () -> Wording.number(session.shown().get().sizeOf(source).items()));
        if (session.model().table(table.name()).isEmpty()) {
            Runnable adopt =
                    () -> session.edit("Add table", model -> model.withTables(Lists.plus(model.tables(), table)));
            form.add(Ui.named(
                    Ui.button(Feather.PLUS, "Add " + table.name() + " to the model", adopt),
                    "adopt-table",
                    "Add the table to the model"));
        }
    }

    @Override
    public Region node() {
        return form;
    }

    @Override
    public boolean update(Address address) {
        form.refresh();
        return address.equals(new Address.OfSource(source)) && !address.existsIn(session.model());
    }
}

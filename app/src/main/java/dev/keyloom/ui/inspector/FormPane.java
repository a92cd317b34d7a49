package dev.keyloom.ui.inspector;

import dev.keyloom.model.EditRefusedException;
import dev.keyloom.model.Model;
import dev.keyloom.model.entity.Entity;
import dev.keyloom.ui.kit.Ui;
import dev.keyloom.ui.session.Address;
import dev.keyloom.ui.session.Edits;
import dev.keyloom.ui.session.Session;
import dev.keyloom.ui.session.View;
import java.util.List;
import java.util.function.UnaryOperator;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import org.kordamp.ikonli.feather.Feather;

/** A pane that is one form for one address, and follows that address through a rename. */
abstract class FormPane<A extends Address> implements Inspector.Pane {
    final Session session;
    final Edits edits;
    final Form form = new Form();
    private A address;

    FormPane(Session session, A address) {
        this.session = session;
        this.edits = new Edits(session);
        this.address = address;
    }

    @Override
    public Region node() {
        return form;
    }

    @Override
    public boolean update(Address selected) {
        if (selected.equals(address)) {
            form.refresh();
        }
        return selected.equals(address);
    }

    A address() {
        return address;
    }

    /** Makes an edit after which what it shows has another address. */
    void rename(A renamed, String name, UnaryOperator<Model> edit) {
        A old = address;
        address = renamed;
        try {
            session.edit(name, edit, renamed);
        } catch (EditRefusedException refusal) {
            address = old;
            throw refusal;
        }
    }

    /** The way back to the entity or the pattern that it is a part of. */
    void addBackLink(String owner) {
        form.add(Ui.named(
                Ui.button(
                        Feather.CHEVRON_LEFT, owner, () -> session.navigation().select(address.owner()), "link"),
                "back",
                "Back to " + owner));
    }

    /** The findings about just this, and any advice on its keys. */
    void addFindings() {
        new FindingFields(session, () -> address).addTo(form);
        new AdviceFields(session, () -> address).addTo(form);
    }

    List<String> entityNames() {
        return session.model().entities().stream().map(Entity::name).toList();
    }

    Button linkTo(String text, Address target) {
        Button link = Ui.link(text, () -> {
            // Scale shows what an edit of the part does, so it stays in view.
            if (session.navigation().view().get() == View.SCALE
                    && target.owner().equals(address.owner())) {
                session.navigation().select(target);
            } else {
                session.navigation().go(target);
            }
        });
        link.setMinWidth(0);
        return link;
    }

    /** A link that wraps, after a mark. */
    HBox listed(String mark, String text, Address target) {
        Button link = Ui.styled(linkTo(text, target), "plain");
        link.setWrapText(true);
        link.setMinHeight(Region.USE_PREF_SIZE);
        return Ui.listed(mark, link);
    }
}

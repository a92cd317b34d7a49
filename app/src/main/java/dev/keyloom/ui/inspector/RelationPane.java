package dev.keyloom.ui.inspector;

import dev.keyloom.model.Wording;
import dev.keyloom.model.entity.Relation;
import dev.keyloom.run.pattern.Refactoring;
import dev.keyloom.ui.kit.Ui;
import dev.keyloom.ui.session.Address;
import dev.keyloom.ui.session.Session;
import java.util.function.UnaryOperator;
import org.kordamp.ikonli.feather.Feather;

/** A relation that is more than a reference: by several attributes, or with a size or a rule. */
final class RelationPane extends FormPane<Address.OfRelation> {
    RelationPane(Session session, Address.OfRelation address) {
        super(session, address);
        addBackLink(address.entity());
        form.addTitle(Ui.icon(Feather.LINK), "Relation", () -> address().relation(), other -> {
            String old = address().relation();
            rename(
                    new Address.OfRelation(address.entity(), other),
                    "Rename relation",
                    model -> Refactoring.renameRelation(model, address.entity(), old, other));
        });
        form.addDescription(() -> relation().description(), text -> change(old -> old.withDescription(text)));
        form.addChoice(
                "Parent",
                this::entityNames,
                name -> name,
                () -> relation().to(),
                parent -> change(old -> old.withTo(parent)));
        form.addNames("By", () -> relation().by(), names -> change(old -> old.withBy(names)));
        form.addMessage(
                "muted",
                () -> session.mappings()
                        .find(relation().to())
                        .map(parent -> "The attributes here that hold the parent's "
                                + (parent.identity().isEmpty() ? "identity" : Wording.list(parent.identity())) + ".")
                        .orElse(""));
        form.addHeading("Children of one parent");
        form.addFigure("Largest", () -> relation().largest(), figure -> change(old -> old.withLargest(figure)))
                .prompting("an estimate");
        form.addFigure("At most", () -> relation().max(), figure -> change(old -> old.withMax(figure)))
                .prompting("no bound");
        form.addMessage(
                "muted",
                () -> relation().embedded().isEmpty()
                        ? ""
                        : "They are embedded in %s.%s. The Changes view can take them out."
                                .formatted(relation().to(), relation().embedded()));
        form.addHeading("Derived steps");
        form.add(
                form.checkBox(
                        "Check that the parent exists",
                        () -> relation().checked(),
                        on -> change(old -> old.withChecked(on))),
                form.checkBox(
                        "Delete with the parent",
                        () -> relation().cascades(),
                        on -> change(old -> old.withCascades(on).withRetains(false))),
                form.checkBox(
                        "Keep when the parent is deleted",
                        () -> relation().retains(),
                        on -> change(old -> old.withRetains(on).withCascades(false))));
        form.addDelete(
                "Delete relation",
                () -> edits.inEntity(
                        "Delete relation",
                        address.entity(),
                        entity -> entity.withRelations(entity.relations().stream()
                                .filter(each -> !each.name().equals(address().relation()))
                                .toList())));
    }

    private Relation relation() {
        return session.model()
                .entity(address().entity())
                .flatMap(entity -> entity.relation(address().relation()))
                .orElseThrow();
    }

    private void change(UnaryOperator<Relation> change) {
        edits.inEntity(
                "Change relation",
                address().entity(),
                entity -> entity.withRelations(entity.relations().stream()
                        .map(each -> each.name().equals(address().relation()) ? change.apply(each) : each)
                        .toList()));
    }
}

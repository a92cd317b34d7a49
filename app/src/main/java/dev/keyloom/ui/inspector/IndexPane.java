package dev.keyloom.ui.inspector;

import static java.util.Objects.requireNonNull;

import dev.keyloom.model.Index;
import dev.keyloom.model.Key;
import dev.keyloom.model.Lists;
import dev.keyloom.model.TableEdits;
import dev.keyloom.model.Wording;
import dev.keyloom.model.edit.KeyChanges;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.table.IndexProjection;
import dev.keyloom.store.dynamo.table.KeySchema;
import dev.keyloom.ui.kit.Field;
import dev.keyloom.ui.kit.Segments;
import dev.keyloom.ui.kit.Ui;
import dev.keyloom.ui.session.Address;
import dev.keyloom.ui.session.Session;
import java.util.List;
import java.util.function.UnaryOperator;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.layout.FlowPane;
import org.kordamp.ikonli.feather.Feather;

/** An index: its name, scope, key and projection. */
final class IndexPane extends SourcePane {
    /** The three kinds of projection, as the switch offers them. */
    private enum Copies {
        ALL("All"),
        KEYS("Keys only"),
        SOME("Include");

        private final String label;

        Copies(String label) {
            this.label = label;
        }
    }

    /** "Include" with no attribute yet is "keys only" in the model, so the choice is held here until one is named. */
    private boolean choosingAttributes;

    IndexPane(Session session, Source source) {
        super(session, source);
        form.addTitle(Ui.icon(Feather.CORNER_DOWN_RIGHT), "Index", this::name, name -> {
            Source old = source();
            rename(
                    new Address.OfSource(new Source(old.table(), name)),
                    "Rename index",
                    model -> KeyChanges.inTable(
                            model,
                            old.table(),
                            table -> TableEdits.renameIndex(table, requireNonNull(old.index()), name)));
        });
        form.addDescription(
                () -> index().description(), text -> change("Describe index", index -> index.withDescription(text)));
        addProblems();
        var scope = new Segments<Boolean>(
                local -> local ? "Local" : "Global",
                local -> edit("Change index scope", table -> TableEdits.setLocal(table, name(), local)));
        form.keep(() -> scope.show(List.of(false, true), index().local()));
        form.add(Ui.heading("Scope"), scope);
        addKeys(index().local() ? 1 : KeySchema.MAX_ATTRIBUTES_PER_PART, index().local());
        addProjection();
        addSizes();
        form.addFact(
                "Items left out",
                () -> Wording.number(session.shown()
                                .get()
                                .sizeOf(Source.of(source().table()))
                                .items()
                        - session.shown().get().sizeOf(source()).items()));
        addDelete("Delete index");
    }

    @Override
    List<?> shape() {
        return List.of(key().partition().size(), key().sort().size(), index().local());
    }

    @Override
    Key key() {
        return index().key();
    }

    @Override
    void setKey(Key key) {
        change("Change index key", index -> index.withKey(key));
    }

    private String name() {
        return requireNonNull(source().index());
    }

    private Index index() {
        return table().index(name()).orElseThrow();
    }

    private void change(String editName, UnaryOperator<Index> change) {
        edit(editName, table -> TableEdits.changeIndex(table, name(), change));
    }

    private void project(IndexProjection projection) {
        change("Change projection", index -> index.withProjection(projection));
    }

    private Copies copies() {
        IndexProjection projection = index().projection();
        return projection.all()
                ? Copies.ALL
                : choosingAttributes || !projection.named().isEmpty() ? Copies.SOME : Copies.KEYS;
    }

    private void addProjection() {
        var chips = Ui.styled(new FlowPane(), "chips");
        Field more = Ui.styled(
                Field.line("projected", "Attribute to include", this::include)
                        .prompting("Attribute to include")
                        .suggesting(this::knownAttributes),
                "mono");
        var kinds = new Segments<Copies>(copies -> copies.label, chosen -> {
            choosingAttributes = chosen == Copies.SOME;
            project(chosen == Copies.ALL ? IndexProjection.ALL : IndexProjection.KEYS_ONLY);
            if (choosingAttributes) {
                more.focus();
            }
        });
        form.keep(() -> {
            List<String> named = index().projection().named();
            kinds.show(List.of(Copies.values()), copies());
            chips.getChildren().setAll(named.stream().map(this::chip).toList());
            if (named.contains(more.text())) {
                more.reset("");
            }
            Ui.show(chips, !named.isEmpty());
            Ui.show(more, copies() == Copies.SOME);
        });
        form.add(Ui.heading("Projection"), kinds, chips, more);
    }

    private void include(String attribute) {
        if (!attribute.isBlank()) {
            project(IndexProjection.including(Lists.plus(index().projection().named(), attribute).stream()
                    .distinct()
                    .toList()));
        }
    }

    private Button chip(String attribute) {
        Button chip = Ui.button(
                Feather.X,
                attribute,
                () -> project(IndexProjection.including(index().projection().named().stream()
                        .filter(name -> !name.equals(attribute))
                        .toList())),
                "chip");
        chip.setContentDisplay(ContentDisplay.RIGHT);
        chip.setAccessibleText("Stop including " + attribute);
        return chip;
    }
}

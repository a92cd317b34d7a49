package dev.keyloom.ui.inspector;

import dev.keyloom.ui.kit.Field;
import dev.keyloom.ui.kit.Ui;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.Ikon;

/** A column of controls that each know how to show the model again. */
final class Form extends VBox {
    private static final PseudoClass LONG = PseudoClass.getPseudoClass("long");

    private final List<Runnable> refreshers = new ArrayList<>();

    void add(Node... nodes) {
        getChildren().addAll(nodes);
    }

    /** Runs something now, and at every refresh. */
    void keep(Runnable refresher) {
        refreshers.add(refresher);
        refresher.run();
    }

    void refresh() {
        refreshers.forEach(Runnable::run);
    }

    Field showing(Field field, Supplier<String> text) {
        keep(() -> field.show(text.get()));
        return field;
    }

    void addTitle(Ikon icon, String kind, Supplier<String> name, Consumer<String> rename) {
        Field title = showing(Field.line("name", kind + " name", text -> rename.accept(text.strip())), name);
        keep(() -> title.pseudoClassStateChanged(LONG, name.get().length() > 24));
        add(Ui.row("title-row", Ui.icon(icon), Ui.growing(Ui.styled(title, "title-field"))));
    }

    void addDescription(Supplier<String> text, Consumer<String> describe) {
        int rows = Math.clamp(text.get().length() / 34 + text.get().lines().count(), 1, 10);
        add(showing(
                Ui.styled(
                        Field.lines("description", "Description", rows, describe)
                                .prompting("Add a description"),
                        "description"),
                text));
    }

    void addFact(String name, Supplier<String> value) {
        Label label = Ui.label("");
        keep(() -> label.setText(value.get()));
        add(Ui.fact(name, label));
    }

    /** A line that is there only while there is something to say. */
    void addMessage(String styleClass, Supplier<String> text) {
        Label label = Ui.paragraph("", styleClass);
        keep(() -> Ui.say(label, text.get()));
        add(label);
    }
}

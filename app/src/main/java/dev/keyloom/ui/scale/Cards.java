package dev.keyloom.ui.scale;

import dev.keyloom.ui.kit.Ui;
import dev.keyloom.ui.session.Address;
import dev.keyloom.ui.session.Session;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.geometry.HPos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** The boxes and tables that the Scale view is made of. */
final class Cards {
    private Cards() {}

    /** The kind says what its numbers are, such as "forecast" or "simulated". */
    static VBox card(String id, String title, String kind, Node... tools) {
        Label name = Ui.label(title, "strong");
        HBox head = Ui.row("actions", name, Ui.unshrinkable(Ui.label(kind, "muted")), Ui.spacer());
        head.getChildren().addAll(tools);
        return Ui.named(Ui.column("panel", head), id, title);
    }

    /** Cards of equal width and height. */
    static GridPane beside(Region... cards) {
        GridPane row = Ui.grid(
                "panels",
                IntStream.generate(() -> 100 / cards.length).limit(cards.length).toArray());
        Stream.of(cards).forEach(card -> card.setMinWidth(0));
        row.addRow(0, cards);
        return row;
    }

    /** The first columns are text, and the others figures that end flush. */
    static GridPane table(int textColumns, int... percentages) {
        GridPane table = Ui.grid("figures-table", percentages);
        table.getColumnConstraints().stream().skip(textColumns).forEach(column -> column.setHalignment(HPos.RIGHT));
        return table;
    }

    static void addRow(GridPane table, Node... cells) {
        table.addRow(table.getRowCount(), cells);
    }

    static void addHeadings(GridPane table, String... headings) {
        addRow(table, Stream.of(headings).map(Ui::heading).toArray(Node[]::new));
    }

    static Button linkTo(Session session, String text, Address address) {
        Button link = Ui.styled(Ui.link(text, () -> session.select(address)), "plain");
        link.setId("scale-" + text.replaceAll("\\W+", "-"));
        link.setMinWidth(0);
        link.pseudoClassStateChanged(
                PseudoClass.getPseudoClass("current"),
                session.selection().get().owner().equals(address));
        return link;
    }

    /** The keyboard stays on the control of the same id, or else goes to the box itself. */
    static void refill(Pane box, Node... content) {
        Optional<Node> focused =
                Optional.ofNullable(box.isFocusWithin() ? box.getScene().getFocusOwner() : null);
        focused.ifPresent(_ -> box.requestFocus());
        box.getChildren().setAll(content);
        focused.map(Node::getId).map(id -> box.lookup("#" + id)).ifPresent(Node::requestFocus);
    }
}

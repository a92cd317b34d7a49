package dev.keyloom.ui.kit;

import java.util.List;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** Suggestions beneath something that is being typed. It lies in the scene rather than in a popup, so the keyboard stays where it is. */
public final class SuggestionBox extends VBox {
    private static final PseudoClass CHOSEN = PseudoClass.getPseudoClass("chosen");

    /** One line: its text, a word on what it is, and what choosing it does. */
    public record Choice(String text, String detail, Runnable action) {}

    private List<Choice> choices = List.of();
    private int chosen;

    public SuggestionBox(String id) {
        Ui.named(Ui.styled(this, "suggestions"), id, "Suggestions");
        setManaged(false);
        setVisible(false);
    }

    /** Shows some choices and any further lines at a point of its parent, or hides if there is nothing. */
    public void show(List<Choice> offered, List<Node> footer, double x, double y) {
        choices = offered;
        getChildren()
                .setAll(Stream.concat(offered.stream().map(this::row), footer.stream())
                        .toList());
        setVisible(!getChildren().isEmpty());
        choose(0);
        applyCss();
        autosize();
        relocate(Math.max(0, Math.min(x, getParent().getLayoutBounds().getWidth() - getWidth() - 8)), y);
    }

    /** Takes a key that picks among the choices, and says whether it was one. */
    public boolean handle(KeyEvent key) {
        if (!isVisible() || choices.isEmpty() || key.isShortcutDown()) {
            return false;
        }
        switch (key.getCode()) {
            case UP -> choose(chosen - 1);
            case DOWN -> choose(chosen + 1);
            case ENTER, TAB -> take(choices.get(chosen));
            case ESCAPE -> setVisible(false);
            default -> {
                return false;
            }
        }
        key.consume();
        return true;
    }

    public static HBox line(Label text, String detail) {
        return Ui.row("suggestion", text, Ui.spacer(), Ui.unshrinkable(Ui.label(detail, "muted")));
    }

    private Node row(Choice choice) {
        HBox row = line(Ui.label(Ui.oneLine(choice.text()), "mono"), choice.detail());
        row.setOnMousePressed(press -> {
            press.consume();
            take(choice);
        });
        return row;
    }

    private void take(Choice choice) {
        setVisible(false);
        choice.action().run();
    }

    private void choose(int position) {
        chosen = Math.floorMod(position, Math.max(1, choices.size()));
        for (int i = 0; i < choices.size(); i++) {
            getChildren().get(i).pseudoClassStateChanged(CHOSEN, i == chosen);
        }
    }
}

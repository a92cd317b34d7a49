package dev.keyloom.ui.playground;

import dev.keyloom.run.Sample;
import dev.keyloom.ui.kit.Ui;
import dev.keyloom.ui.session.Session;
import dev.keyloom.workspace.Latest;
import java.util.Optional;
import javafx.css.PseudoClass;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.fxmisc.richtext.CodeArea;

/** The suggestions under the caret. It lies in the scene rather than in a popup, so the editor keeps the keyboard. */
final class SuggestionList extends VBox {
    private static final PseudoClass CHOSEN = PseudoClass.getPseudoClass("chosen");

    private final CodeArea editor;
    private final Session session;
    private final Latest lookup;
    private Completions shown = Completions.NONE;
    private int chosen;

    SuggestionList(CodeArea editor, Session session) {
        this.editor = editor;
        this.session = session;
        this.lookup = new Latest(session.threads());
        Ui.named(Ui.styled(this, "suggestions"), "suggestions", "Suggestions");
        setManaged(false);
        setVisible(false);
        editor.addEventFilter(KeyEvent.KEY_PRESSED, this::keyPressed);
        editor.addEventHandler(KeyEvent.KEY_TYPED, key -> {
            if (!key.isShortcutDown() && key.getCharacter().matches("[\\w\"'.#-]")) {
                session.threads().ui().execute(this::suggest);
            }
        });
        editor.caretPositionProperty().subscribe((_, _) -> close());
        editor.focusedProperty().subscribe((_, _) -> close());
    }

    private void suggest() {
        String text = editor.getText();
        int caret = editor.getCaretPosition();
        Sample sample = session.sample().get();
        lookup.ask(() -> Completions.at(text, caret, sample), this::show);
    }

    private void show(Completions completions) {
        shown = completions;
        getChildren().setAll(completions.suggestions().stream().map(this::row).toList());
        editor.layout();
        Optional<Bounds> caret = editor.getCaretBounds().map(getParent()::screenToLocal);
        setVisible(!getChildren().isEmpty() && caret.isPresent());
        if (isVisible()) {
            choose(0);
            applyCss();
            autosize();
            double right = getParent().getLayoutBounds().getWidth() - getWidth() - 8;
            relocate(
                    Math.max(0, Math.min(caret.orElseThrow().getMinX() - 16, right)),
                    caret.orElseThrow().getMaxY() + 4);
        }
    }

    private Node row(Completions.Suggestion suggestion) {
        HBox row = Ui.row(
                "suggestion",
                Ui.label(Ui.oneLine(suggestion.text()), "mono"),
                Ui.spacer(),
                Ui.unshrinkable(Ui.label(suggestion.detail(), "muted")));
        row.setOnMousePressed(_ -> insert(suggestion));
        return row;
    }

    private void choose(int position) {
        chosen = Math.floorMod(position, getChildren().size());
        for (int i = 0; i < getChildren().size(); i++) {
            getChildren().get(i).pseudoClassStateChanged(CHOSEN, i == chosen);
        }
    }

    private void insert(Completions.Suggestion suggestion) {
        editor.replaceText(shown.replaced().start(), shown.replaced().end(), suggestion.text());
        close();
    }

    private void close() {
        lookup.cancel();
        setVisible(false);
    }

    private void keyPressed(KeyEvent key) {
        if (key.getCode() == KeyCode.SPACE && key.isControlDown()) {
            suggest();
            key.consume();
        } else if (isVisible() && !key.isShortcutDown()) {
            switch (key.getCode()) {
                case UP -> choose(chosen - 1);
                case DOWN -> choose(chosen + 1);
                case ENTER, TAB -> insert(shown.suggestions().get(chosen));
                case ESCAPE -> close();
                default -> {
                    return;
                }
            }
            key.consume();
        }
    }
}

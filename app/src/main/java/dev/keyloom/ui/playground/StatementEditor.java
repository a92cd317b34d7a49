package dev.keyloom.ui.playground;

import dev.keyloom.model.Target;
import dev.keyloom.store.syntax.Span;
import dev.keyloom.store.syntax.Stretch;
import dev.keyloom.ui.kit.Ui;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.InvalidationListener;
import javafx.scene.TraversalDirection;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.LineNumberFactory;
import org.fxmisc.richtext.model.StyleSpansBuilder;
import org.jspecify.annotations.Nullable;

/** The editor of PartiQL and SQL: colours from the real lexer, and a refusal underlined where it is. */
final class StatementEditor extends CodeArea {
    /** Twice what a statement may have. A pasted file is refused, and need not be coloured first. */
    private static final int MAX_COLOURED_LENGTH = 16_384;

    private final PlaygroundViewModel model;
    private final Supplier<Target> target;

    StatementEditor(PlaygroundViewModel model, Supplier<Target> target) {
        this.target = target;
        this.model = model;
        Ui.named(this, "statement", target.get().language() + " statement");
        setWrapText(true);
        setParagraphGraphicFactory(LineNumberFactory.get(this));
        textProperty().subscribe((_, text) -> {
            colour(null);
            model.statement().set(text);
        });
        model.statement().subscribe(text -> {
            if (!text.equals(getText())) {
                replaceText(text);
            }
        });
        // Not a change listener: after more typing, an equal refusal has to be underlined again.
        model.result().addListener((InvalidationListener)
                _ -> colour(model.result().get() instanceof Result.Refused refused ? refused.span() : null));
        focusedProperty().subscribe((_, _) -> model.remember());
        addEventHandler(KeyEvent.KEY_PRESSED, this::keyPressed);
    }

    private void keyPressed(KeyEvent key) {
        if (key.getCode() == KeyCode.TAB && !key.isConsumed()) {
            requestFocusTraversal(key.isShiftDown() ? TraversalDirection.PREVIOUS : TraversalDirection.NEXT);
            key.consume();
        } else if (key.getCode() == KeyCode.ENTER && key.isShortcutDown()) {
            model.run();
            key.consume();
        }
    }

    private void colour(@Nullable Span wrong) {
        int length = getLength();
        if (length == 0 || length > MAX_COLOURED_LENGTH) {
            return;
        }
        var spans = new StyleSpansBuilder<Collection<String>>();
        int end = 0;
        for (Stretch token : Completions.tokensOf(getText(), target.get())) {
            spans.add(List.of(), token.span().start() - end);
            end = token.span().end();
            spans.add(
                    List.of(token.kind().name().toLowerCase(Locale.ROOT).replace('_', '-')),
                    end - token.span().start());
        }
        setStyleSpans(0, spans.add(List.of(), length - end).create());
        if (wrong != null && wrong.start() < wrong.end() && wrong.end() <= length) {
            setStyleSpans(
                    wrong.start(),
                    getStyleSpans(wrong.start(), wrong.end())
                            .mapStyles(styles -> Stream.concat(styles.stream(), Stream.of("wrong"))
                                    .toList()));
        }
    }
}

package dev.keyloom.ui.kit;

import javafx.animation.PauseTransition;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressIndicator;
import javafx.scene.layout.HBox;
import javafx.util.Duration;

/** A spinner with a word on what is going on. It appears only for work that takes long enough to be noticed. */
public final class Busy extends HBox {
    private static final Duration UNNOTICED = Duration.millis(200);

    private final Label text = Ui.label("");
    private final PauseTransition delay = new PauseTransition(UNNOTICED);
    private boolean busy;

    /** With any controls, such as one to cancel, after the text. */
    public Busy(Node... controls) {
        getStyleClass().add("busy");
        getChildren().add(text);
        getChildren().addAll(controls);
        Ui.show(this, false);
        delay.setOnFinished(_ -> {
            text.setGraphic(new ProgressIndicator());
            Ui.show(this, true);
        });
    }

    public void start(String what) {
        text.setText(what);
        if (!busy) {
            delay.playFromStart();
        }
        busy = true;
    }

    public void stop() {
        busy = false;
        delay.stop();
        text.setGraphic(null);
        Ui.show(this, false);
    }
}

package dev.keyloom.ui.shell;

import dev.keyloom.ui.session.View;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import javafx.animation.AnimationTimer;

/** Waits for a model to be shown, turns to the views that a visit begins with, and quits. */
public final class Walkthrough extends AnimationTimer {
    private static final int FRAMES_A_VIEW = 45;

    private final Desktop desktop;
    private final Deque<View> views = new ArrayDeque<>(List.of(View.PATTERNS, View.PLAYGROUND, View.PARTITIONS));
    private int frames;

    public Walkthrough(Desktop desktop) {
        this.desktop = desktop;
    }

    @Override
    public void handle(long now) {
        desktop.frontWindow().flatMap(MainWindow::session).ifPresent(session -> {
            if (++frames % FRAMES_A_VIEW == 0) {
                Optional.ofNullable(views.poll())
                        .ifPresentOrElse(session.navigation().view()::set, desktop::quit);
            }
        });
    }
}

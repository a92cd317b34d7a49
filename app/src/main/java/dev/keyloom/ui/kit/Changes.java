package dev.keyloom.ui.kit;

import javafx.beans.value.ObservableValue;

/** One listener on several values. */
public final class Changes {
    private Changes() {}

    public static void listen(Runnable listener, ObservableValue<?>... values) {
        for (ObservableValue<?> value : values) {
            value.addListener((_, _, _) -> listener.run());
        }
    }
}

package dev.keyloom.ui.kit;

import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import javafx.scene.input.KeyCombination;
import org.jspecify.annotations.Nullable;

/** One thing that a user can ask for. The menu, the palette and the shortcut all come from it. */
public record Command(
        Supplier<String> label, @Nullable KeyCombination shortcut, BooleanSupplier enabled, Runnable action) {
    public static Command of(String label, Runnable action) {
        return new Command(() -> label, null, () -> true, action);
    }

    /** Gives it a shortcut, such as "Shortcut+S", where Shortcut is the platform's Ctrl or Cmd. */
    public Command on(String keys) {
        return new Command(label, KeyCombination.valueOf(keys), enabled, action);
    }

    public Command when(BooleanSupplier condition) {
        return new Command(label, shortcut, condition, action);
    }

    public Command labelled(Supplier<String> changing) {
        return new Command(changing, shortcut, enabled, action);
    }

    public void runIfEnabled() {
        if (enabled.getAsBoolean()) {
            action.run();
        }
    }
}

package dev.keyloom.ui.kit;

import java.util.Optional;
import javafx.scene.input.KeyEvent;

/** What key events mean in a grid. */
public final class Keys {
    private Keys() {}

    /** The character that was typed, unless it was a command. */
    public static Optional<String> characterOf(KeyEvent key) {
        // AltGr, which types characters, shows as Ctrl and Alt together.
        boolean command = key.isMetaDown() || key.isControlDown() != key.isAltDown();
        return Optional.of(key.getCharacter())
                .filter(typed -> !command && !typed.isEmpty() && !Character.isISOControl(typed.charAt(0)));
    }
}

package dev.keyloom.ui.kit;

import javafx.scene.Node;
import javafx.scene.Scene;

/** A node in which something can be typed and not yet be part of the model. */
public interface Editing {
    /** Hands over what was typed, and says whether it was accepted. */
    boolean finishEditing();

    /** Finishes whatever is being typed in a scene, as a command must before it acts on the model. */
    static boolean finishIn(Scene scene) {
        for (Node node = scene.getFocusOwner(); node != null; node = node.getParent()) {
            if (node instanceof Editing editing) {
                return editing.finishEditing();
            }
        }
        return true;
    }
}

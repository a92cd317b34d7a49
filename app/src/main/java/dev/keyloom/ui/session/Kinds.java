package dev.keyloom.ui.session;

import dev.keyloom.model.Model;
import dev.keyloom.model.entity.Entity;

/** The colours of entities. */
public final class Kinds {
    /** How many there are. The stylesheet defines them as kind-0 and up. */
    private static final int COLOURS = 10;

    private Kinds() {}

    public static String classOf(int number) {
        return "kind-" + number % COLOURS;
    }

    /** By the entity's place in the model. */
    public static String classOf(Model model, String entity) {
        int position = model.entities().stream().map(Entity::name).toList().indexOf(entity);
        return position < 0 ? "kind-none" : classOf(position);
    }
}

package dev.keyloom.run.form;

/** One field of an action. */
public sealed interface Place permits Slot, Place.KeyValue, Place.Placeholder {
    record KeyValue(String attribute) implements Place {}

    /** What a "#name" or a ":value" of the action's expressions stands for. */
    record Placeholder(String text) implements Place {
        public boolean isName() {
            return text.startsWith("#");
        }
    }
}

package dev.keyloom.run.form;

/** A field of the form that cannot be used. */
public final class FieldException extends RuntimeException {
    private final int action;
    private final transient Place place;

    FieldException(int action, Place place, String reason) {
        super(reason);
        this.action = action;
        this.place = place;
    }

    /** The position of the action that has the field. */
    public int action() {
        return action;
    }

    public Place place() {
        return place;
    }
}

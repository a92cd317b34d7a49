package dev.keyloom.check;

import dev.keyloom.model.Wording;

/** The kinds of finding. Their ids are stable. */
public enum Rule {
    /** A table or index that the database would refuse. */
    INVALID_TABLE,
    /** A sample item that the database would refuse, or that breaks what its entity declares. */
    INVALID_ITEM,
    INVALID_ENTITY,
    INVALID_PATTERN,
    KEY_COLLISION,
    KEY_NOT_UNIQUE,
    UNSERVED_PATTERN,
    FAILED_EXAMPLE,
    FEED_MISSES_DELETES;

    public String id() {
        return Wording.word(this).replace('_', '-');
    }
}

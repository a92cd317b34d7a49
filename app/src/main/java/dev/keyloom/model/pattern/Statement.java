package dev.keyloom.model.pattern;

import io.soabase.recordbuilder.core.RecordBuilder;

/** A step in the database's own language, in which ":name" stands for a parameter. */
@RecordBuilder
public record Statement(String text, String description, String each, String when)
        implements Step, StatementBuilder.With {
    public static Statement of(String text) {
        return new Statement(text, "", "", "");
    }
}

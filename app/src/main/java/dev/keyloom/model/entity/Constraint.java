package dev.keyloom.model.entity;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;

/**
 * A rule about an entity in its designer's words, and in a form that can be checked if it has one.
 *
 * @param unique attributes that no two items agree in
 * @param many attributes that any number of items may agree in
 * @param holds a condition that every item meets
 */
@RecordBuilder
public record Constraint(String says, List<String> unique, List<String> many, String holds, String description)
        implements ConstraintBuilder.With {
    public Constraint {
        unique = List.copyOf(unique);
        many = List.copyOf(many);
    }

    public static Constraint saying(String words) {
        return new Constraint(words, List.of(), List.of(), "", "");
    }
}

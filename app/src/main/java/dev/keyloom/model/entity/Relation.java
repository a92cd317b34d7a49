package dev.keyloom.model.entity;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/**
 * The way from a child to its parent.
 *
 * @param by the child's attributes that hold the parent's identity, in its order
 * @param largest an estimate of the most children of one parent
 * @param max the most that the application allows
 * @param checked whether a new child makes sure that its parent exists
 * @param cascades whether deleting the parent deletes its children
 * @param retains whether they outlive it on purpose
 * @param embedded the parent's attribute that holds its children, or empty if they are items of their own
 */
@RecordBuilder
public record Relation(
        String name,
        String description,
        String to,
        List<String> by,
        Optional<BigDecimal> largest,
        Optional<BigDecimal> max,
        boolean checked,
        boolean cascades,
        boolean retains,
        String embedded)
        implements RelationBuilder.With {
    public Relation {
        by = List.copyOf(by);
    }

    public static Relation of(String name, String to, List<String> by) {
        return new Relation(name, "", to, by, Optional.empty(), Optional.empty(), false, false, false, "");
    }
}

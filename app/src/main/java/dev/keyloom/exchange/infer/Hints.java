package dev.keyloom.exchange.infer;

import java.util.List;

/**
 * What a file says about the entities of one table. Where a hint and the items disagree, the items win.
 *
 * @param typeAttribute the attribute in which items name their entity; empty if the file does not say
 */
public record Hints(String typeAttribute, List<Outline> outlines) {
    public static final Hints NONE = new Hints("", List.of());

    public Hints {
        outlines = List.copyOf(outlines);
    }
}

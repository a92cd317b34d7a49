package dev.keyloom.run.plan;

import static java.util.stream.Collectors.toMap;

import dev.keyloom.model.expression.Expression;
import dev.keyloom.model.expression.Term;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What keeps apart the actions of a write that {@link Coincidences} does not merge: nothing is its own parent, and nobody
 * follows themself.
 *
 * @param own the term for each attribute of the item that is written
 */
record Separation(Mapping mapping, Function<String, Term> own, Mappings mappings) {
    /** What the values have to meet. */
    List<Expression> of(List<Parent> parents, List<ParentAction> actions) {
        List<Parent> written = parents.stream()
                .filter(parent -> actions.stream()
                        .anyMatch(action -> action.link().equals(parent.link()) && action.isOnParentItself()))
                .toList();
        var needs = new ArrayList<Expression>();
        for (int i = 0; i < written.size(); i++) {
            Parent parent = written.get(i);
            if (parent.link().parent().equals(mapping)) {
                needs.add(parent.differsFrom(mapping.keyInputs().stream().collect(toMap(name -> name, own))));
            }
            fromHost(parent).forEach(needs::add);
            written.stream()
                    .skip(i + 1L)
                    .filter(other -> ParentAction.joinAPair(parent.link(), other.link()))
                    .forEach(other -> needs.add(parent.differsFrom(other.key())));
        }
        return needs;
    }

    /** The write of an embedded item is already an action on its host. */
    private Stream<Expression> fromHost(Parent parent) {
        return mappings.parentsOf(mapping).stream()
                .filter(link -> link.embeds()
                        && link.parent().equals(parent.link().parent())
                        && mappings.target().transactsOnEachItemOnce())
                .map(host -> {
                    if (host.relation().by().equals(parent.link().relation().by())) {
                        throw new DesignException(
                                "%s is inside its %s, which a transaction can name only once. Remove the count or copy between them: whoever reads the %2$s has both"
                                        .formatted(mapping.name(), host.parent().name()));
                    }
                    return parent.differsFrom(Parent.of(host, own).key());
                });
    }
}

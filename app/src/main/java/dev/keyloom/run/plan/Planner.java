package dev.keyloom.run.plan;

import dev.keyloom.model.expression.Expression;
import dev.keyloom.model.expression.ExpressionReader;
import dev.keyloom.model.expression.Order;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.model.pattern.Intent;
import dev.keyloom.store.dynamo.request.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Derives the cheapest steps that the keys allow. What cannot be served gets a {@link DesignException} that says what is missing. */
public final class Planner {
    private Planner() {}

    /** An offline read may scan. The intent has passed {@link #requireSound}. */
    public static Derivation derive(Intent intent, boolean offline, Mappings mappings) {
        List<Mapping> entities =
                intent.entities().stream().map(mappings::require).toList();
        entities.forEach(Planner::requireKeys);
        var notes = new ArrayList<String>();
        if (intent.kind() == Intent.Kind.READ) {
            return new Derivation(
                    new ReadPlanner(mappings, offline, notes).plan(intent, entities), Expression.always(), notes);
        }
        return new WritePlanner(mappings, notes).plan(intent, entities.getFirst());
    }

    /** Refuses an intent that cannot be read, or that names what is not there. */
    public static void requireSound(Intent intent, Mappings mappings) {
        if (intent.entities().isEmpty() || (intent.entities().size() > 1 && intent.kind() != Intent.Kind.READ)) {
            throw new DesignException(
                    intent.entities().isEmpty() ? "The intent names no entity" : "A write is of one entity");
        }
        List<Mapping> entities =
                intent.entities().stream().map(mappings::require).toList();
        Mapping first = entities.getFirst();
        Mapping result = intent.hop().isEmpty()
                ? first
                : mappings.link(first, intent.hop()).parent();
        if (entities.size() > 1 && !(intent.hop().isEmpty() && intent.tally().isNone())) {
            throw new DesignException("A count, a sum or a hop is of one entity");
        }
        Stream.of(
                        ExpressionReader.condition(intent.where()).attributes(),
                        ExpressionReader.order(intent.orderBy()).names(),
                        intent.changes().attributes())
                .flatMap(List::stream)
                .forEach(name -> requireInAny(entities, name));
        Stream.concat(
                        intent.attributes().stream(),
                        Stream.of(intent.tally().sum()).filter(sum -> !sum.isEmpty()))
                .forEach(name -> requireInAny(intent.hop().isEmpty() ? entities : List.of(result), name));
    }

    /** Refuses an entity that has no table, or no template for a key of its table. */
    public static void requireKeys(Mapping mapping) {
        mapping.embedding()
                .filter(inside -> inside.host().embedding().isPresent())
                .ifPresent(inside -> {
                    throw new DesignException("%s lies two levels deep, and is read and written with its %s"
                            .formatted(mapping.name(), inside.host().name()));
                });
        if (!mapping.hasTable()) {
            throw new DesignException(mapping.name() + " is in no table");
        }
        if (mapping.table().key().partition().isEmpty()) {
            throw new DesignException(mapping.table().name() + " has no partition key");
        }
        mapping.table().key().names().forEach(mapping.keys()::template);
    }

    /** What an item must meet to be in a table or index, and a condition does not make sure of. */
    public static Expression unmetMembership(Mapping mapping, Source source, Expression where) {
        return new Route(Lookup.withoutKey(mapping, source, where), Order.NONE, List.of()).unmetMembership();
    }

    /** Refuses an attribute that none of some entities has. */
    public static void requireInAny(List<Mapping> entities, String attribute) {
        if (entities.stream().allMatch(mapping -> mapping.attribute(attribute).isEmpty())) {
            entities.getFirst().require(attribute);
        }
    }

    /**
     * A condition on several entities, as it applies to one of them. An attribute that it lacks is followed along a
     * relation among them, and a test that then still names one is not about this entity.
     */
    public static Expression restrict(Expression where, Mapping one, List<Mapping> all, Mappings mappings) {
        Expression translated = where;
        for (Mapping child : all) {
            for (Mappings.Link link : mappings.parentsOf(child)) {
                if (all.contains(link.parent())
                        && !child.equals(link.parent())
                        && (one.equals(child) || one.equals(link.parent()))) {
                    for (var pair : link.childAttributes().entrySet()) {
                        String from = one.equals(child) ? pair.getKey() : pair.getValue();
                        String to = one.equals(child) ? pair.getValue() : pair.getKey();
                        // The parent is named first, so a name that both have is the parent's.
                        boolean meansOther = one.attribute(from).isEmpty()
                                || (one.equals(child)
                                        && all.getFirst().equals(link.parent())
                                        && !where.attributes().contains(to));
                        translated = meansOther ? translated.map(leaf -> leaf.renamed(from, to)) : translated;
                    }
                }
            }
        }
        return translated.only(conjunct -> conjunct.attributes().stream()
                .allMatch(name -> one.attribute(name).isPresent()));
    }
}

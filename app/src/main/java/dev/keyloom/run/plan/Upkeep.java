package dev.keyloom.run.plan;

import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.Duplicate;
import dev.keyloom.model.expression.Expression;
import dev.keyloom.model.expression.Term;
import dev.keyloom.model.mapping.Counter;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The duplicated data that hangs on a relation. */
final class Upkeep {
    private Upkeep() {}

    /** The parent's counts of these children that are kept in the transaction. */
    static List<Attribute> countsOf(Mappings.Link link, Mappings mappings) {
        return countsOf(link, Duplicate.Upkeep.TRANSACTION, mappings);
    }

    static List<Attribute> countsOf(Mappings.Link link, Duplicate.Upkeep way, Mappings mappings) {
        return mappings.countsIn(link).stream()
                .filter(count -> count.counts().orElseThrow().kept() == way)
                .toList();
    }

    /** The counts of them that are kept in the transaction, apart from the parent. */
    static List<Counter> countersOf(Mappings.Link link, Mappings mappings) {
        return mappings.countersOf(link).stream()
                .filter(counter -> counter.count().counts().orElseThrow().kept() == Duplicate.Upkeep.TRANSACTION)
                .toList();
    }

    static boolean isCounted(Mappings.Link link, Mappings mappings) {
        return !countsOf(link, mappings).isEmpty()
                || !countersOf(link, mappings).isEmpty();
    }

    /** For each of the child's attributes that is a copy along this relation and is kept in one of these ways, the parent's attribute. */
    static Map<String, String> copiesOf(Mappings.Link link, Duplicate.Upkeep... ways) {
        var copies = new LinkedHashMap<String, String>();
        for (Attribute attribute : link.child().attributes()) {
            attribute
                    .copies()
                    .filter(copy -> link.child().entity().wayTo(copy.owner()).equals(Optional.of(link.relation()))
                            && List.of(ways).contains(copy.kept()))
                    .ifPresent(copy -> copies.put(
                            attribute.name(),
                            link.parent().require(copy.member()).name()));
        }
        return copies;
    }

    /** That an attribute has not changed since an earlier step read it. */
    static Expression stillIs(Mapping mapping, String attribute, String result) {
        Term was = new Term.Earlier(result, attribute);
        Expression same = Expression.equal(Term.own(attribute), was);
        Expression neither = new Expression.Not(new Expression.HasValue(Term.own(attribute)))
                .and(new Expression.Not(new Expression.HasValue(was)));
        return mapping.require(attribute).is(Attribute.Trait.OPTIONAL)
                ? Expression.anyOf(List.of(same, neither))
                : same;
    }
}

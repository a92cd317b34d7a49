package dev.keyloom.run.plan;

import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.Duplicate;
import dev.keyloom.model.expression.Expression;
import dev.keyloom.model.expression.Term;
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
        return link.parent().attributes().stream()
                .filter(attribute -> attribute
                        .counts()
                        .filter(count -> count.kept() == way
                                && count.owner().equals(link.child().name()))
                        .filter(count -> mappings.counted(link.parent(), count).equals(link))
                        .isPresent())
                .toList();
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

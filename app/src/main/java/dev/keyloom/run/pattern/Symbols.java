package dev.keyloom.run.pattern;

import dev.keyloom.model.Wording;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.model.expression.Expression;
import dev.keyloom.model.expression.ExpressionReader;
import dev.keyloom.model.expression.Term;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.pattern.Request;
import dev.keyloom.model.pattern.Tally;
import dev.keyloom.run.plan.Planner;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.stream.Stream;

/** The parameters and results that a pattern's steps name, gathered as they are compiled in order. */
final class Symbols {
    private final SequencedMap<String, Parameter> parameters = new LinkedHashMap<>();
    private final Map<String, List<Mapping>> results = new HashMap<>();
    private final Set<String> totals = new HashSet<>();
    private final Set<String> mayBeAbsent = new HashSet<>();

    List<Parameter> parameters() {
        return parameters.values().stream()
                .map(each -> new Parameter(each.name(), each.type(), each.source(), !mayBeAbsent.contains(each.name())))
                .toList();
    }

    void defineResult(Request request, List<Mapping> entities, List<Mapping> inside) {
        results.put(request.resultName(), entities);
        inside.forEach(embedded -> results.put(embedded.name(), List.of(embedded)));
        totals.remove(request.resultName());
        if (!request.tally().isNone()) {
            totals.add(request.resultName());
        }
    }

    /** The entities of an earlier result. */
    List<Mapping> result(String name) {
        if (results.get(name) instanceof List<Mapping> entities) {
            return entities;
        }
        throw new DesignException(Wording.unknown("No earlier step reads", name, results.keySet()));
    }

    /** What an attribute takes when nothing says otherwise: the current item's in a repetition, or else the parameter of its name. */
    Term byName(String attribute, String each) {
        boolean inRow = !each.isEmpty()
                && result(each).stream()
                        .anyMatch(mapping -> mapping.attribute(attribute).isPresent());
        return inRow ? new Term.Earlier(each, attribute) : new Term.Parameter(attribute);
    }

    /** Says that a parameter need not be given, unless an earlier step has needed it. */
    void allowAbsent(String name) {
        if (!parameters.containsKey(name)) {
            mayBeAbsent.add(name);
        }
    }

    /** Notes a term that stands for a value of an attribute. */
    void use(Term term, Mapping mapping, String attribute) {
        term.leaves().filter(Term.Own.class::isInstance).forEach(own -> mapping.require(((Term.Own) own).attribute()));
        use(
                term,
                mapping.attribute(attribute).map(Attribute::type),
                Optional.of(new Parameter.Origin(mapping.name(), attribute)));
    }

    /** Notes a term, which is of a type if that is known. */
    void use(Term term, Optional<AttributeType> type, Optional<Parameter.Origin> origin) {
        term.leaves().forEach(leaf -> {
            if (leaf instanceof Term.Parameter(var name)
                    && !(parameters.get(name) instanceof Parameter known
                            && known.type().isPresent())) {
                parameters.put(name, new Parameter(name, type, origin, true));
            } else if (leaf instanceof Term.Earlier(var result, var attribute)) {
                requireIn(result, attribute);
            }
        });
    }

    /** Notes a condition on an entity's attributes. */
    void use(Expression condition, Mapping mapping) {
        condition.attributes().stream()
                .filter(name -> !mapping.table().keyNames().contains(name))
                .forEach(mapping::require);
        condition.tests().forEach(terms -> {
            Optional<String> attribute = terms.stream()
                    .flatMap(term -> term instanceof Term.Own own && own.is(own.attribute())
                            ? Stream.of(own.attribute())
                            : Stream.empty())
                    .findFirst();
            // What a collection is tested against is one of its members, of whatever type.
            Optional<AttributeType> type = attribute
                    .map(name -> mapping.attribute(name).map(Attribute::type).orElseGet(() -> typeOfKey(mapping, name)))
                    .map(known -> known == AttributeType.STRING_SET ? AttributeType.STRING : known)
                    .filter(known -> known.stored().isScalar() || known == AttributeType.BOOLEAN);
            terms.forEach(term -> use(term, type, attribute.map(name -> new Parameter.Origin(mapping.name(), name))));
        });
    }

    /** Reads and notes a condition that comes before any item is looked at. */
    Expression guard(String text) {
        Expression guard = ExpressionReader.condition(text);
        guard.attributes().stream().findFirst().ifPresent(name -> {
            throw new DesignException(
                    "\"%s\" is tested before any item is read. For the parameter, write :%s".formatted(text, name));
        });
        guard.tests()
                .forEach(terms -> terms.forEach(term -> {
                    if (terms.size() == 1 && term instanceof Term.Parameter(var name)) {
                        allowAbsent(name);
                    }
                    use(term, Optional.empty(), Optional.empty());
                }));
        return guard;
    }

    private void requireIn(String result, String attribute) {
        if (!totals.contains(result)) {
            Planner.requireInAny(result(result), attribute);
        } else if (!attribute.equals(Tally.TOTAL)) {
            throw new DesignException(
                    "%s is a count or a sum, which is written $%1$s.%s".formatted(result, Tally.TOTAL));
        }
    }

    private static AttributeType typeOfKey(Mapping mapping, String key) {
        return AttributeType.storedAs(mapping.table().keyType(key));
    }
}

package dev.keyloom.model.edit;

import static java.util.stream.Collectors.toSet;

import dev.keyloom.model.EditRefusedException;
import dev.keyloom.model.Model;
import dev.keyloom.model.entity.Constraint;
import dev.keyloom.model.entity.Entity;
import dev.keyloom.model.entity.Shards;
import dev.keyloom.model.expression.Term;
import dev.keyloom.model.pattern.AccessPattern;
import dev.keyloom.model.pattern.Intent;
import dev.keyloom.model.pattern.Request;
import dev.keyloom.model.pattern.Tally;
import dev.keyloom.model.template.KeyTemplate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Renames one entity's attribute in its templates and items, in other entities' copies of it, and in intents and steps. */
public record AttributeRename(String entity, String from, String to) {
    public Model applyTo(Model model) {
        Entity owner = model.entity(entity)
                .orElseThrow(() -> new EditRefusedException("There is no entity " + entity + " any more"));
        Texts.requireFreeAttribute(owner, from, to);
        if (!from.equals(to) && owner.items().stream().anyMatch(item -> item.has(to))) {
            throw new EditRefusedException("Some of the items already have an attribute " + to);
        }
        Model renamed = model.withEntity(entity, own -> inOwner(keepingKey(own, model)))
                .withEachEntity(this::inCopies)
                .withEachPattern(pattern -> inPattern(pattern, model));
        return owner.attribute(from)
                        .filter(attribute -> !attribute.references().isEmpty())
                        .isPresent()
                ? EntityRename.followRelation(renamed, entity, from, to)
                : renamed;
    }

    /** A condition in which the parameter of the old name has the new one. */
    public String inParametersOf(String condition) {
        return Texts.inCondition(
                condition, leaf -> leaf.equals(new Term.Parameter(from)) ? new Term.Parameter(to) : leaf);
    }

    /** An attribute that was a key by its name alone now needs a template to be one. */
    private Entity keepingKey(Entity owner, Model model) {
        if (owner.keys().containsKey(from)
                || model.tableOf(owner)
                        .filter(table -> table.keyNames().contains(from))
                        .isEmpty()) {
            return owner;
        }
        var keys = new LinkedHashMap<>(owner.keys());
        keys.put(from, KeyTemplate.of(from).text());
        return owner.withKeys(keys);
    }

    private Entity inOwner(Entity owner) {
        return EntityEdits.withEachItem(owner, item -> item.renamed(from, to))
                .withIdentity(all(owner.identity()))
                .withAttributes(owner.attributes().stream()
                        .map(attribute -> attribute
                                .withName(name(attribute.name()))
                                .withShards(
                                        attribute.shards().isRandom()
                                                ? attribute.shards()
                                                : new Shards(
                                                        attribute.shards().count(),
                                                        name(attribute.shards().by()))))
                        .toList())
                .withRelations(owner.relations().stream()
                        .map(relation -> relation.withBy(all(relation.by())))
                        .toList())
                .withConstraints(owner.constraints().stream()
                        .map(rule -> new Constraint(
                                rule.says(),
                                all(rule.unique()),
                                all(rule.many()),
                                Texts.inCondition(rule.holds(), this::own)))
                        .toList())
                .withKeys(Texts.inMap(owner.keys(), key -> key, template -> Texts.inTemplate(template, from, to)))
                .withSparse(Texts.inMap(
                        owner.sparse(), index -> index, condition -> Texts.inCondition(condition, this::own)));
    }

    private Entity inCopies(Entity child) {
        return child.withAttributes(child.attributes().stream()
                .map(attribute -> attribute.withCopies(attribute
                        .copies()
                        .map(copy -> leadsHere(child, copy.owner())
                                ? copy.pointingAt(copy.owner(), name(copy.member()))
                                : copy)))
                .toList());
    }

    private AccessPattern inPattern(AccessPattern pattern, Model model) {
        Set<String> results = pattern.steps().stream()
                .flatMap(step -> step.requests().stream())
                .filter(request -> request.entities().contains(entity))
                .map(Request::resultName)
                .collect(toSet());
        UnaryOperator<Term> earlier =
                leaf -> leaf instanceof Term.Earlier(var result, var attribute) && results.contains(result)
                        ? new Term.Earlier(result, name(attribute))
                        : leaf;
        return pattern.withIntent(pattern.intent().map(intent -> inIntent(intent, model)))
                .withSteps(pattern.steps().stream()
                        .map(step -> Texts.withGuard(step, each -> each, earlier)
                                .withEachRequest(request -> inRequest(request, earlier)))
                        .toList());
    }

    private Intent inIntent(Intent intent, Model model) {
        boolean named = intent.entities().contains(entity);
        boolean returned = intent.hop().isEmpty()
                ? named
                : intent.entities().stream()
                        .flatMap(child -> model.entity(child).stream())
                        .anyMatch(child -> leadsHere(child, intent.hop()));
        Intent result =
                returned ? intent.withAttributes(all(intent.attributes())).withTally(tally(intent.tally())) : intent;
        return named
                ? result.withWhere(Texts.inCondition(intent.where(), this::own))
                        .withOrderBy(Texts.inOrder(intent.orderBy(), from, to))
                        .withChanges(Texts.inAssignments(intent.changes(), this::name, this::own))
                : result;
    }

    private Request inRequest(Request request, UnaryOperator<Term> earlier) {
        return request.entities().contains(entity)
                ? Texts.inRequest(request, this::name, leaf -> earlier.apply(own(leaf)))
                        .withSort(Texts.inOrder(request.sort(), from, to))
                        .withAttributes(all(request.attributes()))
                        .withTally(tally(request.tally()))
                : Texts.inRequest(request, name -> name, earlier);
    }

    private boolean leadsHere(Entity child, String relation) {
        return child.relation(relation)
                .filter(found -> found.to().equals(entity))
                .isPresent();
    }

    private Tally tally(Tally tally) {
        return new Tally(tally.count(), name(tally.sum()));
    }

    private Term own(Term leaf) {
        return leaf.renamed(from, to);
    }

    private String name(String attribute) {
        return attribute.equals(from) ? to : attribute;
    }

    private List<String> all(List<String> names) {
        return names.stream().map(this::name).toList();
    }
}

package dev.keyloom.model.edit;

import dev.keyloom.model.Model;
import dev.keyloom.model.TableEdits;
import dev.keyloom.model.expression.Term;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/** Renames an entity or one of its relations, and all that names it. */
public final class EntityRename {
    private EntityRename() {}

    public static Model entity(Model model, String from, String to) {
        EntityEdits.requireFreeName(model, from, to);
        UnaryOperator<String> rename = Texts.renaming(from, to);
        BiFunction<String, String, String> inWay = (child, way) ->
                model.entity(child).flatMap(entity -> entity.relation(way)).isPresent() ? way : rename.apply(way);
        UnaryOperator<Term> inResults = leaf -> leaf instanceof Term.Earlier(var result, var attribute)
                ? new Term.Earlier(rename.apply(result), attribute)
                : leaf;
        return model.withWaiversRenamed(from, to)
                .withEachEntity(entity -> entity.withName(rename.apply(entity.name()))
                        .withViewOf(rename.apply(entity.viewOf()))
                        .withRelations(entity.relations().stream()
                                .map(relation -> relation.withTo(rename.apply(relation.to())))
                                .toList())
                        .withAttributes(entity.attributes().stream()
                                .map(attribute -> attribute
                                        .withReferences(rename.apply(attribute.references()))
                                        .withCopies(attribute
                                                .copies()
                                                .map(copy -> copy.pointingAt(
                                                        inWay.apply(entity.name(), copy.owner()), copy.member())))
                                        .withCounts(attribute
                                                .counts()
                                                .map(count ->
                                                        count.pointingAt(rename.apply(count.owner()), count.member()))))
                                .toList()))
                .withEachPattern(pattern -> pattern.withOn(rename.apply(pattern.on()))
                        .withIntent(pattern.intent()
                                .map(intent -> intent.withEntities(intent.entities().stream()
                                                .map(rename)
                                                .toList())
                                        .withHop(inWay.apply(
                                                intent.entities().stream()
                                                        .findFirst()
                                                        .orElse(""),
                                                intent.hop()))))
                        .withSteps(pattern.steps().stream()
                                .map(step -> Texts.withGuard(step, rename, inResults)
                                        .withEachRequest(request -> Texts.inRequest(request, name -> name, inResults)
                                                .withEntities(request.entities().stream()
                                                        .map(rename)
                                                        .toList())
                                                .withEach(rename.apply(request.each()))
                                                .withAs(rename.apply(request.as()))))
                                .toList()));
    }

    public static Model relation(Model model, String child, String from, String to) {
        TableEdits.requireFree(
                from,
                to,
                model.entity(child).flatMap(entity -> entity.relation(to)).isPresent(),
                "relation");
        return followRelation(
                model.withEntity(
                        child,
                        entity -> entity.withRelations(entity.relations().stream()
                                .map(relation -> relation.name().equals(from) ? relation.withName(to) : relation)
                                .toList())),
                child,
                from,
                to);
    }

    /** Counts, copies and hops name a relation. */
    static Model followRelation(Model model, String child, String from, String to) {
        UnaryOperator<String> rename = Texts.renaming(from, to);
        return model.withEachEntity(entity -> entity.withAttributes(entity.attributes().stream()
                        .map(attribute -> attribute
                                .withCounts(attribute
                                        .counts()
                                        .map(count -> count.owner().equals(child)
                                                ? count.pointingAt(child, rename.apply(count.member()))
                                                : count))
                                .withCopies(attribute
                                        .copies()
                                        .map(copy -> entity.name().equals(child)
                                                ? copy.pointingAt(rename.apply(copy.owner()), copy.member())
                                                : copy)))
                        .toList()))
                .withEachPattern(pattern -> pattern.withIntent(pattern.intent()
                        .map(intent -> intent.entities().contains(child)
                                ? intent.withHop(rename.apply(intent.hop()))
                                : intent)));
    }
}

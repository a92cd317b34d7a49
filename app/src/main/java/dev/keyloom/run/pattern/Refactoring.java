package dev.keyloom.run.pattern;

import static java.util.Objects.requireNonNull;

import dev.keyloom.model.Model;
import dev.keyloom.model.TableEdits;
import dev.keyloom.model.edit.AttributeRename;
import dev.keyloom.model.edit.EntityRename;
import dev.keyloom.model.edit.KeyChanges;
import dev.keyloom.model.edit.PatternEdits;
import dev.keyloom.model.entity.Entity;
import dev.keyloom.model.expression.Bindings;
import dev.keyloom.model.expression.Expression;
import dev.keyloom.model.expression.ExpressionReader;
import dev.keyloom.model.expression.Term;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.model.pattern.AccessPattern;
import dev.keyloom.model.pattern.Example;
import dev.keyloom.model.pattern.Request;
import dev.keyloom.store.dynamo.value.Item;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/** The edits that need the compiled patterns, such as a rename, of which only they can tell what parameters and results it reaches. */
public final class Refactoring {
    private Refactoring() {}

    /** Renames an attribute, and brings the examples along. */
    public static Model rename(Model model, AttributeRename rename) {
        Mappings mappings = Mappings.of(model);
        Model prepared = model.withEachPattern(pattern -> spellOutRows(Program.of(pattern, mappings), rename));
        var old = new Parameter.Origin(rename.entity(), rename.from());
        Model renamed = followParameters(
                prepared,
                rename.applyTo(prepared),
                origin -> origin.equals(old) ? new Parameter.Origin(rename.entity(), rename.to()) : origin,
                Map.of(rename.to(), rename.from()));
        return renamed.withEachPattern(new ExpectedItems(model, mappings, rename)::follow);
    }

    /** Renames a relation, and in the examples any parameter that is named after it. */
    public static Model renameRelation(Model model, String child, String from, String to) {
        return followParameters(model, EntityRename.relation(model, child, from, to), origin -> origin, Map.of());
    }

    /** Renames an attribute of a table's own items, its keys and all of its entities. */
    public static Model renameInTable(Model model, String table, String from, String to) {
        Model result = model;
        for (Entity entity : model.entities()) {
            if (model.isIn(entity, table) && entity.attribute(from).isPresent()) {
                result = rename(result, new AttributeRename(entity.name(), from, to));
            }
        }
        return KeyChanges.inTable(result, table, old -> TableEdits.renameAttribute(old, from, to));
    }

    /** A pattern whose derived steps, and what they require, are now its own. */
    public static AccessPattern writtenOut(AccessPattern pattern, Program derived) {
        return pattern.withSteps(derived.steps())
                .withRequires(derived.requires().text());
    }

    /** The inverse of {@link #writtenOut}. Of its requirements, only those stay that the planner would not make itself. */
    public static AccessPattern derivedAgain(AccessPattern pattern, Mappings mappings) {
        AccessPattern bare = pattern.withSteps(List.of());
        List<Expression> derived =
                Program.of(bare.withRequires(""), mappings).requires().conjuncts();
        Program program = Program.of(bare, mappings);
        return program.canRun() && !derived.isEmpty()
                ? bare.withRequires(
                        program.requires().only(test -> !derived.contains(test)).text())
                : bare;
    }

    private static Model followParameters(
            Model model, Model renamed, UnaryOperator<Parameter.Origin> rename, Map<String, String> namesakes) {
        Mappings before = Mappings.of(model);
        Mappings after = Mappings.of(renamed);
        var changes = new HashMap<String, ParameterChange>();
        for (AccessPattern pattern : model.patterns()) {
            // A requirement only follows the parameters, and must not keep an old name alive.
            Program old = Program.of(pattern.withRequires(""), before);
            Program now =
                    Program.of(renamed.pattern(pattern.name()).orElseThrow().withRequires(""), after);
            changes.put(pattern.name(), new ParameterChange(old, now, rename, namesakes));
        }
        BiFunction<String, Item, Item> inValues = (pattern, given) ->
                changes.get(pattern) instanceof ParameterChange change ? change.inValues(given) : given;
        return renamed.withEachPattern(pattern -> PatternEdits.inRequirement(
                        pattern, requireNonNull(changes.get(pattern.name()))::inName)
                .withExamples(pattern.examples().stream()
                        .map(example -> example.withParams(inValues.apply(pattern.name(), example.params()))
                                .withBefore(example.before().stream()
                                        .map(earlier -> new Example.Earlier(
                                                earlier.pattern(), inValues.apply(earlier.pattern(), earlier.params())))
                                        .toList()))
                        .toList()));
    }

    /** A repetition binds by name to the item that it is at. Where the two names are about to differ, that is written out. */
    private static AccessPattern spellOutRows(Program program, AttributeRename rename) {
        var spelledOut = new HashMap<Request, Request>();
        program.instructions().stream().flatMap(step -> step.parts().stream()).forEach(part -> {
            Map<String, Term> values = switch (part) {
                case Reading reading -> reading.lead().where().equalities();
                case Writing writing -> writing.values();
                case Instruction.Together _, Instruction.Raw _ -> Map.of();
            };
            if (part.step() instanceof Request request
                    && values.get(rename.from()) instanceof Term.Earlier row
                    && !request.given()
                            .equalities()
                            .and(ExpressionReader.condition(request.where()))
                            .attributes()
                            .contains(rename.from())
                    && request.entities().contains(rename.entity()) != reads(program, row.result(), rename.entity())) {
                Map<String, Term> given = request.given().terms();
                given.put(rename.from(), row);
                spelledOut.put(request, request.withGiven(Bindings.of(given)));
            }
        });
        return program.pattern()
                .withSteps(program.pattern().steps().stream()
                        .map(step -> step.withEachRequest(request -> spelledOut.getOrDefault(request, request)))
                        .toList());
    }

    private static boolean reads(Program program, String result, String entity) {
        return program.steps().stream()
                .flatMap(step -> step.requests().stream())
                .anyMatch(request -> request.kind().isRead()
                        && request.resultName().equals(result)
                        && request.entities().contains(entity));
    }
}

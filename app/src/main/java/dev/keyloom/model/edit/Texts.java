package dev.keyloom.model.edit;

import dev.keyloom.model.EditRefusedException;
import dev.keyloom.model.TableEdits;
import dev.keyloom.model.entity.Entity;
import dev.keyloom.model.expression.Bindings;
import dev.keyloom.model.expression.Expression;
import dev.keyloom.model.expression.ExpressionReader;
import dev.keyloom.model.expression.Term;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.model.pattern.Assignments;
import dev.keyloom.model.pattern.Request;
import dev.keyloom.model.pattern.RequestGroup;
import dev.keyloom.model.pattern.Statement;
import dev.keyloom.model.pattern.Step;
import dev.keyloom.model.template.KeyTemplate;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Changes inside a model's texts. One that cannot be read, or that the change does not touch, stays as it was typed. */
final class Texts {
    private Texts() {}

    static String inCondition(String text, UnaryOperator<Term> change) {
        return attempt(
                () -> {
                    Expression condition = ExpressionReader.condition(text);
                    return condition.map(change).equals(condition)
                            ? text
                            : condition.map(change).text();
                },
                text);
    }

    static String inTemplate(String text, String from, String to) {
        return attempt(
                () -> KeyTemplate.parse(text).attributes().contains(from)
                        ? KeyTemplate.parse(text).renamed(from, to).text()
                        : text,
                text);
    }

    static Bindings inBindings(Bindings bindings, UnaryOperator<String> rename, UnaryOperator<Term> change) {
        return attempt(
                () -> {
                    var terms = new LinkedHashMap<String, Term>();
                    bindings.terms().forEach((name, term) -> terms.put(rename.apply(name), term.map(change)));
                    return terms.equals(bindings.terms()) ? bindings : Bindings.of(terms);
                },
                bindings);
    }

    /** Every expression of a request but its written key condition, which speaks of keys. */
    static Request inRequest(Request request, UnaryOperator<String> rename, UnaryOperator<Term> change) {
        return request.withGiven(inBindings(request.given(), rename, change))
                .withWhere(inCondition(request.where(), change))
                .withCondition(inCondition(request.condition(), change))
                .withWhen(inCondition(request.when(), change))
                .withChanges(inAssignments(request.changes(), rename, change));
    }

    static Assignments inAssignments(Assignments changes, UnaryOperator<String> rename, UnaryOperator<Term> change) {
        return new Assignments(
                inBindings(changes.set(), rename, change),
                inBindings(changes.add(), rename, change),
                changes.remove().stream().map(rename).toList());
    }

    static Step withGuard(Step step, UnaryOperator<String> each, UnaryOperator<Term> change) {
        return switch (step) {
            case Request request -> request;
            case RequestGroup group ->
                group.withEach(each.apply(group.each())).withWhen(inCondition(group.when(), change));
            case Statement statement ->
                statement.withEach(each.apply(statement.each())).withWhen(inCondition(statement.when(), change));
        };
    }

    static Map<String, String> inMap(Map<String, String> texts, UnaryOperator<String> key, UnaryOperator<String> text) {
        var changed = new LinkedHashMap<String, String>();
        texts.forEach((name, value) -> changed.put(key.apply(name), text.apply(value)));
        return changed;
    }

    static UnaryOperator<String> renaming(String from, String to) {
        return name -> name.equals(from) ? to : name;
    }

    static void requireFreeAttribute(Entity entity, String from, String to) {
        TableEdits.requireFree(from, to, entity.attribute(to).isPresent(), "attribute");
        if (!from.isEmpty()
                && to.matches("(?s).*[{}:].*")
                && entity.keys().values().stream().anyMatch(template -> template.contains("{" + from))) {
            throw new EditRefusedException("A template cannot name an attribute with {, } or : in it");
        }
    }

    static <T> T attempt(Supplier<T> work, T otherwise) {
        try {
            return work.get();
        } catch (DesignException unreadable) {
            return otherwise;
        }
    }
}

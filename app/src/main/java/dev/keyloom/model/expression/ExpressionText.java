package dev.keyloom.model.expression;

import static java.util.stream.Collectors.joining;

import dev.keyloom.store.dynamo.expression.Path;
import dev.keyloom.store.dynamo.partiql.PartiQlText;
import java.util.List;
import java.util.regex.Pattern;

/** Writes the language. Whatever a name or a string holds stays inside its quotes. */
public final class ExpressionText {
    private static final Pattern BARE = Pattern.compile("[A-Za-z_]\\w*");
    private static final Pattern KEYWORD = Pattern.compile(
            "(?i)absent|and|attribute_(not_)?exists|begins_with|between|contains|exists|false|in|not|null|or|true");

    private ExpressionText() {}

    public static String name(String name) {
        return BARE.matcher(name).matches() && !KEYWORD.matcher(name).matches() ? name : PartiQlText.quotedName(name);
    }

    static String of(Term term) {
        return switch (term) {
            case Term.Own(var path) ->
                name(path.attribute())
                        + path.steps().stream()
                                .map(step -> "." + name(((Path.Member) step).name()))
                                .collect(joining());
            case Term.Parameter(var name) -> ":" + name(name);
            case Term.Earlier(var result, var attribute) -> "$" + name(result) + "." + name(attribute);
            case Term.Literal(var value) -> PartiQlText.of(value);
            case Term.Sum(var left, var right) -> of(left) + " + " + of(right);
            case Term.Difference(var left, var right) ->
                (left.equals(ExpressionReader.ZERO) ? "-" : of(left) + " - ") + of(right);
        };
    }

    static String of(Expression expression) {
        return switch (expression) {
            case Expression.Comparison(var left, var relation, var right) ->
                of(left) + " " + relation.symbol() + " " + of(right);
            case Expression.Between(var subject, var low, var high) ->
                of(subject) + " between " + of(low) + " and " + of(high);
            case Expression.Among(var subject, var candidates) -> of(subject) + " in " + arguments(candidates);
            case Expression.BeginsWith(var subject, var prefix) -> "begins_with" + arguments(List.of(subject, prefix));
            case Expression.Contains(var subject, var part) -> "contains" + arguments(List.of(subject, part));
            case Expression.HasValue(var subject) -> "exists" + arguments(List.of(subject));
            case Expression.ItemExists _ -> "exists";
            case Expression.Not(Expression.HasValue(var subject)) -> "absent" + arguments(List.of(subject));
            case Expression.Not(Expression.ItemExists _) -> "absent";
            case Expression.Not(var negated) -> "not (" + of(negated) + ")";
            case Expression.And(var all) ->
                all.stream()
                        .map(each -> each instanceof Expression.Or ? "(" + of(each) + ")" : of(each))
                        .collect(joining(" and "));
            case Expression.Or(var any) -> any.stream().map(ExpressionText::of).collect(joining(" or "));
        };
    }

    private static String arguments(List<Term> terms) {
        return terms.stream().map(ExpressionText::of).collect(joining(", ", "(", ")"));
    }
}

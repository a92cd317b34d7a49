package dev.keyloom.model;

import dev.keyloom.model.expression.Bindings;
import dev.keyloom.model.expression.Expression;
import dev.keyloom.model.expression.Order;
import dev.keyloom.model.expression.Term;
import dev.keyloom.model.pattern.Assignments;
import dev.keyloom.model.pattern.Intent;
import dev.keyloom.model.pattern.Tally;
import dev.keyloom.store.dynamo.expression.Path;
import dev.keyloom.store.dynamo.expression.Relation;
import dev.keyloom.store.dynamo.value.JsonText;
import dev.keyloom.store.dynamo.value.PlainJson;
import dev.keyloom.store.dynamo.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** Seeded names, expressions, bindings and intents, built as values so that their texts can be read back. */
public final class RandomTexts {
    private static final List<String> NAMES = List.of(
            "a",
            "b_2",
            "desc",
            "and",
            "set",
            "only",
            "limit",
            "where",
            "two words",
            "a, b",
            "it's",
            "say \"hi\"",
            "日本",
            "a.b",
            "order by");
    private static final List<Value> LITERALS = Stream.of(
                    "7",
                    "1.5",
                    "true",
                    "null",
                    "\"\"",
                    "\"it's\"",
                    "\":a\"",
                    "\"=1\"",
                    "\"$a.b\"",
                    "\"a + 1\"",
                    "\"x set y\"",
                    "[]",
                    "[1, -2, \"'\"]",
                    "{\"k\": {\"on\": true}}")
            .map(json -> JsonText.parse(json, PlainJson::readValue))
            .toList();

    private final Dice dice;

    public RandomTexts(Dice dice) {
        this.dice = dice;
    }

    public String name() {
        return dice.pick(NAMES);
    }

    public List<String> names(int least, int most) {
        return dice.several(least, most, this::name).stream().distinct().toList();
    }

    public Value literal() {
        return dice.pick(LITERALS);
    }

    public Expression condition() {
        return condition(2);
    }

    public Order order() {
        return new Order(names(0, 2).stream()
                .map(name -> new Order.By(name, dice.oneIn(2)))
                .toList());
    }

    public Map<String, Term> terms() {
        var terms = new LinkedHashMap<String, Term>();
        names(0, 3).forEach(name -> terms.put(name, term()));
        return terms;
    }

    public Assignments assignments() {
        return new Assignments(Bindings.of(terms()), Bindings.of(terms()), names(0, 2));
    }

    public Tally tally() {
        return dice.pick(List.of(Tally.NONE, Tally.COUNT, Tally.sumOf(name())));
    }

    public Intent intent() {
        Intent.Kind kind = dice.pick(List.of(Intent.Kind.values()));
        return Intent.to(Intent.Kind.READ, names(1, 3))
                .withWhere(dice.oneIn(4) ? "" : condition().text())
                .withOrderBy(order().text())
                .withLimit(dice.oneIn(2) ? OptionalInt.empty() : OptionalInt.of(1 + dice.below(30)))
                .withTally(tally())
                .withHop(dice.oneIn(2) ? "" : name())
                .withAttributes(names(0, 2))
                .withConsistent(dice.oneIn(2))
                .withChanges(assignments())
                .as(kind);
    }

    private Expression condition(int depth) {
        return switch (dice.below(depth == 0 ? 7 : 10)) {
            case 0 -> new Expression.Comparison(Term.own(name()), dice.pick(List.of(Relation.values())), term());
            case 1 -> new Expression.Between(term(), term(), term());
            case 2 -> new Expression.Among(term(), dice.several(1, 3, this::term));
            case 3 -> new Expression.BeginsWith(term(), term());
            case 4 -> new Expression.Contains(term(), term());
            case 5 -> new Expression.HasValue(term());
            case 6 -> new Expression.ItemExists();
            case 7 -> new Expression.Not(condition(depth - 1));
            case 8 -> Expression.allOf(dice.several(2, 3, () -> condition(depth - 1)));
            default ->
                Expression.anyOf(dice.several(
                        2,
                        3,
                        () -> condition(0)
                                .and(condition(depth - 1))
                                .and(Expression.equal(Term.own("a"), Term.own("b")))));
        };
    }

    private Term term() {
        return switch (dice.below(8)) {
            case 0 -> new Term.Sum(leaf(), leaf());
            case 1 -> new Term.Difference(leaf(), leaf());
            case 2 -> new Term.Literal(Value.of(-3));
            default -> leaf();
        };
    }

    private Term leaf() {
        return switch (dice.below(5)) {
            case 0 -> Term.own(name());
            case 1 -> new Term.Own(new Path(name(), List.of(new Path.Member(name()))));
            case 2 -> new Term.Parameter(name());
            case 3 -> new Term.Earlier(name(), name());
            default -> new Term.Literal(literal());
        };
    }
}

package dev.keyloom.check.rule;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.keyloom.check.finding.Finding;
import dev.keyloom.check.finding.Fix;
import dev.keyloom.check.finding.Rule;
import dev.keyloom.model.expression.Expression;
import dev.keyloom.model.expression.ExpressionReader;
import dev.keyloom.model.expression.Term;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.model.pattern.Request;
import dev.keyloom.run.pattern.Instruction;
import dev.keyloom.run.pattern.Reading;
import dev.keyloom.run.pattern.Writing;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

final class TransactionSameItem {
    private TransactionSameItem() {}

    static Stream<Finding> in(Design design) {
        return Design.each(
                design.uses(Instruction.Together.class)
                        .filter(use -> use.part().step().atomic()
                                && design.model().target().transactsOnEachItemOnce()),
                use -> {
                    List<Writing> writes = use.together()
                            .filter(write -> write.step().each().isEmpty()
                                    && write.when().isAlways()
                                    && write.mapping().embedding().isEmpty())
                            .toList();
                    return IntStream.range(0, writes.size())
                            .boxed()
                            .flatMap(i -> writes.stream()
                                    .skip(i + 1L)
                                    .filter(other ->
                                            other.mapping().equals(writes.get(i).mapping()))
                                    .flatMap(other -> meeting(writes.get(i), other, use, design.mappings()).stream()))
                            .findFirst()
                            .or(() -> use.together()
                                    .flatMap(write -> repeating(write, use).stream())
                                    .findFirst());
                });
    }

    /** An action for each row, whose key leaves out something that tells the rows apart. */
    private static Optional<Finding> repeating(Writing write, Use<Instruction.Together> use) {
        String rows = write.step().each();
        Set<Term> key =
                write.mapping().keyInputs().stream().map(write.values()::get).collect(toSet());
        return use.program()
                .parts(Reading.class)
                .filter(read -> !use.program().isDerived()
                        && !rows.equals(use.part().step().each())
                        && read.step().resultName().equals(rows)
                        && read.step().kind().isPaged()
                        && write.madeUp().stream().noneMatch(write.mapping().keyInputs()::contains))
                .map(Reading::lead)
                .filter(lead -> Stream.concat(
                                Stream.of(
                                        lead.mapping().identity(),
                                        lead.mapping().keyInputs()),
                                lead.mapping().uniqueSets().stream())
                        .noneMatch(names -> names.stream()
                                .allMatch(name -> key.contains(new Term.Earlier(rows, name))
                                        || lead.where().equalities().containsKey(name))))
                .findFirst()
                .map(lead -> Finding.warning(
                        Rule.TRANSACTION_SAME_ITEM,
                        use.subject(),
                        "Two of %s can lead to one %s, and DynamoDB then refuses the whole request"
                                .formatted(rows, write.mapping().name())));
    }

    private static Optional<Finding> meeting(
            Writing one, Writing other, Use<Instruction.Together> use, Mappings mappings) {
        List<List<Term>> pairs = one.mapping().keyInputs().stream()
                .map(name -> List.of(
                        requireNonNull(one.values().get(name)),
                        requireNonNull(other.values().get(name))))
                .filter(pair -> !pair.getFirst().equals(pair.getLast()))
                .toList();
        List<Expression> declared = Stream.concat(
                        ExpressionReader.condition(use.program().pattern().requires()).conjuncts().stream(),
                        use.together()
                                .filter(write -> write.step().kind() == Request.Kind.PUT)
                                .flatMap(put -> put.mapping().entity().constraints().stream()
                                        .flatMap(constraint -> ExpressionReader.condition(constraint.holds())
                                                .map(leaf -> leaf instanceof Term.Own own
                                                        ? put.values().getOrDefault(own.attribute(), leaf)
                                                        : leaf)
                                                .conjuncts()
                                                .stream())))
                .toList();
        Predicate<List<Term>> differ = pair -> pair.stream().allMatch(Term.Literal.class::isInstance)
                || pair.stream().anyMatch(term -> !(term instanceof Term.Literal || term instanceof Term.Parameter))
                || declared.stream()
                        .anyMatch(test -> test.equalities().isEmpty()
                                && test.leaves().collect(toSet()).containsAll(pair));
        boolean isFresh = Stream.of(one, other)
                .anyMatch(write -> write.mapping().keyInputs().stream()
                        .anyMatch(name -> write.madeUp().contains(name)
                                && pairs.stream()
                                                .filter(pair -> pair.contains(
                                                        write.values().get(name)))
                                                .count()
                                        < 2
                                && mappings.isOwnId(write.mapping().require(name), write.mapping())));
        Expression apart = Expression.anyOf(pairs.stream()
                .map(pair -> Expression.differ(pair.getFirst(), pair.getLast()))
                .toList());
        return isFresh || pairs.stream().anyMatch(differ)
                ? Optional.empty()
                : Optional.of(Finding.of(
                                Rule.TRANSACTION_SAME_ITEM,
                                !use.program().isDerived(),
                                use.subject(),
                                "Two of its actions can be on one %s, and DynamoDB then refuses the whole request"
                                        .formatted(one.mapping().name()))
                        .shownBy(
                                pairs.isEmpty()
                                        ? "They always are"
                                        : "They are if "
                                                + pairs.stream()
                                                        .map(pair -> pair.getFirst()
                                                                        .text() + " = "
                                                                + pair.getLast().text())
                                                        .collect(joining(" and ")))
                        .withFix(Optional.of(apart)
                                .filter(_ -> !pairs.isEmpty())
                                .map(_ -> Fix.inPattern(
                                        "Require that they differ",
                                        use.program().name(),
                                        pattern -> pattern.withRequires(ExpressionReader.condition(pattern.requires())
                                                .and(apart)
                                                .text())))));
    }
}

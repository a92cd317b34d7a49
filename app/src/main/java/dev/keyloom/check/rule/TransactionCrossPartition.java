package dev.keyloom.check.rule;

import static java.util.stream.Collectors.joining;

import dev.keyloom.check.finding.Finding;
import dev.keyloom.check.finding.Rule;
import dev.keyloom.model.entity.Duplicate;
import dev.keyloom.model.expression.Bindings;
import dev.keyloom.model.expression.Term;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.run.pattern.Instruction;
import dev.keyloom.run.pattern.Reading;
import dev.keyloom.run.pattern.Writing;
import dev.keyloom.run.plan.KeyText;
import dev.keyloom.run.plan.Lookup;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

final class TransactionCrossPartition {
    private TransactionCrossPartition() {}

    static Stream<Finding> in(Design design) {
        return design.model().target().hasIndexes()
                ? Stream.empty()
                : Stream.concat(
                        Design.each(
                                design.uses(Instruction.Together.class)
                                        .filter(use -> use.part().step().atomic()
                                                && !use.program().isDerived()),
                                use -> {
                                    List<String> places = use.together()
                                            .flatMap(write -> placesOf(write, use))
                                            .distinct()
                                            .toList();
                                    return Optional.of(places)
                                            .filter(_ -> places.size() > 1)
                                            .map(_ -> Finding.error(
                                                            Rule.TRANSACTION_CROSS_PARTITION,
                                                            use.subject(),
                                                            "Its batch spans logical partitions, which Cosmos DB refuses")
                                                    .withEvidence(places));
                                }),
                        Design.each(
                                design.programs().filter(program -> !program.canRun() && program.isDerived()),
                                program -> design.mappings().all().stream()
                                        .flatMap(mapping -> mapping.attributes().stream()
                                                .filter(each -> each.counts()
                                                        .or(each::copies)
                                                        .filter(duplicate ->
                                                                duplicate.kept() == Duplicate.Upkeep.TRANSACTION)
                                                        .isPresent())
                                                .map(each -> CopyNotPropagated.byTheFeed(mapping, each.name())))
                                        .filter(fix -> Design.wouldRun(
                                                program.pattern(), fix.edit().apply(design.model())))
                                        .findFirst()
                                        .map(fix -> Finding.error(
                                                        Rule.TRANSACTION_CROSS_PARTITION,
                                                        Use.subjectOf(program),
                                                        program.obstacles()
                                                                .getFirst()
                                                                .reason())
                                                .withCause(Rules.obstacleOf(program))
                                                .mendedBy(fix))));
    }

    /** A repetition stays in one partition only if its rows agree in what that is made from. */
    private static Stream<String> placesOf(Writing write, Use<Instruction.Together> use) {
        String rows = write.step().each();
        if (rows.isEmpty() || rows.equals(use.part().step().each())) {
            return Stream.of(placeOf(write));
        }
        Mapping mapping = write.mapping();
        return use.program()
                .parts(Reading.class)
                .filter(read -> read.step().resultName().equals(rows)
                        && read.step().kind().isPaged()
                        && read.step().key().isEmpty())
                .filter(read -> mapping.inputsOf(mapping.partitionAttributes()).stream()
                        .anyMatch(name -> write.values().get(name) instanceof Term.Earlier(var result, var attribute)
                                && result.equals(rows)
                                && !read.lead().where().equalities().containsKey(attribute)))
                .flatMap(_ -> Stream.of(placeOf(write), "The same for each further " + rows));
    }

    private static String placeOf(Writing write) {
        return write.mapping().table().name() + ": "
                + Lookup.ofItem(write.mapping(), Bindings.of(write.values()).equalities()).partition().stream()
                        .map(KeyText::whole)
                        .collect(joining(", "));
    }
}

package dev.keyloom.check.rule;

import dev.keyloom.check.finding.Finding;
import dev.keyloom.check.finding.Fix;
import dev.keyloom.check.finding.Rule;
import dev.keyloom.check.finding.Subject;
import dev.keyloom.model.Table;
import dev.keyloom.model.Wording;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.expression.Expression;
import dev.keyloom.model.expression.ExpressionReader;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.pattern.Intent;
import dev.keyloom.run.pattern.Program;
import dev.keyloom.run.pattern.Reading;
import dev.keyloom.run.plan.Lookup;
import dev.keyloom.run.plan.Planner;
import dev.keyloom.store.cosmos.value.PropertyPath;
import dev.keyloom.store.dynamo.request.Source;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

final class MissingKeyAttribute {
    private MissingKeyAttribute() {}

    static Stream<Finding> in(Design design) {
        Set<Source> read = UnusedIndex.readIn(design);
        return Stream.of(
                        Design.each(design.keyed(), MissingKeyAttribute::inPrimaryKey),
                        Design.each(design.keyed(), MissingKeyAttribute::inUniqueKey),
                        Design.each(
                                design.uses(Reading.class)
                                        .filter(use -> !use.program().isDerived()
                                                && use.intent().isPresent()),
                                MissingKeyAttribute::inWrittenRead),
                        Design.each(
                                design.programs().filter(Program::isDerived),
                                program -> inIndexPassedOver(program, read, design)))
                .flatMap(findings -> findings);
    }

    private static Optional<Finding> inPrimaryKey(Mapping mapping) {
        return mapping.keyInputs().stream()
                .filter(name -> mapping.require(name).is(Attribute.Trait.OPTIONAL))
                .findFirst()
                .map(name -> Finding.error(
                                Rule.MISSING_KEY_ATTRIBUTE,
                                new Subject.OfEntity(mapping.name(), null, name),
                                "%s is optional, but the key needs it, so %s"
                                        .formatted(name, fateWithout(name, mapping)))
                        .mendedBy(requiring(mapping, name)));
    }

    /** Cosmos DB takes a missing value for one more value, which only one document of a logical partition may have. */
    private static Optional<Finding> inUniqueKey(Mapping mapping) {
        boolean isAlone = mapping.partitionAttributes().containsAll(mapping.keyInputs());
        Predicate<String> mayLack = name -> !mapping.keys().isBuilt(name)
                && mapping.attribute(name)
                        .filter(own -> !own.is(Attribute.Trait.OPTIONAL))
                        .isEmpty();
        return mapping
                .table()
                .container()
                .filter(_ -> !isAlone && mapping.embedding().isEmpty())
                .stream()
                .flatMap(options -> options.uniqueKeys().stream())
                .filter(paths -> paths.stream()
                        .allMatch(path ->
                                mayLack.test(PropertyPath.parse(path).steps().getFirst())))
                .findFirst()
                .map(paths -> Finding.error(
                        Rule.MISSING_KEY_ATTRIBUTE,
                        Subject.OfEntity.whole(mapping),
                        "It can lack the unique key %s, and a second such document in a logical partition is refused"
                                .formatted(String.join(", ", paths))));
    }

    private static Optional<Finding> inWrittenRead(Use<Reading> use) {
        Lookup lead = use.part().lead();
        return Planner.unmetMembership(
                        lead.mapping(), lead.source(), lead.where().and(use.intended(lead.mapping())))
                .conjuncts()
                .stream()
                .findFirst()
                .map(test -> missedBy(use.subject(), lead.mapping(), lead.source(), test));
    }

    /** The planner takes no index that lacks items. That leaves the pattern unserved, or the index that was meant for it unread. */
    private static Optional<Finding> inIndexPassedOver(Program program, Set<Source> read, Design design) {
        return program.pattern()
                .intent()
                .filter(intent -> intent.kind() == Intent.Kind.READ)
                .filter(intent -> !intent.entities().isEmpty())
                .flatMap(intent -> {
                    Mapping mapping =
                            design.mappings().require(intent.entities().getFirst());
                    Expression where = ExpressionReader.condition(intent.where());
                    return mapping.table().sources().stream()
                            .filter(source -> source.index() != null
                                    && mapping.keys().covers(mapping.table().keyOf(source))
                                    && Lookup.ofCollection(mapping, source, where)
                                            .missing()
                                            .isEmpty())
                            .filter(source -> !program.canRun()
                                    || (!read.contains(source)
                                            && !mapping.entity().sparse().containsKey(source.index())
                                            && isSortedFor(intent, mapping, source)))
                            .flatMap(source -> Planner.unmetMembership(mapping, source, where).conjuncts().stream()
                                    .map(test -> missedBy(Use.subjectOf(program), mapping, source, test)
                                            .withCause(
                                                    program.canRun()
                                                            ? UnusedIndex.causeOf(source)
                                                            : Rules.obstacleOf(program))))
                            .findFirst();
                });
    }

    private static boolean isSortedFor(Intent intent, Mapping mapping, Source index) {
        List<String> sorted =
                mapping.keys().attributesIn(mapping.table().keyOf(index).sort());
        return ExpressionReader.order(intent.orderBy()).attributes().stream()
                .limit(1)
                .anyMatch(by -> sorted.contains(by.attribute()));
    }

    /** Cosmos DB takes a document that lacks a path of its partition key, but none without an id. */
    private static String fateWithout(String name, Mapping mapping) {
        return mapping.table().container().isPresent()
                        && !mapping.keys().attributesIn(List.of(Table.ID)).contains(name)
                        && mapping.table().key().partition().contains(name)
                ? "all documents without it share one partition"
                : "an item without it cannot be written";
    }

    private static Finding missedBy(Subject subject, Mapping mapping, Source index, Expression test) {
        return Finding.error(
                        Rule.MISSING_KEY_ATTRIBUTE,
                        subject,
                        "It wants items that are not in %s, which holds %s only if %s"
                                .formatted(index.index(), Wording.one(mapping.name()), test.text()))
                .withFix(Optional.of(test)
                        .filter(Expression.HasValue.class::isInstance)
                        .map(_ -> requiring(mapping, test.attributes().getFirst())));
    }

    private static Fix requiring(Mapping mapping, String name) {
        return Fix.inAttribute(
                "Make " + name + " required", mapping.name(), name, old -> old.with(Attribute.Trait.OPTIONAL, false));
    }
}

package dev.keyloom.check.rule;

import dev.keyloom.check.finding.Finding;
import dev.keyloom.check.finding.Rule;
import dev.keyloom.check.finding.Subject;
import dev.keyloom.model.DocumentForm;
import dev.keyloom.model.ItemEdits;
import dev.keyloom.model.Wording;
import dev.keyloom.model.expression.Term;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.pattern.Request;
import dev.keyloom.run.pattern.Writing;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

final class Uniqueness {
    private Uniqueness() {}

    static Stream<Finding> in(Design design) {
        return design.keyed()
                .filter(mapping -> mapping.entity().viewOf().isEmpty())
                .flatMap(mapping -> Design.each(mapping.uniqueSets().stream(), unique -> of(mapping, unique, design)));
    }

    /** The entities whose items hold a place for another's unique values. */
    static Stream<Mapping> claimsFor(Mapping mapping, Design design) {
        return mapping.uniqueSets().stream()
                .flatMap(unique -> design.uses(Writing.class)
                        .filter(use -> use.part().mapping().equals(mapping))
                        .flatMap(use -> use.together().filter(claim -> claims(claim, use.part(), unique))))
                .map(Writing::mapping);
    }

    private static Optional<Finding> of(Mapping mapping, List<String> unique, Design design) {
        List<String> beyond = mapping.keyInputs().stream()
                .filter(name -> !unique.contains(name))
                .toList();
        boolean byUniqueKey = unique.containsAll(mapping.inputsOf(mapping.partitionAttributes()))
                && mapping.table().container().stream()
                        .flatMap(options -> options.uniqueKeys().stream())
                        .anyMatch(paths -> unique.containsAll(
                                paths.stream().map(DocumentForm::attributeOf).toList()));
        if (beyond.isEmpty() || byUniqueKey) {
            return Optional.empty();
        }
        var subject = new Subject.OfEntity(
                mapping.name(), null, mapping.require(unique.getFirst()).name());
        List<Use<Writing>> writes = design.uses(Writing.class)
                .filter(use -> use.part().mapping().equals(mapping)
                        && (use.part().step().kind() == Request.Kind.PUT
                                || !Collections.disjoint(use.part().set().keySet(), unique)))
                .toList();
        if (writes.isEmpty()) {
            return Optional.of(
                    mayBeClaimed(mapping, unique, design)
                            ? Finding.notChecked(
                                    subject, "That " + Wording.list(unique) + " is unique", "a pattern that writes it")
                            : Finding.warning(
                                    Rule.UNIQUENESS_NOT_ENFORCED,
                                    subject,
                                    "%s is to be unique, but is neither its key nor that of an item that claims it"
                                            .formatted(Wording.list(unique))));
        }
        Probe one = design.probeOf(mapping);
        List<Probe> both = Stream.concat(
                        Stream.of(one),
                        design.forecast().shapeOf(mapping).specimens().stream()
                                .map(values -> new Probe(
                                        mapping,
                                        ItemEdits.overlay(values, one.values().only(unique))))
                                .filter(other -> !other.keyText(mapping.table().key())
                                        .equals(one.keyText(mapping.table().key())))
                                .limit(1))
                .toList();
        return writes.stream()
                .filter(use -> use.together().noneMatch(claim -> claims(claim, use.part(), unique)))
                .findFirst()
                .map(use -> Finding.error(
                                Rule.UNIQUENESS_NOT_ENFORCED,
                                subject,
                                "%s is to be unique, but %s accepts a second item with the same. That takes a key, or a claim in the same transaction"
                                        .formatted(
                                                Wording.list(unique),
                                                use.program().name()))
                        .withEvidence(both.stream()
                                .map(probe -> probe.describe(mapping.table().key(), unique))
                                .toList())
                        .withWitnesses(both.stream().map(Probe::witness).toList()));
    }

    /** Whether some other entity is plain enough to be the claim of a write that is not there yet. */
    private static boolean mayBeClaimed(Mapping mapping, List<String> unique, Design design) {
        return design.keyed()
                .anyMatch(other -> !other.equals(mapping)
                        && !other.keyInputs().isEmpty()
                        && other.keyInputs().size() <= unique.size() + 1
                        && design.mappings().childrenOf(other).isEmpty()
                        && other.keyInputs().stream()
                                .noneMatch(name -> design.mappings().isOwnId(other.require(name), other)));
    }

    /** Whether a put of another item fails unless the values are free. */
    private static boolean claims(Writing claim, Writing write, List<String> unique) {
        List<Term> values = unique.stream()
                .flatMap(name -> Stream.ofNullable(
                        write.set().getOrDefault(name, write.values().get(name))))
                .toList();
        return claim.creates()
                && !claim.equals(write)
                && claim.mapping().keyInputs().stream()
                        .map(claim.values()::get)
                        .allMatch(term -> term instanceof Term.Literal || values.contains(term));
    }
}

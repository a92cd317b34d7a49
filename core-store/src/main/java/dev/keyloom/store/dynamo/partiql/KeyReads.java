package dev.keyloom.store.dynamo.partiql;

import static java.util.Objects.requireNonNull;

import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.expression.Condition;
import dev.keyloom.store.dynamo.expression.Path;
import dev.keyloom.store.dynamo.expression.Relation;
import dev.keyloom.store.dynamo.table.KeyRanges;
import dev.keyloom.store.dynamo.table.KeySchema;
import dev.keyloom.store.dynamo.table.KeyTerm;
import dev.keyloom.store.dynamo.value.Scalar;
import dev.keyloom.store.storage.KeyRange;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Splits a WHERE clause into the key ranges that DynamoDB reads for it, each of which is charged alone. */
final class KeyReads {
    private static final int MAX_READS = 50;

    /** One range of one item collection, and what is left of the clause to filter it with. */
    record KeyRead(Scalar partition, KeyRange range, Condition key, Condition filter) {}

    private final KeySchema key;
    private final Terms terms;

    KeyReads(KeySchema key, Terms terms) {
        this.key = key;
        this.terms = terms;
    }

    /** The reads in the order written, or none if some part of the clause names no partition key and needs a scan. */
    List<KeyRead> of(Condition where) {
        if (!fixesPartition(where)) {
            return List.of();
        }
        List<List<Condition>> branches = branches(where);
        List<List<Condition>> possible =
                branches.stream().filter(branch -> !isContradictory(branch)).toList();
        // Even a clause that nothing can satisfy is one read, whose filter then lets nothing through.
        List<KeyRead> reads = (possible.isEmpty() ? branches.subList(0, 1) : possible)
                .stream().map(this::read).toList();
        for (int later = 1; later < reads.size(); later++) {
            for (KeyRead earlier : reads.subList(0, later)) {
                if (!earlier.range().intersect(reads.get(later).range()).isEmpty()) {
                    throw DynamoException.invalid(
                            "Overlapping conditions with range keys are not supported in where clause");
                }
            }
        }
        return reads;
    }

    private boolean fixesPartition(Condition condition) {
        return narrows(condition, term -> term.isEquality() && position(term) == 0);
    }

    private boolean boundsSortKey(Condition condition) {
        return narrows(condition, term -> position(term) == 1);
    }

    /** Whether every way of satisfying a condition goes through a key term of some kind. */
    private boolean narrows(Condition condition, Predicate<KeyTerm> kind) {
        return switch (spelledOut(condition)) {
            case Condition.And(var all) -> all.stream().anyMatch(part -> narrows(part, kind));
            case Condition.Or(var any) -> any.stream().allMatch(part -> narrows(part, kind));
            case Condition single -> KeyTerm.of(single) instanceof KeyTerm term && kind.test(term);
        };
    }

    /** An IN on a key as the OR of equalities that it means. */
    private Condition spelledOut(Condition condition) {
        if (condition instanceof Condition.In(Path path, var candidates) && key.positionOf(path.attribute()) >= 0) {
            return new Condition.Or(candidates.stream()
                    .map(value -> terms.placedLike(condition, new Condition.Comparison(path, Relation.EQUAL, value)))
                    .toList());
        }
        return condition;
    }

    /** Multiplies out the ORs that choose between keys. Any other OR stays whole, as a filter. */
    private List<List<Condition>> branches(Condition condition) {
        var branches = new ArrayList<List<Condition>>();
        switch (spelledOut(condition)) {
            case Condition.Or or
            when fixesPartition(or) || boundsSortKey(or) ->
                or.any().forEach(alternative -> branches.addAll(branches(alternative)));
            case Condition.And(var all) -> {
                branches.add(List.of());
                for (Condition part : all) {
                    List<List<Condition>> product = product(branches, branches(part));
                    branches.clear();
                    branches.addAll(product);
                }
            }
            default -> branches.add(List.of(condition));
        }
        requireFew(branches.size());
        return branches;
    }

    private static List<List<Condition>> product(List<List<Condition>> firsts, List<List<Condition>> seconds) {
        requireFew(firsts.size() * seconds.size());
        return firsts.stream()
                .flatMap(first -> seconds.stream()
                        .map(second ->
                                Stream.concat(first.stream(), second.stream()).toList()))
                .toList();
    }

    private KeyRead read(List<Condition> branch) {
        Scalar partition = null;
        var onKey = new ArrayList<Condition>();
        var filter = new ArrayList<Condition>();
        for (Condition condition : branch) {
            KeyTerm term = KeyTerm.of(condition);
            int position = term == null ? -1 : position(term);
            if (term != null && (position == 1 || (position == 0 && partition == null && term.isEquality()))) {
                term.values().forEach(value -> terms.requireKeyType(condition, key.get(position), value));
                partition = position == 0 ? (Scalar) term.values().getFirst() : partition;
                onKey.add(condition);
            } else {
                filter.add(condition);
            }
        }
        Condition keyCondition = Condition.allOf(onKey);
        return new KeyRead(
                requireNonNull(partition),
                KeyRanges.of(key, keyCondition, true),
                keyCondition,
                Condition.allOf(filter));
    }

    /** Whether a branch asks for two partition keys at once, which no item has. */
    private boolean isContradictory(List<Condition> branch) {
        return branch.stream()
                        .map(KeyTerm::of)
                        .filter(term -> term != null && term.isEquality() && position(term) == 0)
                        .map(KeyTerm::values)
                        .distinct()
                        .count()
                > 1;
    }

    private int position(KeyTerm term) {
        return key.positionOf(term.attribute());
    }

    private static void requireFew(int reads) {
        if (reads > MAX_READS) {
            throw DynamoException.invalid(
                    "Too many decomposed read operations for a given query. The most is " + MAX_READS);
        }
    }
}

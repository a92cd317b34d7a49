package dev.keyloom.check.proof;

import dev.keyloom.check.finding.Finding;
import dev.keyloom.check.finding.Rule;
import dev.keyloom.check.finding.Subject;
import dev.keyloom.model.ItemChange;
import dev.keyloom.model.Wording;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.expression.Expression;
import dev.keyloom.model.mapping.Counter;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.model.pattern.Request;
import dev.keyloom.run.feed.Duplicates;
import dev.keyloom.run.pattern.Handlers;
import dev.keyloom.run.pattern.Program;
import dev.keyloom.run.pattern.Scratch;
import dev.keyloom.run.pattern.Writing;
import dev.keyloom.store.dynamo.value.Item;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs a write once, twice, cut off and against itself, and then looks at the counts, copies and unique values around it. */
record WriteProof(Program program, Mappings mappings, Handlers handlers) {
    /** Whether anything is declared that it could break. */
    boolean hasStakes() {
        return !holders().isEmpty()
                || written().stream().anyMatch(mapping -> !mapping.uniqueSets().isEmpty());
    }

    Optional<Finding> on(Stage stage) {
        World world = stage.world();
        var callers = new Callers(program, stage);
        List<Item> calls = callers.all().stream()
                .filter(call -> written().stream().allMatch(world::isWhole) && succeeds(world, call))
                .limit(2)
                .toList();
        if (calls.isEmpty()) {
            return Optional.of(Finding.notChecked(
                    Subject.OfPattern.whole(program.name()),
                    "What it does to counts, copies and unique values",
                    "made-up items on which it succeeds"));
        }
        return Mishap.allOf(
                        program,
                        calls.getFirst(),
                        calls.stream().skip(1).findFirst().map(second -> callers.rival(calls.getFirst(), second)))
                .flatMap(mishap -> faultIn(world, mishap).stream().map(fault -> {
                    World smallest = world.shrunk(smaller -> faultIn(smaller, mishap)
                                    .filter(other -> other.message().equals(fault.message()))
                                    .isPresent()
                            && succeeds(smaller, mishap.first()));
                    return faultIn(smallest, mishap)
                            .orElseThrow()
                            .in(program, mishap.first(), play(smallest, mishap).items());
                }))
                .findFirst();
    }

    private boolean succeeds(World world, Item call) {
        return new Scratch(world.sample()).run(program, call).failure().isEmpty();
    }

    private Aftermath play(World world, Mishap mishap) {
        var scratch = new Scratch(world.sample());
        List<ItemChange> writes = mishap.play(program, scratch);
        Stream<ItemChange> byTheFeed =
                handlers.settle(writes, scratch).stream().flatMap(work -> work.written().stream());
        return new Aftermath(
                world,
                scratch,
                Stream.concat(writes.stream(), byTheFeed)
                        .filter(ItemChange::changesAnything)
                        .toList());
    }

    private Optional<Fault> faultIn(World world, Mishap mishap) {
        Aftermath after = play(world, mishap);
        return after.spoiled(holders()).stream()
                .flatMap(stale -> faultOf(stale, mishap).stream())
                .findFirst()
                .or(() -> written().stream()
                        .flatMap(mapping -> mapping.uniqueSets().stream()
                                .flatMap(unique -> after.twins(mapping, unique).stream()
                                        .map(twins -> new Fault(
                                                Rule.UNIQUENESS_NOT_ENFORCED,
                                                "It lets two items have the same " + Wording.list(unique),
                                                "%s, %s and %s do"
                                                        .formatted(
                                                                mishap.occasion(),
                                                                twins.getFirst().label(),
                                                                twins.getLast().label())))))
                        .findFirst());
    }

    private Optional<Fault> faultOf(Duplicates.Stale stale, Mishap mishap) {
        Mapping holder = mappings.require(stale.entity());
        Optional<Attribute> count =
                holder.attribute(stale.attribute()).filter(each -> each.counts().isPresent());
        // Copies may take several steps, as long as a retry finishes them. The count of what is being deleted no longer
        // matters, and a view that expires drops its own items.
        boolean isExcused = count.map(each -> each.is(Attribute.Trait.APPROXIMATE)
                        || program.deleted().contains(holder.name())
                        || !mayAddOrRemove(each.counts().orElseThrow().owner()))
                .orElse(mishap.kind() == Mishap.Kind.CUT_OFF
                        || (holder.expires()
                                && program.deleted().contains(holder.entity().viewOf())));
        Rule rule = count.isEmpty()
                ? Rule.COPY_NOT_PROPAGATED
                : mishap.kind() == Mishap.Kind.INTERLEAVED
                        ? Rule.LOST_UPDATE
                        : mishap.isRetry() ? Rule.NON_IDEMPOTENT_COUNTER : Rule.COUNT_NOT_TRANSACTIONAL;
        return Optional.of(new Fault(
                        rule,
                        "It can leave %s wrong"
                                .formatted(
                                        holder.attribute(stale.attribute()).isPresent()
                                                ? stale.entity() + "." + stale.attribute()
                                                : stale.entity()),
                        "%s, %s of %s is %s and should be %s"
                                .formatted(
                                        mishap.occasion(),
                                        stale.attribute(),
                                        stale.item(),
                                        shown(stale.has()),
                                        shown(stale.shouldHave()))))
                .filter(_ -> !isExcused);
    }

    /** A write that only moves an item's own counts does not change how many such items there are. */
    private boolean mayAddOrRemove(String entity) {
        return program.parts(Writing.class)
                .filter(write -> write.mapping().name().equals(entity))
                .anyMatch(write -> switch (write.step().kind()) {
                    case CHECK -> false;
                    case UPDATE ->
                        !write.condition().conjuncts().contains(new Expression.ItemExists())
                                || write.step().changes().attributes().stream()
                                        .anyMatch(name -> write.mapping()
                                                .attribute(name)
                                                .flatMap(Attribute::counts)
                                                .isEmpty());
                    default -> true;
                });
    }

    private static String shown(String value) {
        return value.isEmpty() ? "absent" : value.replace("is there", "there");
    }

    private List<Mapping> written() {
        return program.parts(Writing.class)
                .filter(write -> write.step().kind() != Request.Kind.CHECK)
                .map(write -> mappings.require(write.mapping().name()))
                .distinct()
                .toList();
    }

    /** The entities whose duplicates can depend on those that it writes: they, their relatives, their parents' counters and their views. */
    private List<String> holders() {
        return written().stream()
                .flatMap(mapping -> Stream.concat(Stream.of(mapping), mappings.embeddedIn(mapping).stream()))
                .flatMap(mapping -> Stream.of(
                                Stream.of(mapping),
                                mappings.childrenOf(mapping).stream().map(Mappings.Link::child),
                                mappings.parentsOf(mapping).stream()
                                        .flatMap(link -> Stream.concat(
                                                Stream.of(link.parent()),
                                                mappings.countersOf(link).stream()
                                                        .map(Counter::holder))),
                                mappings.all().stream()
                                        .filter(view -> view.entity().viewOf().equals(mapping.name())))
                        .flatMap(near -> near))
                .distinct()
                .filter(mapping -> Duplicates.holdsAny(mapping.entity()))
                .map(Mapping::name)
                .toList();
    }
}

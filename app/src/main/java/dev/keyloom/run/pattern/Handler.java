package dev.keyloom.run.pattern;

import static java.util.stream.Collectors.toSet;

import dev.keyloom.model.ItemChange;
import dev.keyloom.model.ItemEdits;
import dev.keyloom.model.Model;
import dev.keyloom.model.expression.Expression;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.model.mapping.Embedding;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.model.pattern.AccessPattern;
import dev.keyloom.model.pattern.Step;
import dev.keyloom.run.plan.FeedPlanner;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.value.Item;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the feed runs for a change of one entity: derived from a count, a copy or a view, or a pattern that says so.
 *
 * @param watched it has nothing to do unless one of these has changed; none if it runs for any change
 * @param onLeave runs with the old values of an item that is deleted, or of which one of {@code placing} has changed
 */
public record Handler(
        Mapping source,
        List<String> watched,
        List<String> placing,
        boolean recounts,
        Program onWrite,
        Optional<Program> onLeave) {
    /** The count of one parent, made anew. */
    public record Recount(String handler, Item parent) {}

    public static List<Handler> allOf(Model model, Mappings mappings) {
        Stream<Handler> derived = new FeedPlanner(mappings)
                .duties().stream()
                        .map(duty -> new Handler(
                                duty.source(),
                                duty.watched(),
                                duty.placing(),
                                duty.recounts(),
                                compile(duty.name(), duty.onWrite(), mappings),
                                Optional.of(duty)
                                        .filter(_ -> !duty.placing().isEmpty())
                                        .map(_ -> compile(duty.name(), duty.onLeave(), mappings))));
        Stream<Handler> written = model.patterns().stream()
                .flatMap(pattern -> mappings
                        .find(pattern.on())
                        .map(source -> new Handler(
                                source, List.of(), List.of(), false, Program.of(pattern, mappings), Optional.empty()))
                        .stream());
        return Stream.concat(derived, written)
                .filter(handler -> handler.source().hasTable())
                .toList();
    }

    public String name() {
        return onWrite.name();
    }

    public String table() {
        return source.table().name();
    }

    /** Runs it for a change in its table, which may be of another entity. No recount is done twice. */
    List<PatternRun> handle(ItemChange change, Scratch scratch, Set<Recount> done) {
        Predicate<Item> isDue = values -> !recounts || done.add(new Recount(name(), values.only(placing)));
        List<Item> before = valuesIn(change.before(), scratch);
        List<Item> after = valuesIn(change.after(), scratch);
        Stream<PatternRun> left = onLeave.filter(Program::canRun).stream()
                .flatMap(program -> without(before, after, placing)
                        .filter(values -> program.parameters().stream()
                                .allMatch(parameter -> !parameter.required() || values.has(parameter.name())))
                        .filter(isDue)
                        .map(values -> scratch.handle(program, values)));
        Stream<Item> written = !onWrite.canRun()
                ? Stream.empty()
                : watched.isEmpty() ? after.stream() : without(after, before, watched);
        return Stream.concat(left, written.filter(isDue).map(values -> scratch.handle(onWrite, values)))
                .toList();
    }

    private static Stream<Item> without(List<Item> some, List<Item> others, List<String> compared) {
        Set<Item> known = others.stream().map(values -> values.only(compared)).collect(toSet());
        return some.stream().filter(values -> !known.contains(values.only(compared)));
    }

    /** A bare key lacks the constants that tell its entity, and is taken for this one if it can be read as such. */
    private List<Item> valuesIn(@Nullable Item item, Scratch scratch) {
        if (item == null) {
            return List.of();
        }
        Mapping whole = source.embedding().map(Embedding::host).orElse(source);
        boolean isBareKey = whole.table().key().names().containsAll(item.names());
        Item told = isBareKey ? ItemEdits.overlay(Item.of(whole.complete(Map.of())), item) : item;
        Hit hit = scratch.identify(Source.of(table()), told, List.of(whole));
        return (source.equals(whole)
                        ? Stream.of(hit).filter(each -> each.entity().equals(source.name()))
                        : hit.inside(source))
                .map(Hit::values)
                .toList();
    }

    private static Program compile(String name, Supplier<List<Step>> steps, Mappings mappings) {
        try {
            return Program.of(AccessPattern.named(name).withSteps(steps.get()), mappings);
        } catch (DesignException fault) {
            return new Program(
                    AccessPattern.named(name),
                    List.of(),
                    List.of(),
                    Expression.always(),
                    List.of(),
                    List.of(),
                    List.of(new Program.Obstacle(true, OptionalInt.empty(), fault.getMessage())));
        }
    }
}

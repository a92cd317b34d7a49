package dev.keyloom.generate;

import static java.util.stream.Collectors.toMap;

import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.store.dynamo.value.Value;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses parents along a bound relation, each among those that agree with the child in the shared attributes. Items of one
 * kind form trees, in which a parent is older than its children. It remembers a number for each item.
 */
final class Pairing {
    private static final int NONE = -1;
    private static final int BRANCHES = 3;

    private final Makeup makeup;
    private final Mappings.Link link;
    private final Population.Setting setting;
    private final Mappings mappings;
    private final boolean formsTrees;
    private final double room;
    private final int[] parents;

    Pairing(Makeup makeup, Mappings.Link link, Population.Setting setting, Mappings mappings) {
        this.makeup = makeup;
        this.link = link;
        this.setting = setting;
        this.mappings = mappings;
        this.formsTrees = link.parent().equals(link.child());
        this.room = new Room(makeup, setting.census()).in(link);
        this.parents = new int[(int) setting.census().of(link.child())];
        Arrays.fill(parents, NONE);
    }

    /** The functions give the values of the shared attributes. The root of a tree that needs a parent is its own. */
    Parentage by(LongFunction<List<@Nullable Value>> ofChild, LongFunction<List<@Nullable Value>> ofParent) {
        Map<List<@Nullable Value>, int[]> children =
                grouped(Timeline.of(makeup, setting).order().items().limit(parents.length), ofChild);
        Map<List<@Nullable Value>, int[]> candidates = formsTrees
                ? children
                : grouped(LongStream.range(0, setting.census().of(link.parent())), ofParent);
        Scatter scatter = Scatter.of(parents.length, new Draws(makeup).ofParent(link));
        double presence = makeup.presenceOf(link);
        children.forEach((shared, group) -> {
            if (candidates.get(shared) instanceof int[] among) {
                pair(
                        IntStream.of(group)
                                .skip(formsTrees ? 1 : 0)
                                .filter(item -> scatter.placeOf(item) < presence * parents.length)
                                .toArray(),
                        among);
            }
        });
        return new Parentage(
                item -> parents[(int) item] != NONE ? parents[(int) item] : formsTrees ? item : 0,
                item -> parents[(int) item] != NONE || (formsTrees && presence == 1));
    }

    /** In a tree only the older items are parents, so that each child's comes before it. */
    private void pair(int[] children, int[] candidates) {
        if (children.length == 0 || room < 1) {
            return;
        }
        if (makeup.namesInPart(link)) {
            pairInTurn(children, candidates);
            return;
        }
        double used = formsTrees ? Math.ceil(children.length / Math.min(BRANCHES, room)) : candidates.length;
        Spread spread = Spread.of(Fanout.of(link, children.length, used, room, mappings));
        for (int child = 0; child < children.length; child++) {
            parents[children[child]] = candidates[(int) spread.parentOf(child)];
        }
    }

    /** The children of one lead have numbers in a row, and so get different parents as long as there are any. */
    private void pairInTurn(int[] children, int[] candidates) {
        Arrays.sort(children);
        for (int child = 0; child < children.length; child++) {
            parents[children[child]] = candidates[child % candidates.length];
        }
    }

    private static Map<List<@Nullable Value>, int[]> grouped(
            LongStream items, LongFunction<List<@Nullable Value>> shared) {
        var groups = new HashMap<List<@Nullable Value>, IntStream.Builder>();
        items.forEach(item -> groups.computeIfAbsent(shared.apply(item), _ -> IntStream.builder())
                .add((int) item));
        return groups.entrySet().stream()
                .collect(toMap(
                        Map.Entry::getKey, group -> group.getValue().build().toArray()));
    }
}

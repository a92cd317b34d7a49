package dev.keyloom.exchange.infer;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.keyloom.exchange.infer.Segment.Role;
import dev.keyloom.model.Table;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.StringValue;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Sorts items into kinds: by their type attribute, or else by the labels in their keys and the attributes that they have. */
final class Sorter {
    /** Groups that are all unlike each other differ in their values, and comparing them would take quadratic time. */
    private static final int MOST_CLUSTERS = 60;

    /** The letters of P1 or order42. */
    private static final Pattern STEM = Pattern.compile("(\\p{L}+)\\d+");

    /** What one key has beside its labels. */
    private record Phrasing(int segments, List<String> words, List<String> stems) {}

    /** Items that stay together, and how much others must resemble them to join. */
    private record Group(List<Item> items, Set<String> attributes, int segments, Likeness needed) {
        boolean resembles(Group other) {
            Likeness likeness = segments == other.segments ? needed.orStricter(other.needed) : Likeness.CLOSE;
            return likeness.holds(attributes, other.attributes);
        }
    }

    private final Table table;
    private final List<String> keyNames;
    private final KeyReader reader;
    private final Optional<String> typeAttribute;

    Sorter(Table table, KeyReader reader, Optional<String> typeAttribute) {
        this.table = table;
        this.keyNames = table.key().names();
        this.reader = reader;
        this.typeAttribute = typeAttribute;
    }

    /** The kinds among the items of one facet, or of none. */
    List<Kind> sort(String facet, List<Item> items) {
        var kinds = new ArrayList<Kind>();
        by(items, this::typeOf)
                .forEach((type, ofType) -> (type.isPresent() ? List.of(ofType) : byShape(ofType, !facet.isEmpty()))
                        .forEach(ofKind -> kinds.add(new Kind(facet, type, Optional.empty(), ofKind))));
        return kinds;
    }

    private Optional<Kind.Type> typeOf(Item item) {
        return typeAttribute.flatMap(name -> item.get(name) instanceof StringValue(var type) && !type.isBlank()
                ? Optional.of(new Kind.Type(name, type))
                : Optional.empty());
    }

    private List<List<Item>> byShape(List<Item> items, boolean inFacet) {
        var kinds = new ArrayList<List<Item>>();
        by(items, this::labelsOf).forEach((labels, labelled) -> {
            Stream<List<Item>> groups = Stream.of(labelled);
            for (String key : keyNames.reversed()) {
                groups = groups.flatMap(group -> byPhrasing(group, key).stream());
            }
            boolean mayHoldSeveral = !table.key().sort().isEmpty() || reader.isGeneric(keyNames.getFirst());
            boolean keysSayNothing =
                    !inFacet && mayHoldSeveral && labels.getLast().isEmpty();
            groups.flatMap(group -> keysSayNothing ? byAttributes(group).stream() : Stream.of(group))
                    .forEach(kinds::add);
        });
        return kinds;
    }

    private List<List<String>> labelsOf(Item item) {
        var labels = new ArrayList<List<String>>();
        for (String key : keyNames) {
            labels.add(textsOf(reader.read(item, key), Role.LABEL));
        }
        return labels;
    }

    private List<List<Item>> byPhrasing(List<Item> items, String key) {
        Map<Phrasing, List<Item>> worded = by(items, item -> phrasingOf(item, key));
        if (worded.size() == 1) {
            return List.of(items);
        }
        boolean sorts = table.key().sort().contains(key);
        return clustered(
                items,
                worded.entrySet().stream()
                        .map(entry -> {
                            List<String> words = entry.getKey().words();
                            boolean recurs = sorts
                                    && !words.isEmpty()
                                    && entry.getValue().size() > 1;
                            boolean amongOthers = entry.getKey().segments() > 1
                                    && words.stream().anyMatch(Words::isLowerCase);
                            boolean labelLike =
                                    recurs || amongOthers || words.stream().anyMatch(Words::isUpperCase);
                            return group(
                                    entry.getValue(),
                                    entry.getKey().segments(),
                                    labelLike ? Likeness.CLOSE : Likeness.FAIR);
                        })
                        .toList());
    }

    private List<List<Item>> byAttributes(List<Item> items) {
        return clustered(
                items,
                by(items, Item::names).values().stream()
                        .map(alike -> group(alike, 0, Likeness.REMOTE))
                        .toList());
    }

    private Phrasing phrasingOf(Item item, String key) {
        List<Segment> segments = reader.read(item, key);
        var stems = new ArrayList<String>();
        if (reader.isGeneric(key) && segments.size() == 1) {
            Matcher stem = STEM.matcher(segments.getFirst().text());
            if (stem.matches()) {
                stems.add(stem.group(1));
            }
        }
        // In a key with a name of its own, a further delimiter is part of the value.
        return new Phrasing(reader.isGeneric(key) ? segments.size() : 0, textsOf(segments, Role.WORD), stems);
    }

    private Group group(List<Item> items, int segments, Likeness needed) {
        var attributes = new HashSet<String>();
        items.forEach(item -> attributes.addAll(item.names()));
        keyNames.forEach(attributes::remove);
        return new Group(items, attributes, segments, needed);
    }

    /** Each group joins the first cluster that has one like it. */
    private static List<List<Item>> clustered(List<Item> all, List<Group> groups) {
        var clusters = new ArrayList<Cluster>();
        for (Group group : groups) {
            Optional<Cluster> like =
                    clusters.stream().filter(cluster -> cluster.admits(group)).findFirst();
            like.ifPresentOrElse(cluster -> cluster.add(group), () -> clusters.add(new Cluster(group)));
            if (clusters.size() > MOST_CLUSTERS) {
                return List.of(all);
            }
        }
        return clusters.stream().map(cluster -> cluster.items).toList();
    }

    private static List<String> textsOf(List<Segment> segments, Role role) {
        var texts = new ArrayList<String>();
        for (Segment segment : segments) {
            if (segment.role() == role) {
                texts.add(segment.text().strip());
            }
        }
        return texts;
    }

    private static <K> Map<K, List<Item>> by(List<Item> items, Function<Item, K> classifier) {
        return items.stream().collect(groupingBy(classifier, LinkedHashMap::new, toList()));
    }

    private static final class Cluster {
        /** Only the first few groups are compared with, which keeps the time linear. */
        private static final int WITNESSES = 10;

        private final List<Group> witnesses = new ArrayList<>();
        private final List<Item> items = new ArrayList<>();

        Cluster(Group first) {
            add(first);
        }

        boolean admits(Group group) {
            return witnesses.stream().anyMatch(group::resembles);
        }

        void add(Group group) {
            items.addAll(group.items());
            if (witnesses.size() < WITNESSES) {
                witnesses.add(group);
            }
        }
    }
}

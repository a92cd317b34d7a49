package dev.keyloom.model;

import dev.keyloom.store.cosmos.container.Container;
import dev.keyloom.store.cosmos.container.IndexingPolicy;
import dev.keyloom.store.cosmos.container.SortKey;
import dev.keyloom.store.cosmos.container.Throughput;
import dev.keyloom.store.cosmos.error.CosmosException;
import dev.keyloom.store.cosmos.value.PropertyPath;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import java.util.OptionalInt;

/**
 * What a Cosmos DB container has beside its key. Paths are kept as they were typed.
 *
 * @param ttl seconds from an item's last write, or -1 if only items with a "ttl" expire
 * @param throughput with no units if it declares none
 * @param indexed false for the indexing mode "none"
 * @param included none for everything that is not excluded
 * @param composites each a list such as "/name", "/price desc"
 * @param allVersions whether its change feed is read with every version and every delete
 */
@RecordBuilder
public record ContainerOptions(
        List<List<String>> uniqueKeys,
        OptionalInt ttl,
        Throughput throughput,
        boolean indexed,
        List<String> included,
        List<String> excluded,
        List<List<String>> composites,
        boolean allVersions)
        implements ContainerOptionsBuilder.With {
    public static final ContainerOptions DEFAULT = new ContainerOptions(
            List.of(),
            OptionalInt.empty(),
            new Throughput(Throughput.Mode.MANUAL, 0),
            true,
            List.of(),
            List.of(),
            List.of(),
            false);

    private static final String EVERYTHING = "/*";

    public ContainerOptions {
        uniqueKeys = uniqueKeys.stream().map(List::copyOf).toList();
        included = List.copyOf(included);
        excluded = List.copyOf(excluded);
        composites = composites.stream().map(List::copyOf).toList();
    }

    /** The engine does not tell the least throughput from none. */
    static ContainerOptions of(Container container) {
        IndexingPolicy policy = container.indexing();
        return new ContainerOptions(
                container.uniqueKeys().stream().map(ContainerOptions::textsOf).toList(),
                container.defaultTtl(),
                container.throughput().equals(Throughput.LEAST) ? DEFAULT.throughput() : container.throughput(),
                policy.consistent(),
                textsOf(policy.included()),
                textsOf(policy.excluded()),
                policy.composites().stream()
                        .map(keys -> keys.stream().map(SortKey::text).toList())
                        .toList(),
                container.keepsAllVersions());
    }

    /** Throws what the service would answer to a definition that it refuses. */
    public Container define(Table table) {
        return new Container(
                table.name(),
                table.key().partition().stream().map(DocumentForm::pathOf).toList(),
                uniqueKeys.stream().map(ContainerOptions::pathsOf).toList(),
                policy(),
                ttl,
                declaresUnits() ? throughput : new Throughput(throughput.mode(), throughput.floor(0)),
                allVersions);
    }

    /** If not, a forecast gives it what it needs, and the engine the least that it can have. */
    public boolean declaresUnits() {
        return throughput.unitsPerSecond() > 0;
    }

    /** Whether the service can give documents in an order. */
    public boolean canSort(List<SortKey> order) {
        try {
            return policy().canSort(order);
        } catch (CosmosException refusedPolicy) {
            return false;
        }
    }

    /** Whether a filter on an attribute can use the index. */
    public boolean indexes(String attribute) {
        return policy().covers(PropertyPath.of(attribute));
    }

    /** With an attribute's value in the index, and no more. */
    public ContainerOptions indexing(String attribute) {
        String own = PropertyPath.of(attribute).text();
        if (!indexed) {
            return withIndexed(true).withIncluded(List.of(own + "/?")).withExcluded(List.of(EVERYTHING));
        }
        ContainerOptions admitting = withExcluded(excluded.stream()
                .filter(rule -> !List.of(own + "/?", own + "/*").contains(rule))
                .toList());
        return admitting.indexes(attribute) ? admitting : admitting.withIncluded(Lists.plus(included, own + "/?"));
    }

    private IndexingPolicy policy() {
        return !indexed
                ? IndexingPolicy.NONE
                : new IndexingPolicy(
                        true,
                        pathsOf(included.isEmpty() && !excluded.contains(EVERYTHING) ? List.of(EVERYTHING) : included),
                        pathsOf(excluded),
                        composites.stream()
                                .map(keys -> keys.stream().map(SortKey::parse).toList())
                                .toList());
    }

    private static List<PropertyPath> pathsOf(List<String> texts) {
        return texts.stream().map(PropertyPath::parse).toList();
    }

    private static List<String> textsOf(List<PropertyPath> paths) {
        return paths.stream().map(PropertyPath::text).toList();
    }
}

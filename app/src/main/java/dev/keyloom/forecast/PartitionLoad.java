package dev.keyloom.forecast;

import dev.keyloom.forecast.call.Units;
import dev.keyloom.model.ContainerOptions;
import dev.keyloom.model.Index;
import dev.keyloom.model.Table;
import dev.keyloom.store.cosmos.container.Throughput;
import dev.keyloom.store.dynamo.request.Source;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * The traffic on the physical partitions of a table or a global index, at the peak.
 *
 * @param sharing itself and its local indexes
 * @param keys the hottest first
 */
public record PartitionLoad(
        Source source, List<Source> sharing, int partitions, Ceiling ceiling, Units peak, List<HotKey> keys) {
    private static final double TABLE_PARTITION_BYTES = 10.0 * (1L << 30);
    /** On demand, DynamoDB keeps room for twice the highest traffic so far. A container that declares no throughput is given the same. */
    private static final int HEADROOM = 2;

    private static final int CONTAINER_PARTITION_UNITS = 10_000;
    private static final int SERVERLESS_PARTITION_UNITS = 5000;

    /** One physical partition, or where there are very many the hottest of a run of them, with its hottest key. */
    public record Cell(double load, Optional<HotKey> key) {}

    static PartitionLoad of(Table table, Source source, List<Storage> storage, List<PatternForecast> patterns) {
        List<Source> sharing = table.sources().stream()
                .filter(each -> each.equals(source)
                        || (source.index() == null
                                && table.index(String.valueOf(each.index()))
                                        .filter(Index::local)
                                        .isPresent()))
                .toList();
        double bytes = storage.stream()
                .filter(each -> sharing.contains(each.source()))
                .mapToDouble(Storage::bytes)
                .sum();
        Units peak = Units.sum(patterns.stream()
                .flatMap(pattern ->
                        sharing.stream().map(each -> pattern.callOn(each).times(pattern.perSecond()))));
        Optional<Throughput> throughput = table.container().map(ContainerOptions::throughput);
        int partitions = Math.clamp(
                (long) Math.ceil(throughput
                        .map(own -> Math.max(
                                own.physicalPartitions(bytes),
                                isSizedToFit(own)
                                        ? HEADROOM
                                                * peak.total()
                                                / (own.mode() == Throughput.Mode.SERVERLESS
                                                        ? SERVERLESS_PARTITION_UNITS
                                                        : CONTAINER_PARTITION_UNITS)
                                        : 1))
                        .orElseGet(() -> Math.max(
                                bytes / TABLE_PARTITION_BYTES,
                                HEADROOM
                                        * (peak.read() / Ceiling.DYNAMODB.read()
                                                + peak.write() / Ceiling.DYNAMODB.write())))),
                1,
                Integer.MAX_VALUE);
        Ceiling ceiling = throughput
                .map(own -> Ceiling.of(
                        own.mode() == Throughput.Mode.SERVERLESS
                                ? SERVERLESS_PARTITION_UNITS
                                : isSizedToFit(own)
                                        ? CONTAINER_PARTITION_UNITS
                                        : Math.min(
                                                CONTAINER_PARTITION_UNITS,
                                                (double) Math.max(own.unitsPerSecond(), own.floor(bytes))
                                                        / partitions)))
                .orElse(Ceiling.DYNAMODB);
        return new PartitionLoad(
                source, sharing, partitions, ceiling, peak, HotKey.allOn(source, sharing, patterns, ceiling));
    }

    /** A container that declares no throughput is taken to get what it needs. */
    static boolean isSizedToFit(Throughput throughput) {
        return throughput.equals(Throughput.LEAST) || throughput.mode() == Throughput.Mode.SERVERLESS;
    }

    /** What each partition gets of the traffic that goes to no hot key. */
    public double evenLoad() {
        Units rest =
                peak.plus(Units.sum(keys.stream().map(key -> key.perSecond().times(-key.alike()))));
        return Math.max(0, ceiling.loadOf(rest)) / partitions;
    }

    /** Where one of a hot key's kind lies. It is an illustration, since only the service knows. */
    public int partitionOf(HotKey key, int sibling) {
        return Math.floorMod(
                new SplittableRandom(key.key().hashCode()).nextInt(partitions)
                        + (long) sibling * Math.max(1, partitions / key.alike()),
                partitions);
    }

    /** DynamoDB moves a hot key to a partition of its own. In Cosmos DB it shares one with all that hashes there. */
    public List<Cell> cells(int most) {
        var byPartition = new HashMap<Integer, Cell>();
        var even = new Cell(evenLoad(), Optional.empty());
        for (HotKey key : keys) {
            for (int sibling = 0; sibling < key.alike(); sibling++) {
                Cell old = byPartition.getOrDefault(partitionOf(key, sibling), even);
                byPartition.put(
                        partitionOf(key, sibling),
                        new Cell(
                                ceiling.isShared() ? old.load() + key.load() : Math.max(old.load(), key.load()),
                                old.key().or(() -> Optional.of(key))));
            }
        }
        var cells = new ArrayList<>(Collections.nCopies(Math.min(most, partitions), even));
        byPartition.forEach((partition, cell) -> {
            int position = (int) ((long) partition * cells.size() / partitions);
            cells.set(position, cell.load() >= cells.get(position).load() ? cell : cells.get(position));
        });
        return cells;
    }

    public Cell hottest() {
        return cells(1).getFirst();
    }
}

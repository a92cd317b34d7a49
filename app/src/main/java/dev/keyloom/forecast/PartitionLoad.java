package dev.keyloom.forecast;

import dev.keyloom.forecast.call.Units;
import dev.keyloom.model.Index;
import dev.keyloom.model.Table;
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
    /** One physical partition, or where there are very many the hottest of a run of them, with its hottest key. */
    public record Cell(double load, Optional<HotKey> key) {}

    static PartitionLoad of(
            Table table, Source source, List<Storage> storage, List<PatternForecast> patterns, Service service) {
        List<Source> sharing = table.sources().stream()
                .filter(each -> each.equals(source)
                        || (source.index() == null
                                && table.index(String.valueOf(each.index()))
                                        .filter(Index::local)
                                        .isPresent()))
                .toList();
        Units peak = PatternForecast.peakOn(patterns, sharing);
        Service.Partitions partitions = service.partitionsOf(source, Storage.bytesIn(storage, sharing), peak);
        return new PartitionLoad(
                source,
                sharing,
                partitions.count(),
                partitions.ceiling(),
                peak,
                HotKey.allOn(source, sharing, patterns, partitions.ceiling()));
    }

    /** The share of all its partitions' limits that the peak takes. Only declared throughput can fall short. */
    public double overall() {
        return ceiling.loadOf(peak) / partitions;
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

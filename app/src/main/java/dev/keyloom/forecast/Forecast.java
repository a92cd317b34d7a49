package dev.keyloom.forecast;

import dev.keyloom.forecast.call.Estimator;
import dev.keyloom.forecast.shape.Counts;
import dev.keyloom.forecast.shape.Shape;
import dev.keyloom.forecast.shape.Shapes;
import dev.keyloom.model.Index;
import dev.keyloom.model.Model;
import dev.keyloom.model.Price;
import dev.keyloom.model.Scale;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.run.pattern.Handler;
import dev.keyloom.run.pattern.Program;
import dev.keyloom.store.dynamo.request.Source;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A design at the scale that it declares. */
public final class Forecast {
    private final Model model;
    private final Service service;
    private final Shapes shapes;
    private final List<Storage> storage;
    private final List<SizeLimit> limits;
    private final List<PatternForecast> patterns;
    private final List<PartitionLoad> loads;
    private final Bill bill;

    private Forecast(Model model, Mappings mappings, List<Program> programs, Shapes shapes) {
        this.model = model;
        this.service = Service.of(model);
        this.shapes = shapes;
        var counts = new Counts(mappings, model.scale());
        storage = model.tables().stream()
                .flatMap(table ->
                        table.sources().stream().map(source -> Storage.of(table, source, counts, shapes, service)))
                .toList();
        limits = SizeLimit.allOf(model, storage, counts, shapes, service);
        var estimator = new Estimator(
                counts,
                shapes,
                Handler.allOf(model, mappings),
                selectivity -> service.meter(selectivity, shapes, storage));
        patterns = programs.stream()
                .map(program -> PatternForecast.of(program, estimator, service))
                .toList();
        loads = model.tables().stream()
                .flatMap(table -> table.sources().stream()
                        .filter(source -> Optional.ofNullable(source.index())
                                .flatMap(table::index)
                                .filter(Index::local)
                                .isEmpty())
                        .map(source -> PartitionLoad.of(table, source, storage, patterns, service)))
                .toList();
        bill = service.bill(patterns, storage);
    }

    public static Forecast of(Model model) {
        Mappings mappings = Mappings.of(model);
        return of(
                model,
                mappings,
                model.patterns().stream()
                        .map(pattern -> Program.of(pattern, mappings))
                        .toList());
    }

    /** For a caller that has compiled the patterns already. */
    public static Forecast of(Model model, Mappings mappings, List<Program> programs) {
        return new Forecast(model, mappings, programs, new Shapes(model, mappings));
    }

    /** That of another model. Entities that have not changed are not measured again. */
    public Forecast updatedTo(Model next, Mappings mappings, List<Program> programs) {
        return new Forecast(next, mappings, programs, shapes.copyFor(next, mappings));
    }

    /** For the thread that made it. */
    public Shape shapeOf(Mapping mapping) {
        return shapes.of(mapping);
    }

    public Model model() {
        return model;
    }

    public Service service() {
        return service;
    }

    /** In the model's order. */
    public List<PatternForecast> patterns() {
        return patterns;
    }

    public Optional<PatternForecast> pattern(String name) {
        return patterns.stream().filter(pattern -> pattern.name().equals(name)).findFirst();
    }

    /** For each table and index. */
    public List<Storage> storage() {
        return storage;
    }

    public Optional<Storage> storageOf(Source source) {
        return storage.stream().filter(each -> each.source().equals(source)).findFirst();
    }

    public double bytes() {
        return storage.stream().mapToDouble(Storage::bytes).sum();
    }

    public Optional<Storage.Largest> largestCollection() {
        return storage.stream()
                .flatMap(each -> each.collections().stream())
                .max(Comparator.comparingDouble(Storage.Largest::bytes));
    }

    /** The nearest first. */
    public List<SizeLimit> limits() {
        return limits;
    }

    /** For each table and global index. */
    public List<PartitionLoad> loads() {
        return loads;
    }

    public Optional<PartitionLoad> loadOn(Source source) {
        return loads.stream().filter(load -> load.sharing().contains(source)).findFirst();
    }

    /** The hottest first. */
    public List<HotKey> hotKeys() {
        return loads.stream()
                .flatMap(load -> load.keys().stream())
                .sorted(Comparator.comparingDouble(HotKey::load).reversed())
                .toList();
    }

    public Optional<HotKey> hottestKeyOf(String pattern) {
        return hotKeys().stream()
                .filter(key -> key.patterns().contains(pattern))
                .findFirst();
    }

    /** Nothing if there is no traffic to judge by. */
    public Optional<PartitionLoad.Cell> hottestPartition() {
        return loads.stream()
                .map(PartitionLoad::hottest)
                .filter(cell -> cell.load() > 0)
                .max(Comparator.comparingDouble(PartitionLoad.Cell::load));
    }

    public Bill bill() {
        return bill;
    }

    /** "on demand, at list prices of 2026-11". */
    public String basis() {
        Scale scale = model.scale();
        return bill.plan() + (bill.servesPeak() ? "" : " (" + Bill.TOO_LITTLE + ")") + ", at "
                + (scale.prices().isEmpty()
                        ? "list prices of " + Price.listDate(model.target())
                        : "your prices" + (scale.pricesDate().isEmpty() ? "" : " of " + scale.pricesDate()));
    }

    /** Whether anything is declared that costs money. */
    public boolean hasBill() {
        return bytes() > 0
                || patterns.stream().anyMatch(pattern -> pattern.missing().isEmpty());
    }

    /** Whether the bill leaves nothing out. */
    public boolean hasWholeBill() {
        return storage.stream().allMatch(Storage::isWhole)
                && patterns.stream().allMatch(pattern -> pattern.missing().isEmpty());
    }

    /** What was taken for inputs that are not declared. */
    public List<String> assumptions() {
        return Stream.concat(
                        patterns.stream().flatMap(pattern -> pattern.call().assumptions().stream()),
                        storage.stream().flatMap(each -> each.assumptions().stream()))
                .distinct()
                .toList();
    }

    /** The inputs without which something is left out. */
    public List<String> missing() {
        return Stream.concat(
                        storage.stream().flatMap(each -> each.missing().stream()),
                        patterns.stream().flatMap(pattern -> pattern.missing().stream()))
                .distinct()
                .toList();
    }
}

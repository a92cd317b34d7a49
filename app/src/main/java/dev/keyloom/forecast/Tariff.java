package dev.keyloom.forecast;

import dev.keyloom.forecast.call.Units;
import dev.keyloom.model.ContainerOptions;
import dev.keyloom.model.Model;
import dev.keyloom.model.Price;
import dev.keyloom.model.Table;
import dev.keyloom.model.Wording;
import dev.keyloom.model.pattern.Rate;
import dev.keyloom.store.cosmos.container.Throughput;
import dev.keyloom.store.dynamo.request.Source;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Turns units and bytes into a bill. */
record Tariff(Model model, List<PatternForecast> patterns, List<Storage> storage) {
    private static final double GIGABYTE = 1L << 30;
    private static final double MILLION = 1e6;
    /** Cosmos DB is priced, and manual throughput is set, in steps of so many RU/s. */
    private static final int STEP = 100;

    private static final int AUTOSCALE_STEP = 1000;
    private static final double AUTOSCALE_LEAST = 0.1;

    /** One way to pay for one table or index: what a call of each pattern comes to, and what the whole does. */
    private record Plan(ToDoubleFunction<PatternForecast> ofPattern, double dollars) {}

    Bill bill() {
        return switch (model.target()) {
            case DYNAMODB ->
                billOf(
                        model.scale().provisioned() ? "provisioned" : "on demand",
                        model.scale().provisioned() ? this::provisioned : this::onDemand,
                        Price.TABLE_STORAGE,
                        List.of(
                                offer("On demand", this::onDemand, Price.TABLE_STORAGE, ""),
                                offer(
                                        "Provisioned",
                                        this::provisioned,
                                        Price.TABLE_STORAGE,
                                        "for the peak; cheaper above %s mean use"
                                                .formatted(Wording.percent(breakEven())))));
            case COSMOS ->
                billOf(
                        Wording.list(model.sources().stream()
                                .map(source -> Wording.word(throughputOf(source).mode()))
                                .distinct()
                                .toList()),
                        this::asDeclared,
                        Price.CONTAINER_STORAGE,
                        List.of(
                                offer(
                                        "Manual",
                                        source -> manual(source, 0),
                                        Price.CONTAINER_STORAGE,
                                        "for each container's peak"),
                                new Bill.Offer(
                                        "Shared",
                                        shared() + storageAt(Price.CONTAINER_STORAGE),
                                        "one throughput for the database"),
                                offer(
                                        "Autoscale",
                                        source -> autoscale(source, 0),
                                        Price.CONTAINER_STORAGE,
                                        "for the mean, and a tenth of the peak at least"),
                                offer("Serverless", this::serverless, Price.CONTAINER_STORAGE, "")));
        };
    }

    private Bill billOf(String name, Function<Source, Plan> way, Price gigabyte, List<Bill.Offer> offers) {
        List<Plan> plans = model.sources().stream().map(way).toList();
        List<Bill.Line> ofPatterns = patterns.stream()
                .map(pattern -> new Bill.Line(
                        pattern.name(),
                        true,
                        plans.stream()
                                .mapToDouble(plan -> plan.ofPattern().applyAsDouble(pattern))
                                .sum()))
                .toList();
        double unused = plans.stream().mapToDouble(Plan::dollars).sum()
                - ofPatterns.stream().mapToDouble(Bill.Line::dollars).sum();
        return new Bill(
                name,
                Stream.concat(
                                ofPatterns.stream(),
                                Stream.of(
                                                new Bill.Line(Bill.STORAGE, false, storageAt(gigabyte)),
                                                new Bill.Line(Bill.UNUSED, false, unused))
                                        .filter(line -> line.dollars() > 1e-6))
                        .sorted(Comparator.comparingDouble(Bill.Line::dollars).reversed())
                        .toList(),
                offers);
    }

    private Bill.Offer offer(String name, Function<Source, Plan> way, Price gigabyte, String note) {
        return new Bill.Offer(
                name,
                model.sources().stream().map(way).mapToDouble(Plan::dollars).sum() + storageAt(gigabyte),
                note);
    }

    private Plan onDemand(Source source) {
        return byUse(pattern -> pattern.perMonth()
                / MILLION
                * (pattern.callOn(source).read() * price(Price.READ_UNITS)
                        + pattern.callOn(source).write() * price(Price.WRITE_UNITS)));
    }

    private Plan provisioned(Source source) {
        ToDoubleFunction<Units> monthly = units ->
                Rate.HOURS_A_MONTH * (units.read() * price(Price.RCU_HOUR) + units.write() * price(Price.WCU_HOUR));
        Units peak = peakOn(source);
        return new Plan(
                pattern -> monthly.applyAsDouble(pattern.callOn(source).times(pattern.perSecond())),
                monthly.applyAsDouble(new Units(roundedUp(peak.read(), 1), roundedUp(peak.write(), 1))));
    }

    private double breakEven() {
        return price(Price.WCU_HOUR) / (3600 * price(Price.WRITE_UNITS) / MILLION);
    }

    private Plan asDeclared(Source source) {
        Throughput throughput = throughputOf(source);
        long units = PartitionLoad.isSizedToFit(throughput) ? 0 : throughput.unitsPerSecond();
        return switch (throughput.mode()) {
            case MANUAL -> manual(source, units);
            case AUTOSCALE -> autoscale(source, units);
            case SERVERLESS -> serverless(source);
        };
    }

    /** Without declared units, it has those of its peak. Patterns that want more than there are share what is paid. */
    private Plan manual(Source source, long declared) {
        double peak = peakOn(source).total();
        double units = roundedUp(
                Math.max(declared == 0 ? peak : declared, (double) Throughput.LEAST.floor(bytesIn(source))), STEP);
        double each = Rate.HOURS_A_MONTH * price(Price.MANUAL) / STEP;
        return new Plan(
                pattern -> each * pattern.perSecond() * pattern.callOn(source).total() * units / Math.max(units, peak),
                each * units);
    }

    private Plan autoscale(Source source, long declared) {
        double most = roundedUp(
                Math.max(declared == 0 ? peakOn(source).total() : declared, (double)
                        new Throughput(Throughput.Mode.AUTOSCALE, 0).floor(bytesIn(source))),
                AUTOSCALE_STEP);
        ToDoubleFunction<PatternForecast> mean = pattern -> pattern.perMonth()
                / Rate.SECONDS_A_MONTH
                * pattern.callOn(source).total();
        double wanted = patterns.stream().mapToDouble(mean).sum();
        double units = Math.clamp(wanted, AUTOSCALE_LEAST * most, most);
        double each = Rate.HOURS_A_MONTH * price(Price.AUTOSCALE) / STEP;
        return new Plan(pattern -> each * mean.applyAsDouble(pattern) * units / Math.max(units, wanted), each * units);
    }

    private Plan serverless(Source source) {
        return byUse(
                pattern -> pattern.perMonth() / MILLION * pattern.callOn(source).total() * price(Price.SERVERLESS));
    }

    private double shared() {
        double peak = model.sources().stream()
                .mapToDouble(source -> peakOn(source).total())
                .sum();
        return Rate.HOURS_A_MONTH
                * price(Price.MANUAL)
                / STEP
                * roundedUp(
                        Math.max(peak, (double) Throughput.LEAST.floor(
                                storage.stream().mapToDouble(Storage::bytes).sum())),
                        STEP);
    }

    private Plan byUse(ToDoubleFunction<PatternForecast> ofPattern) {
        return new Plan(ofPattern, patterns.stream().mapToDouble(ofPattern).sum());
    }

    private Units peakOn(Source source) {
        return Units.sum(patterns.stream().map(pattern -> pattern.callOn(source).times(pattern.perSecond())));
    }

    private double bytesIn(Source source) {
        return storage.stream()
                .filter(each -> each.source().equals(source))
                .mapToDouble(Storage::bytes)
                .sum();
    }

    private double storageAt(Price gigabyte) {
        return storage.stream().mapToDouble(Storage::bytes).sum() / GIGABYTE * price(gigabyte);
    }

    private Throughput throughputOf(Source source) {
        return model.table(source.table())
                .flatMap(Table::container)
                .orElse(ContainerOptions.DEFAULT)
                .throughput();
    }

    private double price(Price price) {
        return model.scale().priceOf(price);
    }

    /** A sum of doubles may lie a hair above the whole number that it stands for. */
    private static double roundedUp(double units, int step) {
        return step * Math.max(0, Math.ceil(units / step - 1e-9));
    }
}

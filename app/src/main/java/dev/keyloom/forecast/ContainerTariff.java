package dev.keyloom.forecast;

import dev.keyloom.model.Price;
import dev.keyloom.model.Wording;
import dev.keyloom.model.pattern.Rate;
import dev.keyloom.store.cosmos.container.Throughput;
import dev.keyloom.store.dynamo.request.Source;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** The ways to pay for Cosmos DB. */
record ContainerTariff(CosmosService service, Usage usage) {
    /** It is priced, and manual throughput is set, in steps of so many RU/s. */
    private static final int STEP = 100;

    private static final int AUTOSCALE_STEP = 1000;
    private static final double AUTOSCALE_LEAST = 0.1;

    Bill bill() {
        List<Source> containers = usage.model().sources();
        double floor = containers.stream()
                .mapToDouble(container -> settable(Throughput.Mode.MANUAL, 0, usage.bytesIn(container)))
                .sum();
        List<Bill.Offer> sizedToFit = List.of(
                new Bill.Offer(
                        "Manual",
                        usage.dollarsBy(container -> manual(container, peakOn(container))),
                        "for each container's peak, and %s RU/s in all at least".formatted(Wording.amount(floor))),
                new Bill.Offer("Shared", shared(), "one throughput for the database"),
                new Bill.Offer(
                        "Autoscale",
                        usage.dollarsBy(container -> autoscale(container, peakOn(container))),
                        "for the mean, and a tenth of the peak at least"),
                new Bill.Offer("Serverless", usage.dollarsBy(this::serverless), ""));
        return new Bill(
                Wording.list(containers.stream()
                        .map(service::modeOf)
                        .map(Wording::word)
                        .distinct()
                        .toList()),
                usage.linesBy(this::asDeclared),
                Stream.concat(declaredOffer(containers).stream(), sizedToFit.stream())
                        .toList());
    }

    /** Nothing if no container declares its units. */
    private Optional<Bill.Offer> declaredOffer(List<Source> containers) {
        List<String> shortfalls = containers.stream()
                .flatMap(container -> unitsOf(container)
                        .filter(units -> units < Usage.roundedUp(peakOn(container), 1))
                        .map(units -> "%s has %s RU/s and needs %s"
                                .formatted(container.label(), Wording.amount(units), Wording.amount(peakOn(container))))
                        .stream())
                .toList();
        return Optional.of(new Bill.Offer(
                        "As declared",
                        usage.dollarsBy(this::asDeclared),
                        shortfalls.isEmpty() ? "" : Bill.TOO_LITTLE + ": " + String.join("; ", shortfalls),
                        shortfalls.isEmpty()))
                .filter(_ -> containers.stream()
                        .anyMatch(container -> unitsOf(container).isPresent()));
    }

    /** Without declared units, it has those of its peak. */
    private Usage.Plan asDeclared(Source container) {
        double units = unitsOf(container).orElseGet(() -> peakOn(container));
        return switch (service.modeOf(container)) {
            case MANUAL -> manual(container, units);
            case AUTOSCALE -> autoscale(container, units);
            case SERVERLESS -> serverless(container);
        };
    }

    /** Patterns that want more than there is share what is paid. */
    private Usage.Plan manual(Source container, double wanted) {
        double peak = peakOn(container);
        double units = settable(Throughput.Mode.MANUAL, wanted, usage.bytesIn(container));
        double each = monthly(Price.MANUAL);
        return new Usage.Plan(
                pattern ->
                        each * pattern.perSecond() * pattern.callOn(container).total() * units / Math.max(units, peak),
                each * units);
    }

    private Usage.Plan autoscale(Source container, double wantedAtMost) {
        double most = settable(Throughput.Mode.AUTOSCALE, wantedAtMost, usage.bytesIn(container));
        ToDoubleFunction<PatternForecast> mean = pattern -> pattern.perMonth()
                / Rate.SECONDS_A_MONTH
                * pattern.callOn(container).total();
        double wanted = usage.patterns().stream().mapToDouble(mean).sum();
        double units = Math.clamp(wanted, AUTOSCALE_LEAST * most, most);
        double each = monthly(Price.AUTOSCALE);
        return new Usage.Plan(
                pattern -> each * mean.applyAsDouble(pattern) * units / Math.max(units, wanted), each * units);
    }

    private Usage.Plan serverless(Source container) {
        return usage.byUse(pattern ->
                pattern.perMonth() / Usage.MILLION * pattern.callOn(container).total() * usage.price(Price.SERVERLESS));
    }

    private double shared() {
        double peak = usage.model().sources().stream().mapToDouble(this::peakOn).sum();
        return monthly(Price.MANUAL) * settable(Throughput.Mode.MANUAL, peak, usage.bytes()) + usage.storageDollars();
    }

    private Optional<Double> unitsOf(Source container) {
        return service.unitsOf(container, usage.bytesIn(container));
    }

    private double peakOn(Source container) {
        return usage.peakOn(container).total();
    }

    /** For one RU/s. */
    private double monthly(Price hourly) {
        return Rate.HOURS_A_MONTH * usage.price(hourly) / STEP;
    }

    private static double settable(Throughput.Mode mode, double wanted, double bytes) {
        return Usage.roundedUp(
                Math.max(wanted, (double) new Throughput(mode, 0).floor(bytes)),
                mode == Throughput.Mode.AUTOSCALE ? AUTOSCALE_STEP : STEP);
    }
}

package dev.keyloom.forecast;

import dev.keyloom.forecast.call.Units;
import dev.keyloom.model.Wording;
import dev.keyloom.store.dynamo.request.Source;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/** One figure of two versions of a design. A change is negative where the second takes less. */
public record Contrast(String figure, String first, String second, int change) {
    /** The whole design, the busy keys, and then each pattern of either. */
    public static List<Contrast> between(Forecast first, Forecast second) {
        Stream<Contrast> whole = Stream.of(
                of(
                        "Monthly cost",
                        first,
                        second,
                        forecast -> Optional.of(forecast.bill().monthly()).filter(_ -> forecast.hasBill()),
                        Wording::dollars),
                of(
                        "Hottest partition",
                        first,
                        second,
                        forecast -> forecast.hottestPartition().map(PartitionLoad.Cell::load),
                        Wording::percent),
                of(
                        "Storage",
                        first,
                        second,
                        forecast -> Optional.of(forecast.bytes()).filter(bytes -> bytes > 0),
                        bytes -> Wording.bytes((long) bytes)),
                of(
                        "Largest collection",
                        first,
                        second,
                        forecast -> forecast.largestCollection().map(Storage.Largest::bytes),
                        bytes -> Wording.bytes((long) bytes)));
        Stream<Contrast> keys = Stream.of(first, second)
                .flatMap(forecast -> forecast.hotKeys().stream())
                .filter(HotKey::matters)
                .map(HotKey::source)
                .distinct()
                .sorted(Comparator.comparing(Source::label))
                .flatMap(source -> busiestIn(source, first, second));
        return Stream.concat(
                        Stream.concat(whole, keys),
                        Stream.of(first, second)
                                .flatMap(forecast -> forecast.patterns().stream())
                                .map(PatternForecast::name)
                                .distinct()
                                .map(name -> new Contrast(
                                        name,
                                        textOf(first, name),
                                        textOf(second, name),
                                        compare(
                                                first.bill().of(name),
                                                second.bill().of(name)))))
                .toList();
    }

    public boolean differs() {
        return !first.equals(second);
    }

    private static Contrast of(
            String figure,
            Forecast first,
            Forecast second,
            Function<Forecast, Optional<Double>> amount,
            DoubleFunction<String> text) {
        Function<Forecast, String> shown =
                forecast -> amount.apply(forecast).map(text::apply).orElse(Wording.CANNOT_JUDGE);
        return new Contrast(
                figure,
                shown.apply(first),
                shown.apply(second),
                amount.apply(first)
                        .flatMap(one -> amount.apply(second).map(other -> compare(one, other)))
                        .orElse(0));
    }

    /** The busiest key of a table or index, and its busiest item where that takes only a part. */
    private static Stream<Contrast> busiestIn(Source source, Forecast first, Forecast second) {
        Function<Forecast, Optional<HotKey>> key = forecast ->
                forecast.loadOn(source).flatMap(load -> load.keys().stream().findFirst());
        Contrast ofKey = ofRate(
                "Busiest key in " + source.label(), first, second, key.andThen(found -> found.map(HotKey::perSecond)));
        Contrast ofItem = ofRate(
                "Busiest item in " + source.label(),
                first,
                second,
                key.andThen(found -> found.flatMap(HotKey::busiestItem)));
        boolean saysMore = Stream.of(first, second)
                .flatMap(forecast -> key.apply(forecast).stream())
                .anyMatch(found -> found.item().isEmpty()
                        && found.busiestItem()
                                .filter(units -> units.total() >= 1)
                                .isPresent());
        return saysMore ? Stream.of(ofKey, ofItem) : Stream.of(ofKey);
    }

    private static Contrast ofRate(
            String figure, Forecast first, Forecast second, Function<Forecast, Optional<Units>> rate) {
        Function<Forecast, String> shown = forecast -> rate.apply(forecast)
                .map(units -> units.text(forecast.model().target(), "/s"))
                .orElse("none");
        return new Contrast(
                figure,
                shown.apply(first),
                shown.apply(second),
                compare(
                        rate.apply(first).orElse(Units.NONE).total(),
                        rate.apply(second).orElse(Units.NONE).total()));
    }

    private static String textOf(Forecast forecast, String name) {
        return forecast.pattern(name)
                .map(pattern -> pattern.perCall()
                        + (pattern.call().byFeed().total() > 0
                                ? " + " + pattern.call().byFeed().text(pattern.target()) + " by the feed"
                                : "")
                        + (pattern.missing().isPresent()
                                ? ""
                                : ", " + Wording.dollars(forecast.bill().of(name))))
                .orElse("none");
    }

    private static int compare(double first, double second) {
        return Math.abs(second - first) <= 1e-6 * first ? 0 : Double.compare(second, first);
    }
}

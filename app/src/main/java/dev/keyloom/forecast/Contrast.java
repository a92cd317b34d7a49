package dev.keyloom.forecast;

import dev.keyloom.model.Wording;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/** One figure of two versions of a design. A change is negative where the second takes less. */
public record Contrast(String figure, String first, String second, int change) {
    /** The whole design, and then each pattern of either. */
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
        return Stream.concat(
                        whole,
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

    private static String textOf(Forecast forecast, String name) {
        return forecast.pattern(name)
                .map(pattern -> pattern.perCall()
                        + (pattern.missing().isPresent()
                                ? ""
                                : ", " + Wording.dollars(forecast.bill().of(name))))
                .orElse("none");
    }

    private static int compare(double first, double second) {
        return Math.abs(second - first) <= 1e-6 * first ? 0 : Double.compare(second, first);
    }
}

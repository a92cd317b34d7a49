package dev.keyloom.forecast.experiment;

import dev.keyloom.forecast.Forecast;
import dev.keyloom.forecast.PatternForecast;
import dev.keyloom.forecast.call.Touch;
import dev.keyloom.model.Wording;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The declared mix at its peak, replayed in virtual time against the published limits of partitions. No request is sent, and none is retried. */
public record Simulation(double seconds, List<Outcome> outcomes) {
    public static final String KIND = "Simulated in virtual time, against the published limits of a partition";

    /** How long a transaction of DynamoDB is taken to hold its items. The service publishes no figure. */
    public static final double TRANSACTION_SECONDS = 0.01;

    static final int USUAL_CALLS = 500_000;
    private static final int MOST_SECONDS = 60;

    /** What became of one pattern's calls. */
    public record Outcome(String pattern, long offered, long throttled, long conflicts) {
        /** "1,500 (60%)". */
        public String textOf(long calls) {
            return calls == 0
                    ? "0"
                    : "%s (%s)".formatted(Wording.number(calls), Wording.percent((double) calls / offered));
        }

        public long served() {
            return offered - throttled - conflicts;
        }
    }

    public static Simulation of(Forecast forecast, long seed) {
        return of(forecast, seed, USUAL_CALLS, _ -> true);
    }

    /** With only some of the steps, for about so many calls. */
    static Simulation of(Forecast forecast, long seed, int calls, Predicate<Touch> included) {
        List<PatternForecast> patterns = forecast.patterns();
        double[] upTo = patterns.stream()
                .mapToDouble(pattern -> pattern.call().touches().stream().anyMatch(included) ? pattern.perSecond() : 0)
                .toArray();
        Arrays.parallelPrefix(upTo, Double::sum);
        double rate = upTo.length == 0 ? 0 : upTo[upTo.length - 1];
        double seconds = Math.min(MOST_SECONDS, calls / rate);
        var random = new SplittableRandom(seed);
        var partitions = new VirtualPartitions(forecast, seconds / MOST_SECONDS, random);
        List<List<VirtualPartitions.Aim>> aims = patterns.stream()
                .map(pattern -> pattern.call().touches().stream()
                        .filter(included)
                        .map(partitions::aimOf)
                        .toList())
                .toList();
        long[][] fates = new long[patterns.size()][VirtualPartitions.Fate.values().length];
        // What the partitions had saved up is spent before the counting starts.
        double start = seconds / 4;
        for (double now = random.nextExponential() / rate;
                now < start + seconds;
                now += random.nextExponential() / rate) {
            double drawn = random.nextDouble(rate);
            int pattern = 0;
            while (upTo[pattern] <= drawn) {
                pattern++;
            }
            fates[pattern][partitions.call(aims.get(pattern), now).number] += now >= start ? 1 : 0;
        }
        return new Simulation(
                seconds,
                IntStream.range(0, patterns.size())
                        .mapToObj(i -> new Outcome(
                                patterns.get(i).name(),
                                LongStream.of(fates[i]).sum(),
                                fates[i][VirtualPartitions.Fate.THROTTLED.number],
                                fates[i][VirtualPartitions.Fate.CONFLICT.number]))
                        .toList());
    }

    /** The share of all calls that some fate met. */
    public double shareOf(ToLongFunction<Outcome> fate) {
        return outcomes.stream().mapToLong(fate).sum()
                / Math.max(1.0, (double)
                        outcomes.stream().mapToLong(Outcome::offered).sum());
    }
}

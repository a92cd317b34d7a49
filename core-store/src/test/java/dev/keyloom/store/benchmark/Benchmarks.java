package dev.keyloom.store.benchmark;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import java.util.List;
import java.util.Map;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** Runs the benchmarks that a pattern picks, then prints the ratios that docs/engine.md gives. */
public final class Benchmarks {
    private Benchmarks() {}

    public static void main(String[] pattern) throws RunnerException {
        var options = new OptionsBuilder()
                .include(pattern[0])
                .forks(1)
                .jvmArgs("-Xms4g", "-Xmx4g", "-XX:+AlwaysPreTouch", "--sun-misc-unsafe-memory-access=allow")
                .shouldFailOnError(true)
                .build();
        Map<String, Double> scores = new Runner(options)
                .run().stream()
                        .collect(toMap(
                                Benchmarks::label, run -> run.getPrimaryResult().getScore()));
        System.out.println();
        for (String medium : List.of("memory", "file")) {
            compare(scores, "EngineReads.get in " + medium, "BareReads.get in " + medium);
            compare(scores, "EngineReads.query in " + medium, "BareReads.query in " + medium);
            compare(
                    scores,
                    "DocumentReads.pointRead in 1000000 " + medium,
                    "DocumentReads.bareRead in 1000000 " + medium);
            compare(
                    scores,
                    "DocumentReads.queryInPartition in 1000000 " + medium,
                    "DocumentReads.queryInPartition in 10000 " + medium);
        }
    }

    private static void compare(Map<String, Double> scores, String one, String other) {
        if (scores.get(one) instanceof Double time && scores.get(other) instanceof Double base) {
            System.out.printf("%s takes %.2f us, %.2f times %s%n", one, time, time / base, other);
        }
    }

    private static String label(RunResult run) {
        var parameters = run.getParams();
        return parameters
                        .getBenchmark()
                        .substring(Benchmarks.class.getPackageName().length() + 1) + " in "
                + parameters.getParamsKeys().stream().map(parameters::getParam).collect(joining(" "));
    }
}

package dev.keyloom.store.benchmark;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import java.util.List;
import java.util.Map;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** Runs the benchmarks that a pattern picks, then prints each engine read as a multiple of the bare one. */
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
        for (String read : List.of("get in memory", "query in memory", "get in file", "query in file")) {
            if (scores.get("EngineReads." + read) instanceof Double engine
                    && scores.get("BareReads." + read) instanceof Double bare) {
                System.out.printf(
                        "%-16s engine %6.2f us, bare %6.2f us, ratio %.2f%n", read, engine, bare, engine / bare);
            }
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

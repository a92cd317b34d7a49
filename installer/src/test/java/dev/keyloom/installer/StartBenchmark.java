package dev.keyloom.installer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keyloom.installer.Started.Timing;
import java.awt.Rectangle;
import java.awt.Robot;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Times the Linux image's starts against their rivals', turn by turn, and from outside: by the screen and by the socket. */
final class StartBenchmark {
    /** On a screen of 1440 by 900, a strip through the first rows of Partitions. */
    private static final Rectangle PARTITIONS = new Rectangle(240, 620, 400, 60);

    private static final int MILLIS_TO_SETTLE = 15_000;
    private static final String REQUEST = """
            POST / HTTP/1.1\r
            Host: 127.0.0.1\r
            X-Amz-Target: DynamoDB_20120810.ListTables\r
            X-Amz-Date: 20260101T000000Z\r
            Authorization: AWS4-HMAC-SHA256 Credential=any/20260101/us-east-1/dynamodb/aws4_request, SignedHeaders=host, Signature=0\r
            Content-Type: application/x-amz-json-1.0\r
            Content-Length: 2\r
            Connection: close\r
            \r
            {}""";

    private record Side(String name, Callable<Timing> start) {}

    private final Robot screen;
    private final Path scratch;
    private final int runs;

    private StartBenchmark(Robot screen, Path scratch, int runs) {
        this.screen = screen;
        this.scratch = scratch;
        this.runs = runs;
    }

    /** Takes the image's folder, the build's, and the number of runs. */
    public static void main(String[] arguments) throws Exception {
        String keyloom = arguments[0] + "/bin/keyloom";
        String java = arguments[0] + "/lib/runtime/bin/java";
        Path target = Path.of(arguments[1]);
        String dynalite = target.resolve("rival/node_modules/dynalite/cli.js").toString();
        var benchmark = new StartBenchmark(
                new Robot(), Files.createDirectories(target.resolve("benchmark")), Integer.parseInt(arguments[2]));
        benchmark.compare(
                benchmark.window(
                        "Empty JavaFX window",
                        java,
                        "-cp",
                        target + "/test-classes",
                        "dev.keyloom.installer.EmptyWindow"),
                benchmark.table(java, Path.of(arguments[0], "lib/app"), target),
                benchmark.window("keyloom sample:instagram", keyloom, "sample:instagram"));
        benchmark.compare(
                benchmark.server("dynalite", "node", dynalite, "--host", "127.0.0.1"),
                benchmark.server("keyloom serve", keyloom, "serve"),
                benchmark.server("keyloom serve sample:instagram", keyloom, "serve", "sample:instagram"));
    }

    /** A first run shows how the strip looks in the end, and a timed one is over when it looks so. */
    private Side window(String name, String... command) throws Exception {
        int[] settled;
        try (var first = new Started(List.of(command), scratch)) {
            Thread.sleep(MILLIS_TO_SETTLE);
            settled = strip();
            System.out.printf("%s: %.0f MB resident when idle%n", name, first.residentMegabytes());
        }
        return new Side(name, () -> {
            Thread.sleep(300);
            if (Arrays.equals(strip(), settled)) {
                throw new IllegalStateException("The screen looks the same without " + name);
            }
            try (var run = new Started(List.of(command), scratch)) {
                return run.until(() -> Arrays.equals(strip(), settled), 10);
            }
        });
    }

    /** With Keyloom's options, and an ahead-of-time cache of its own, which takes only jars. */
    private Side table(String java, Path app, Path target) throws Exception {
        Path jar = scratch.resolve("table.jar");
        Path cache = scratch.resolve("table.aot");
        Tool.ofJdk("jar")
                .with("cf", jar, "-C", target.resolve("test-classes"), ".")
                .run();
        String classPath = jar + ":" + Folders.find(app, "atlantafx-base.*").getFirst();
        String options = "@" + app.resolve("java.options");
        String main = "dev.keyloom.installer.TableWindow";
        Tool.at(Path.of(java))
                .with(options, "-XX:AOTCacheOutput=" + cache, "-cp", classPath, main, TableWindow.REHEARSE)
                .run();
        return window("One themed table, with a cache", java, options, "-XX:AOTCache=" + cache, "-cp", classPath, main);
    }

    private Side server(String name, String... command) {
        return new Side(name, () -> {
            int port = freePort();
            try (var run = new Started(
                    Stream.concat(Stream.of(command), Stream.of("--port", "" + port))
                            .toList(),
                    scratch)) {
                return run.until(() -> listsTables(port), 3);
            }
        });
    }

    /** The first side is the rival. */
    private void compare(Side... sides) throws Exception {
        List<List<Timing>> timings =
                Stream.of(sides).<List<Timing>>map(_ -> new ArrayList<>()).toList();
        for (int run = 0; run < runs; run++) {
            for (int side = 0; side < sides.length; side++) {
                timings.get(side).add(sides[side].start().call());
            }
        }
        System.out.printf("%n%-32s %8s %6s %8s %6s%n", "Medians of " + runs, "ms", "ratio", "CPU ms", "ratio");
        for (int side = 0; side < sides.length; side++) {
            double elapsed = median(timings.get(side), Timing::elapsed);
            double processor = median(timings.get(side), Timing::processor);
            System.out.printf(
                    "%-32s %8.0f %6.2f %8.0f %6.2f%n",
                    sides[side].name(),
                    elapsed,
                    elapsed / median(timings.getFirst(), Timing::elapsed),
                    processor,
                    processor / median(timings.getFirst(), Timing::processor));
        }
    }

    private int[] strip() {
        return screen.createScreenCapture(PARTITIONS)
                .getRGB(0, 0, PARTITIONS.width, PARTITIONS.height, null, 0, PARTITIONS.width);
    }

    private static boolean listsTables(int port) throws IOException {
        try (var socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.getOutputStream().write(REQUEST.getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8).contains("\"TableNames\"");
        } catch (ConnectException notYet) {
            return false;
        }
    }

    private static int freePort() throws IOException {
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    private static double median(List<Timing> timings, ToDoubleFunction<Timing> figure) {
        return timings.stream().mapToDouble(figure).sorted().toArray()[timings.size() / 2];
    }
}

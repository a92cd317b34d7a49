package dev.keyloom.ui;

import dev.keyloom.check.Review;
import dev.keyloom.exchange.Models;
import dev.keyloom.model.Model;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.input.KeyCode;

/**
 * Types into the partition key's template of Photo. For each character it times the way from the key event until the
 * sample is re-keyed, every example has run again, the forecast is new, and all views are laid out.
 */
public final class EditBenchmark {
    private static final int WARM_UP = 150;
    private static final int MEASURED = 200;

    private EditBenchmark() {}

    public static void main(String[] arguments) throws IOException {
        Platform.startup(() -> Platform.setImplicitExit(false));
        Path home = Files.createTempDirectory("keyloom-benchmark");
        System.out.println("entities patterns  items | median ms  p95 ms | longest block, p95 ms");
        for (Model model : List.of(
                Models.open("sample:instagram").model(), GrownModel.of(1), GrownModel.of(5), GrownModel.of(10))) {
            try (var window = new TimedWindow(model, home)) {
                run(model, window);
            }
        }
        System.exit(0);
    }

    private static void run(Model model, TimedWindow window) {
        Stream.of(KeyCode.DOWN, KeyCode.RIGHT, KeyCode.F2, KeyCode.END).forEach(window::press);
        List<TimedWindow.Times> times = IntStream.range(0, WARM_UP + MEASURED)
                .mapToObj(i -> i % 2 == 0 ? window.type("x") : window.press(KeyCode.BACK_SPACE))
                .toList()
                .subList(WARM_UP, WARM_UP + MEASURED);
        window.type("x");
        Review review = window.session().workspace().review();
        if (!review.sample().model().entities().get(1).keys().get("PK").endsWith("{username}x")
                || review.examplesFailed() > 0) {
            throw new IllegalStateException("The keys did not reach the template, or an example failed");
        }
        System.out.printf(
                "%8d %8d %6d | %9.1f %7.1f | %7.1f%n",
                model.entities().size(),
                model.patterns().size(),
                review.sample().itemCount(),
                TimedWindow.percentile(times, TimedWindow.Times::settled, 50),
                TimedWindow.percentile(times, TimedWindow.Times::settled, 95),
                TimedWindow.percentile(times, TimedWindow.Times::longestBlock, 95));
    }
}

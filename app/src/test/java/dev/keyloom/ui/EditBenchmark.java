package dev.keyloom.ui;

import dev.keyloom.exchange.Models;
import dev.keyloom.exchange.Opened;
import dev.keyloom.model.Model;
import dev.keyloom.ui.kit.Look;
import dev.keyloom.ui.session.Session;
import dev.keyloom.ui.workbench.Workbench;
import dev.keyloom.workspace.Recovery;
import dev.keyloom.workspace.SandboxFolder;
import dev.keyloom.workspace.Settings;
import dev.keyloom.workspace.Threads;
import dev.keyloom.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.event.Event;
import javafx.scene.Scene;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.stage.Stage;
import javafx.util.Subscription;

/**
 * Types into the partition key's template of Photo in a real, headless window. For each character it times the way from
 * the key event until the sample is re-keyed, every example has run again, and all views are laid out, and the longest
 * that the JavaFX thread was busy in one piece meanwhile.
 */
public final class EditBenchmark {
    private static final int WARM_UP = 150;
    private static final int MEASURED = 200;

    private final AtomicInteger pending = new AtomicInteger();
    private final AtomicLong longestTask = new AtomicLong();
    private final ExecutorService workers = Executors.newCachedThreadPool();
    private volatile CompletableFuture<Long> laidOut = new CompletableFuture<>();
    private long pulseStart;

    private EditBenchmark() {}

    public static void main(String[] arguments) throws IOException {
        Platform.startup(() -> Platform.setImplicitExit(false));
        Path home = Files.createTempDirectory("keyloom-benchmark");
        System.out.println("entities patterns  items | median ms  p95 ms | longest block, p95 ms");
        for (Model model : List.of(
                Models.open("sample:instagram").model(), GrownModel.of(1), GrownModel.of(5), GrownModel.of(10))) {
            new EditBenchmark().run(model, home);
        }
        System.exit(0);
    }

    private void run(Model model, Path home) {
        var threads = new Threads(counted(workers), Executors.newSingleThreadExecutor(), counted(this::later));
        var workspace = new Workspace(Opened.unsaved(model), new Recovery(home, 1), threads);
        Stage stage = CompletableFuture.supplyAsync(
                        () -> open(new Session(workspace, new SandboxFolder(home), threads)), Platform::runLater)
                .join();
        Stream.of(KeyCode.DOWN, KeyCode.RIGHT, KeyCode.F2, KeyCode.END).forEach(code -> send(stage, pressed(code)));
        long[][] times = IntStream.range(0, WARM_UP + MEASURED)
                .mapToObj(i -> send(
                        stage,
                        i % 2 == 0
                                ? new KeyEvent(
                                        KeyEvent.KEY_TYPED, "x", "", KeyCode.UNDEFINED, false, false, false, false)
                                : pressed(KeyCode.BACK_SPACE)))
                .toList()
                .subList(WARM_UP, WARM_UP + MEASURED)
                .toArray(long[][]::new);
        send(stage, new KeyEvent(KeyEvent.KEY_TYPED, "x", "", KeyCode.UNDEFINED, false, false, false, false));
        if (!workspace
                        .review()
                        .sample()
                        .model()
                        .entities()
                        .get(1)
                        .keys()
                        .get("PK")
                        .endsWith("{username}x")
                || workspace.review().examplesFailed() > 0) {
            throw new IllegalStateException("The keys did not reach the template, or an example failed");
        }
        System.out.printf(
                "%8d %8d %6d | %9.1f %7.1f | %7.1f%n",
                model.entities().size(),
                model.patterns().size(),
                workspace.sample().itemCount(),
                percentile(times, 0, 50),
                percentile(times, 0, 95),
                percentile(times, 1, 95));
        CompletableFuture.runAsync(
                        () -> {
                            workspace.close();
                            stage.close();
                        },
                        Platform::runLater)
                .join();
    }

    private Stage open(Session session) {
        var workbench = new Workbench(session);
        var scene = new Scene(workbench, 1440, 860);
        Subscription _ = new Look(Settings.Theme.LIGHT).dress(scene);
        scene.addPreLayoutPulseListener(() -> pulseStart = System.nanoTime());
        scene.addPostLayoutPulseListener(() -> {
            longestTask.accumulateAndGet(System.nanoTime() - pulseStart, Math::max);
            if (pending.get() == 0) {
                laidOut.complete(System.nanoTime());
            }
        });
        var stage = new Stage();
        stage.setScene(scene);
        stage.show();
        workbench.applyCss();
        workbench.layout();
        workbench.focus();
        return stage;
    }

    /** The time until all has settled, and the longest task of the JavaFX thread, in nanoseconds. */
    private long[] send(Stage stage, KeyEvent key) {
        long start = System.nanoTime();
        var done = new CompletableFuture<Long>();
        longestTask.set(0);
        counted(this::later).execute(() -> {
            laidOut = done;
            Event.fireEvent(stage.getScene().getFocusOwner(), key);
        });
        return new long[] {done.join() - start, longestTask.get()};
    }

    private void later(Runnable task) {
        Platform.runLater(() -> {
            long start = System.nanoTime();
            task.run();
            longestTask.accumulateAndGet(System.nanoTime() - start, Math::max);
        });
    }

    private Executor counted(Executor executor) {
        return work -> {
            pending.incrementAndGet();
            executor.execute(() -> {
                work.run();
                if (pending.decrementAndGet() == 0) {
                    Platform.runLater(Platform::requestNextPulse);
                }
            });
        };
    }

    private static KeyEvent pressed(KeyCode code) {
        return new KeyEvent(KeyEvent.KEY_PRESSED, "", "", code, false, false, false, false);
    }

    private static double percentile(long[][] times, int which, int percent) {
        return Stream.of(times)
                        .mapToLong(each -> each[which])
                        .sorted()
                        .skip((times.length - 1L) * percent / 100)
                        .findFirst()
                        .orElseThrow()
                / 1e6;
    }
}

package dev.keyloom.ui;

import dev.keyloom.exchange.Opened;
import dev.keyloom.ui.shell.Desktop;
import dev.keyloom.ui.shell.NativeFileDialogs;
import dev.keyloom.workspace.Settings;
import dev.keyloom.workspace.Threads;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.logging.Logger;
import javafx.application.Platform;

/** Starts JavaFX, or says plainly why it cannot start here. */
public final class Gui {
    private static final int CANNOT_START = 2;
    private static final Duration TIME_TO_FINISH_WRITING = Duration.ofMinutes(1);

    /** Held here because the logging system keeps a logger only while someone else does. */
    private static final Logger JAVAFX_LOG = Logger.getLogger("javafx");

    private Gui() {}

    /** Opens a window for each model, or the welcome page, and returns the exit status when the last has closed. */
    public static int run(List<Opened> models, PrintWriter err) {
        Optional<String> obstacle = Prerequisites.missing(System.getenv());
        if (obstacle.isPresent()) {
            err.println("keyloom: " + obstacle.get());
            return CANNOT_START;
        }
        // From a checkout JavaFX is on the class path, which works, and of which it warns at every start.
        JAVAFX_LOG.setFilter(
                entry -> !String.valueOf(entry.getMessage()).startsWith("Unsupported JavaFX configuration"));
        ExecutorService disk = Executors.newSingleThreadExecutor();
        var threads = new Threads(
                Executors.newCachedThreadPool(Thread.ofPlatform().daemon().factory()), disk, Platform::runLater);
        var closed = new CompletableFuture<Integer>();
        Platform.startup(() -> start(models, threads, closed, err));
        int status = closed.join();
        // Waits for saves and recovery copies that are still on their way.
        CompletableFuture.runAsync(() -> {}, disk)
                .completeOnTimeout(null, TIME_TO_FINISH_WRITING.toSeconds(), TimeUnit.SECONDS)
                .join();
        return status;
    }

    private static void start(
            List<Opened> models, Threads threads, CompletableFuture<Integer> closed, PrintWriter err) {
        try {
            var desktop = new Desktop(
                    Settings.userFolder(System.getenv()), threads, new NativeFileDialogs(), () -> closed.complete(0));
            Thread.setDefaultUncaughtExceptionHandler((_, failure) -> {
                failure.printStackTrace(err);
                Platform.runLater(() -> desktop.showFault(failure));
            });
            desktop.start(models);
        } catch (RuntimeException | Error failure) {
            closed.completeExceptionally(failure);
        }
    }
}

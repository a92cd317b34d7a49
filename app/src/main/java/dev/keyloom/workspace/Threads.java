package dev.keyloom.workspace;

import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Where work runs. Tests pass executors that run it at once, or in an order of their choosing.
 *
 * @param worker for anything that computes
 * @param disk for writing files: one at a time, in order
 * @param ui the one thread that owns all mutable state
 */
public record Threads(Executor worker, Executor disk, Executor ui) {
    public static final Threads DIRECT = new Threads(Runnable::run, Runnable::run, Runnable::run);

    /** Computes on a worker, and hands the result or the failure to the UI thread. */
    public <T> void compute(Supplier<T> work, Consumer<T> done, Consumer<RuntimeException> failed) {
        run(worker, work, done, failed);
    }

    /** The same for work on files. */
    public <T> void onDisk(Supplier<T> work, Consumer<T> done, Consumer<RuntimeException> failed) {
        run(disk, work, done, failed);
    }

    /** The same for work on files that has no result. */
    public void onDisk(Runnable work, Consumer<RuntimeException> failed) {
        run(
                disk,
                () -> {
                    work.run();
                    return work;
                },
                _ -> {},
                failed);
    }

    /** For a failure that no user caused. */
    public static void unexpected(RuntimeException failure) {
        Thread current = Thread.currentThread();
        current.getUncaughtExceptionHandler().uncaughtException(current, failure);
    }

    private <T> void run(Executor executor, Supplier<T> work, Consumer<T> done, Consumer<RuntimeException> failed) {
        executor.execute(() -> {
            T result;
            try {
                result = work.get();
            } catch (RuntimeException | Error failure) {
                // Even after running out of memory, whoever waits for the answer must hear that there is none.
                ui.execute(() -> failed.accept(
                        failure instanceof RuntimeException usual ? usual : new CompletionException(failure)));
                return;
            }
            ui.execute(() -> done.accept(result));
        });
    }
}

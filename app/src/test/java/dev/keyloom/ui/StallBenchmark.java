package dev.keyloom.ui;

import dev.keyloom.LargeSample;
import dev.keyloom.model.Model;
import dev.keyloom.model.TableEdits;
import dev.keyloom.model.edit.EntityEdits;
import dev.keyloom.model.edit.EntityRename;
import dev.keyloom.model.edit.KeyChanges;
import dev.keyloom.store.dynamo.value.ValueType;
import dev.keyloom.ui.session.Address;
import dev.keyloom.ui.workbench.ModelCommands;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javafx.application.Platform;

/** A tour of the window's commands and edits on samples of three sizes, with the longest that each holds the JavaFX thread. */
public final class StallBenchmark {
    private static final List<Integer> SIZES = List.of(1_000, 10_000, 100_000);
    private static final int TOURS = 3;

    private record Stop(String name, Consumer<TimedWindow> action) {}

    private static final List<Stop> TOUR = List.of(
            command("Patterns"),
            new Stop(
                    "Select a pattern",
                    window -> window.session()
                            .navigation()
                            .go(new Address.OfPattern(
                                    window.session().model().patterns().get(2).name()))),
            command("Partitions"),
            command("Next Index"),
            command("Partitions: By size"),
            command("Partitions: Map"),
            command("Partitions: Items"),
            command("Query This"),
            command("Scale"),
            command("Entities"),
            command("Entity Order"),
            command("Chart or Diagram"),
            command("Chart or Diagram"),
            edit(
                    "Change a template",
                    model -> model.withEntity(
                            "Order",
                            order -> EntityEdits.setKey(order, model.tables().getFirst(), "SK", "O#{order}"))),
            command("Plan a Migration"),
            command("Reshape…"),
            command("Undo"),
            edit("Rename an entity", model -> EntityRename.entity(model, "Order", "Purchase")),
            command("Undo"),
            edit(
                    "Change a key's type",
                    model -> KeyChanges.inTable(
                            model, "Shop", table -> TableEdits.setKeyType(table, "GSI1SK", ValueType.N))),
            command("Undo"),
            command("New Index"),
            command("Undo"),
            command("New Item"));

    private StallBenchmark() {}

    public static void main(String[] arguments) throws IOException {
        Platform.startup(() -> Platform.setImplicitExit(false));
        Thread.setDefaultUncaughtExceptionHandler((_, failure) -> {
            failure.printStackTrace();
            System.exit(1);
        });
        var columns = new ArrayList<List<List<TimedWindow.Times>>>();
        // The first time that each is done, when its classes have yet to load and nothing is compiled.
        columns.add(toursOn(SIZES.getFirst()).stream()
                .map(times -> times.subList(0, 1))
                .toList());
        for (int size : SIZES) {
            columns.add(toursOn(size));
        }
        System.out.printf(
                "%-30s %15s %,15d %,15d %,15d%n",
                "Longest hold / settled, ms", "first time", SIZES.get(0), SIZES.get(1), SIZES.get(2));
        for (int stop = 0; stop < TOUR.size(); stop++) {
            System.out.printf("%-30s", TOUR.get(stop).name());
            for (List<List<TimedWindow.Times>> column : columns) {
                System.out.printf(
                        " %7.0f / %5.0f",
                        TimedWindow.percentile(column.get(stop), TimedWindow.Times::longestBlock, 50),
                        TimedWindow.percentile(column.get(stop), TimedWindow.Times::settled, 50));
            }
            System.out.println();
        }
        System.exit(0);
    }

    /** For each stop, its time in each tour. */
    private static List<List<TimedWindow.Times>> toursOn(int size) throws IOException {
        List<List<TimedWindow.Times>> times = TOUR.stream()
                .<List<TimedWindow.Times>>map(_ -> new ArrayList<>())
                .toList();
        try (var window =
                new TimedWindow(LargeSample.of("shop", size), Files.createTempDirectory("keyloom-benchmark"))) {
            // Nobody acts in the moment that a window appears.
            window.awaitDisk();
            LockSupport.parkNanos(Duration.ofSeconds(2).toNanos());
            for (int step = 0; step < TOURS * TOUR.size(); step++) {
                Stop stop = TOUR.get(step % TOUR.size());
                times.get(step % TOUR.size())
                        .add(window.time(() -> stop.action().accept(window)));
                window.awaitDisk();
            }
        }
        return times;
    }

    private static Stop edit(String name, UnaryOperator<Model> edit) {
        return new Stop(name, window -> window.session().edit(name, edit));
    }

    private static Stop command(String label) {
        return new Stop(label, window -> {
            ModelCommands commands = window.workbench().commands();
            Stream.of(commands.view(), commands.edit(), commands.data(), List.of(commands.destinations()))
                    .flatMap(List::stream)
                    .flatMap(List::stream)
                    .filter(command -> command.label().get().startsWith(label))
                    .findFirst()
                    .orElseThrow(() -> new IllegalStateException("There is no command " + label))
                    .action()
                    .run();
        });
    }
}

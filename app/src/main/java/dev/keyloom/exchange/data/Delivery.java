package dev.keyloom.exchange.data;

import dev.keyloom.model.Model;
import dev.keyloom.run.Sample;
import dev.keyloom.run.engine.Database;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;

/**
 * Several files that are loaded together.
 *
 * @param replaces whether a sample first loses the items that its destinations have
 */
public record Delivery(List<Load> loads, boolean skipsBadRows, boolean replaces) {
    /** Of more, the rest are counted. The command line names them all. */
    private static final int MOST_NAMED = 1000;

    /**
     * What came of it.
     *
     * @param model the one with the rows in its sample, if that is where they went
     */
    public record Receipt(long loaded, long bad, List<String> badRows, Optional<Model> model) {}

    /** All files or none. The listener hears of the rows read so far, and cancels by throwing. */
    public Receipt into(Sample sample, LongConsumer progress) {
        var tally = new Progress(progress);
        Model emptied = sample.model();
        for (Load load : replaces ? loads : List.<Load>of()) {
            emptied = load.destination().emptiedIn(emptied);
        }
        Sample current = sample.updatedTo(emptied);
        for (Load load : loads) {
            Load.InSample loaded = load.into(current, skipsBadRows, tally.of(load));
            tally.add(loaded.result());
            current = current.updatedTo(loaded.model());
        }
        return tally.bad == 0 || skipsBadRows
                ? tally.receipt(Optional.of(current.model()))
                : new Receipt(0, tally.bad, tally.named, Optional.empty());
    }

    /** Each file whole or not at all. It stops at the first that is not. */
    public Receipt into(Database database, LongConsumer progress) {
        var tally = new Progress(progress);
        for (Load load : loads) {
            if (tally.bad == 0 || skipsBadRows) {
                tally.add(load.into(database, skipsBadRows, tally.of(load)));
            }
        }
        return tally.receipt(Optional.empty());
    }

    private static final class Progress {
        private final LongConsumer listener;
        private final List<String> named = new ArrayList<>();
        private long loaded;
        private long bad;

        Progress(LongConsumer listener) {
            this.listener = listener;
        }

        Load.Listener of(Load load) {
            listener.accept(loaded);
            return new Load.Listener() {
                @Override
                public void badRow(long line, String reason) {
                    if (named.size() < MOST_NAMED) {
                        named.add("%s, line %d: %s".formatted(load.path().getFileName(), line, reason));
                    }
                }

                @Override
                public void progress(long rows) {
                    listener.accept(loaded + rows);
                }
            };
        }

        void add(Load.Result result) {
            loaded += result.loaded();
            bad += result.bad();
        }

        Receipt receipt(Optional<Model> model) {
            return new Receipt(loaded, bad, named, model);
        }
    }
}

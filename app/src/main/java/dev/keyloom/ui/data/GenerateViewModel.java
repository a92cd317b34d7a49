package dev.keyloom.ui.data;

import static java.util.stream.Collectors.joining;

import dev.keyloom.generate.Census;
import dev.keyloom.generate.Generated;
import dev.keyloom.generate.Generator;
import dev.keyloom.model.EditRefusedException;
import dev.keyloom.model.Model;
import dev.keyloom.model.Wording;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.ui.session.Edits;
import dev.keyloom.ui.session.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.CancellationException;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleObjectProperty;

/** Made-up items on their way into the sandbox or the sample. */
public final class GenerateViewModel {
    /** A model that declares up to twice as many is offered whole, so that the sandbox has its very figures. */
    private static final int USUAL_ITEMS = 100_000;

    /** How many to make, and from which seed. */
    record Order(int items, int seed) {}

    private final Session session;
    private final ObjectProperty<Order> order;
    private final ReadOnlyObjectWrapper<OptionalLong> made = new ReadOnlyObjectWrapper<>(OptionalLong.empty());
    private final ReadOnlyObjectWrapper<List<String>> remarks = new ReadOnlyObjectWrapper<>(List.of());
    private final ReadOnlyBooleanWrapper done = new ReadOnlyBooleanWrapper();
    private final ReadOnlyBooleanWrapper replaces = new ReadOnlyBooleanWrapper(true);
    private volatile boolean cancelled;

    public GenerateViewModel(Session session) {
        this.session = session;
        order = new SimpleObjectProperty<>(new Order(
                Census.declaredItems(session.mappings())
                        .filter(all -> all >= 1 && all <= 2 * USUAL_ITEMS)
                        .map(Long::intValue)
                        .orElse(USUAL_ITEMS),
                0));
        session.sandboxing().whetherMade(replaces::set);
    }

    /** Whether there is a sandbox whose items would be lost. That is assumed until the disk has answered. */
    ReadOnlyBooleanProperty replaces() {
        return replaces.getReadOnlyProperty();
    }

    ObjectProperty<Order> order() {
        return order;
    }

    /** Nothing unless it is under way. */
    ReadOnlyObjectProperty<OptionalLong> made() {
        return made.getReadOnlyProperty();
    }

    /** Where the items of the last run fall short. It is not done until they have been read. */
    ReadOnlyObjectProperty<List<String>> remarks() {
        return remarks.getReadOnlyProperty();
    }

    ReadOnlyBooleanProperty done() {
        return done.getReadOnlyProperty();
    }

    /** "819 User, 40,950 Photo", or why there can be none. */
    String proportions() {
        try {
            Census census =
                    Generator.of(session.model(), order.get().items(), 0).census();
            return session.mappings().all().stream()
                    .filter(mapping -> census.of(mapping) > 0)
                    .map(mapping -> Wording.number(census.of(mapping)) + " " + mapping.name())
                    .collect(joining(", "));
        } catch (EditRefusedException | DesignException refusal) {
            return String.valueOf(refusal.getMessage());
        }
    }

    void fillSandbox() {
        Model model = session.model();
        Order asked = order.get();
        var said = new ArrayList<String>();
        remarks.set(List.of());
        made.set(OptionalLong.of(0));
        session.sandboxing()
                .fill(
                        "Generating",
                        sandbox -> {
                            Generated generated = Generator.of(model, asked.items(), asked.seed())
                                    .into(sandbox, this::progress);
                            said.addAll(generated.remarks());
                            return "The sandbox now has " + Wording.count(generated.items(), "item");
                        },
                        () -> {
                            made.set(OptionalLong.empty());
                            remarks.set(List.copyOf(said));
                            session.sandboxing().whetherMade(replaces::set);
                            done.set(said.isEmpty());
                        });
    }

    void fillSample() {
        new Edits(session).generateItems();
        done.set(true);
    }

    void cancel() {
        cancelled = true;
    }

    private void progress(long items) {
        if (cancelled) {
            throw new CancellationException();
        }
        session.threads().ui().execute(() -> made.set(OptionalLong.of(items)));
    }
}

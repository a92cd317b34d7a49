package dev.keyloom.ui.changes;

import dev.keyloom.forecast.MigrationCost;
import dev.keyloom.migrate.Migration;
import dev.keyloom.migrate.MigrationStep;
import dev.keyloom.migrate.Preview;
import dev.keyloom.model.EditRefusedException;
import dev.keyloom.model.Model;
import dev.keyloom.model.Wording;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.run.Sample;
import dev.keyloom.run.Sandbox;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.ui.session.Question;
import dev.keyloom.ui.session.Scaling;
import dev.keyloom.ui.session.Session;
import dev.keyloom.workspace.Latest;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleObjectProperty;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;

/** The design against an older version of it, planned anew whenever either changes. */
final class MigrationViewModel {
    /** Where the older version comes from. */
    enum From {
        SAVED,
        SANDBOX,
        OTHER
    }

    /** A step, with the items that it concerns in the sample or the sandbox, and a few of them. */
    record Row(MigrationCost.Estimate estimate, long items, Preview preview, String refusal) {
        MigrationStep step() {
            return estimate.step();
        }
    }

    /** Without a migration, the first obstacle says why there is none. */
    record Plan(Optional<Migration> migration, List<Row> rows, List<String> obstacles) {
        static Plan none(String reason) {
            return new Plan(Optional.empty(), List.of(), List.of(reason));
        }
    }

    private record Census(Model model, long items, Map<String, Long> byEntity) {}

    private final Session session;
    private final Latest planning;
    private final ObjectProperty<From> from = new SimpleObjectProperty<>(From.SAVED);
    private final ReadOnlyObjectWrapper<Plan> plan = new ReadOnlyObjectWrapper<>(Plan.none(""));
    private final ReadOnlyObjectWrapper<OptionalDouble> progress = new ReadOnlyObjectWrapper<>(OptionalDouble.empty());
    private volatile boolean cancelled;

    /** Counting a sandbox reads all of it, and an edit of the design does not change the result. */
    private volatile @Nullable Census census;

    MigrationViewModel(Session session) {
        this.session = session;
        planning = new Latest(session.threads());
        session.sandboxing().chosen().subscribe(chosen -> from.set(chosen ? From.SANDBOX : From.SAVED));
        session.scaling().baseline().subscribe((_, other) -> from.set(other.isPresent() ? From.OTHER : From.SAVED));
    }

    ReadOnlyObjectProperty<From> from() {
        return from;
    }

    ReadOnlyObjectProperty<Plan> plan() {
        return plan.getReadOnlyProperty();
    }

    /** The share of the sandbox that has been read. Nothing unless it is being migrated. */
    ReadOnlyObjectProperty<OptionalDouble> progress() {
        return progress.getReadOnlyProperty();
    }

    Subscription follow() {
        return Subscription.combine(
                session.revision().subscribe(_ -> replan()),
                from.subscribe(this::replan),
                session.scaling().baseline().subscribe(this::replan));
    }

    void choose(From chosen) {
        switch (chosen) {
            case SAVED -> from.set(chosen);
            case SANDBOX -> {
                session.connecting().disconnect();
                session.sandboxing().choose(true);
                from.set(session.sandboxing().chosen().get() ? chosen : from.get());
            }
            case OTHER -> session.scaling().wish().set(Optional.of(Scaling.Wish.COMPARE_WITH_FILE));
        }
    }

    String labelOf(From choice) {
        return switch (choice) {
            case SAVED -> "From the saved version";
            case SANDBOX -> "From the sandbox";
            case OTHER -> "From another file…";
        };
    }

    String olderName() {
        return switch (from.get()) {
            case SAVED -> "the saved version";
            case SANDBOX -> "the sandbox";
            case OTHER ->
                session.scaling().baseline().get().map(Scaling.Baseline::name).orElse("");
        };
    }

    boolean canMigrate() {
        return from.get() == From.SANDBOX
                && session.sandboxing().outdated().get()
                && plan.get().obstacles().isEmpty()
                && progress.get().isEmpty();
    }

    void askToMigrate() {
        plan.get().migration().ifPresent(migration -> {
            if (!migration.touchesData()) {
                migrate(migration);
            } else {
                session.ask(new Question(
                        "Migrate the sandbox?",
                        "%s will be rewritten. %s"
                                .formatted(
                                        Wording.count(
                                                plan.get().rows().stream()
                                                        .mapToLong(Row::items)
                                                        .sum(),
                                                "item"),
                                        migration.isInPlace()
                                                ? "Clients can go on writing meanwhile."
                                                : "Nothing is removed until every item has its new place, and clients' writes wait until then."),
                        "Migrate",
                        () -> migrate(migration)));
            }
        });
    }

    void cancel() {
        cancelled = true;
    }

    private void migrate(Migration migration) {
        Sample sandbox = session.shown().get();
        double total = migration.steps().stream()
                .filter(MigrationStep::touchesData)
                .map(MigrationStep::table)
                .distinct()
                .mapToLong(table -> sandbox.sizeOf(Source.of(table)).items())
                .sum();
        var read = new AtomicLong();
        cancelled = false;
        progress.set(OptionalDouble.of(0));
        session.sandboxing()
                .migrate(
                        migration.to(),
                        items -> {
                            if (cancelled) {
                                throw new CancellationException();
                            }
                            double share = read.addAndGet(items) / Math.max(1, total);
                            session.threads()
                                    .ui()
                                    .execute(() -> progress.set(
                                            progress.get().isPresent()
                                                    ? OptionalDouble.of(share)
                                                    : OptionalDouble.empty()));
                        },
                        () -> progress.set(OptionalDouble.empty()));
    }

    private void replan() {
        Model design = session.model();
        Optional<Sample> sandbox = Optional.of(session.shown().get())
                .filter(shown -> from.get() == From.SANDBOX && shown.isLive() && !shown.isRemote());
        Optional<Model> older = switch (from.get()) {
            case SAVED -> Optional.of(session.workspace().file().lastSaved());
            case SANDBOX -> sandbox.flatMap(_ -> session.sandboxing().builtFrom());
            case OTHER -> session.scaling().baseline().get().map(Scaling.Baseline::model);
        };
        planning.ask(
                () -> older.map(old -> planOf(old, design, sandbox)).orElse(Plan.none("")), plan::set, session::failed);
    }

    private Plan planOf(Model older, Model design, Optional<Sample> sandbox) {
        try {
            Migration migration = Migration.between(older, design);
            Sample sample = Sample.of(migration.touchesData() ? older : Sandbox.withoutItems(older));
            Sample data = sandbox.map(live -> live.seenBy(older)).orElse(sample);
            Map<String, Long> counts = migration.touchesData() ? countsIn(data, older) : Map.of();
            return new Plan(
                    Optional.of(migration),
                    MigrationCost.of(migration).stream()
                            .map(estimate -> rowOf(estimate, estimate.step().itemsIn(data, counts), migration, sample))
                            .toList(),
                    migration.obstacles());
        } catch (EditRefusedException refusal) {
            return Plan.none(refusal.getMessage());
        }
    }

    private Map<String, Long> countsIn(Sample data, Model older) {
        Census known = census;
        if (known == null || !known.model().equals(older) || known.items() != data.itemCount()) {
            known = new Census(older, data.itemCount(), data.countByEntity());
            census = known;
        }
        return known.byEntity();
    }

    private static Row rowOf(MigrationCost.Estimate estimate, long items, Migration migration, Sample sample) {
        try {
            return new Row(estimate, items, Preview.of(estimate.step(), migration, sample), "");
        } catch (EditRefusedException | DesignException refusal) {
            return new Row(estimate, items, Preview.NONE, String.valueOf(refusal.getMessage()));
        }
    }
}

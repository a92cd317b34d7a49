package dev.keyloom.ui.session;

import dev.keyloom.check.Expectations;
import dev.keyloom.model.Lists;
import dev.keyloom.model.Wording;
import dev.keyloom.model.pattern.Example;
import dev.keyloom.run.Sample;
import dev.keyloom.run.pattern.PatternRun;
import dev.keyloom.run.pattern.Program;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.workspace.Latest;
import dev.keyloom.workspace.Threads;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;

/**
 * The selected pattern, tried with parameters. It runs again whenever they or the design change. A write changes
 * nothing until it is run on command, and then only a scratch copy of the sample, which can be kept or reset.
 */
public final class Tryout {

    private record Answer(Attempt attempt, ScratchCopy after) {}

    /** An example replays the writes before it after every edit. */
    private static final int MOST_REPLAYED = 100;

    private final Session session;
    private final Navigation navigation;
    private final Latest previewing;
    private final Map<String, Map<String, String>> typed = new HashMap<>();
    private final Map<String, Repetition> repetitions = new HashMap<>();
    private final ReadOnlyObjectWrapper<Optional<Attempt>> attempt = new ReadOnlyObjectWrapper<>(Optional.empty());

    /** Commands wait for one another, and no preview overtakes them. */
    private final Deque<Runnable> commands = new ArrayDeque<>();

    private String pattern = "";

    /** The connection as the last run was allowed to use it. */
    private Optional<Sample> paidFor = Optional.empty();

    private Optional<Source> litSource = Optional.empty();

    Tryout(Session session) {
        this.session = session;
        this.navigation = session.navigation();
        this.previewing = new Latest(session.threads());
        navigation.selection().subscribe((_, _) -> followSelection());
        navigation.view().subscribe((_, _) -> {
            if (!showsRunOfThisModel(false)) {
                followSelection();
            }
        });
        session.review().subscribe((_, _) -> preview(false));
        // A migration, a load or a rebuild has changed the items beneath the result.
        session.sandboxing().work().subscribe((_, work) -> {
            if (work.isEmpty() && session.shown().get().isLive()) {
                preview(false);
            }
        });
        session.connecting().connection().subscribe((_, _) -> paidFor = Optional.empty());
        session.shown().subscribe((old, now) -> {
            if (old.isLive() != now.isLive()
                    || old.isRemote() != now.isRemote()
                    || (now.isLive() && !old.model().equals(now.model()))) {
                preview(false);
            }
        });
        session.scratching().copy().subscribe((_, scratch) -> {
            if (scratch.stream()
                    .allMatch(copy -> session.scratching().showsCounterexample()
                            && copy.writes().isEmpty())) {
                preview(false);
            }
        });
    }

    public ReadOnlyObjectProperty<Optional<Attempt>> attempt() {
        return attempt.getReadOnlyProperty();
    }

    /** What is typed for a parameter. Until something is, the first example's value, or else one from the sample. */
    public String text(Program program, String parameter) {
        return Inquiry.textOf(
                program,
                parameter,
                typed.getOrDefault(program.name(), Map.of()),
                session.shown().get());
    }

    public void type(String parameter, String text) {
        typed.computeIfAbsent(pattern, _ -> new HashMap<>()).put(parameter, text);
        preview(true);
    }

    public Repetition repetition() {
        return repetitionOf(pattern);
    }

    public void repeat(Repetition repetition) {
        repetitions.put(pattern, repetition);
        preview(true);
    }

    private Repetition repetitionOf(String name) {
        return repetitions.getOrDefault(name, Repetition.ONCE);
    }

    /** Runs it on command, which makes a write reach the scratch copy. */
    public void run() {
        String name = pattern;
        if (session.shown().get().isRemote()) {
            session.model()
                    .pattern(name)
                    .map(found -> Program.of(found, session.mappings()))
                    .ifPresent(program -> session.connecting()
                            .withConsent(_ -> program.mayScan(), program.writes(), service -> {
                                paidFor = Optional.of(service);
                                enqueue(name);
                            }));
            return;
        }
        List<String> deleted = session.model()
                .pattern(name)
                .filter(_ -> session.shown().get().isLive())
                .map(found -> Program.of(found, session.mappings()).deleted())
                .orElse(List.of());
        if (deleted.isEmpty()) {
            enqueue(name);
        } else {
            session.ask(new Question(
                    "Run " + name + "?",
                    "It deletes %s items from the sandbox. This cannot be undone.".formatted(Wording.list(deleted)),
                    "Run it",
                    () -> enqueue(name)));
        }
    }

    private void enqueue(String name) {
        previewing.cancel();
        commands.add(() -> session.background()
                .afterwards(() -> session.workspace()
                        .whenLoaded(() ->
                                inquiry(name, 1, Optional.empty()).ifPresentOrElse(this::run, this::nextCommand))));
        if (commands.size() == 1) {
            commands.getFirst().run();
        }
    }

    public void nextPage() {
        attempt.get()
                .ifPresent(last -> preview(true, last.page() + 1, last.run().flatMap(PatternRun::next)));
    }

    /** Makes the run an example: with its parameters, the writes before it, and what it gave. */
    public void keepAsExample() {
        if (session.shown().get().isLive() || session.scratching().showsCounterexample()) {
            session.tell("Examples run on the sample. Switch to it to keep one");
        } else if (session.feeding().standing().get().pendingCount() > 0) {
            session.tell("An example runs after the feed has caught up. Resume the feed first");
        } else if (session.scratching()
                .copy()
                .get()
                .filter(copy -> copy.writes().size() > MOST_REPLAYED)
                .isPresent()) {
            session.tell("An example replays at most %d writes. Keep the scratch copy in the sample first"
                    .formatted(MOST_REPLAYED));
        } else if (previewing.isPending()
                || attempt.get()
                        .flatMap(Attempt::series)
                        .filter(series -> series.runs().size() > 1)
                        .isPresent()) {
            // What was typed last has not been run yet, or not by itself.
            inquiry(pattern, 1, Optional.empty())
                    .ifPresent(inquiry ->
                            session.threads().compute(() -> inquiry.attempt(false), this::keep, Threads::unexpected));
        } else {
            attempt.get().ifPresent(this::keep);
        }
    }

    /** What was typed for a pattern stays with it. */
    void renamed(String from, String to) {
        Optional.ofNullable(typed.remove(from)).ifPresent(texts -> typed.put(to, texts));
        Optional.ofNullable(repetitions.remove(from)).ifPresent(repetition -> repetitions.put(to, repetition));
    }

    private void keep(Attempt made) {
        made.run()
                .ifPresent(run -> session.attempt(() -> {
                    var example = Example.of(made.given(), Expectations.of(run, made.given(), session.mappings()))
                            .withBefore(made.before())
                            .withPage(made.page());
                    new Edits(session)
                            .inPattern(
                                    "Keep as example",
                                    made.program().name(),
                                    old -> old.withExamples(Lists.plus(old.examples(), example)));
                    session.tell("Kept as an example, which runs after every edit");
                }));
    }

    private void run(Inquiry inquiry) {
        session.threads()
                .compute(
                        () -> {
                            Attempt made = inquiry.attempt(true);
                            return new Answer(
                                    made,
                                    made.applied() && !inquiry.base().sample().isLive()
                                            ? inquiry.base()
                                                    .after(
                                                            inquiry.pattern().name(),
                                                            made.series().orElseThrow())
                                            : inquiry.base());
                        },
                        answer -> {
                            // If the sample has changed meanwhile, it runs again on that.
                            boolean lasting = inquiry.base().sample().isLive();
                            if (!lasting
                                    && (!inquiry.base()
                                                    .sample()
                                                    .equals(session.shown().get())
                                            || session.workspace().isLoading())) {
                                commands.getFirst().run();
                                return;
                            }
                            if (answer.attempt().applied() && !lasting) {
                                session.feeding()
                                        .writing(() -> session.scratching().set(answer.after()));
                            } else if (answer.attempt().applied()) {
                                session.wroteToSandbox();
                            }
                            show(answer.attempt(), true);
                            session.connecting().refresh();
                            nextCommand();
                        },
                        failure -> {
                            commands.clear();
                            session.failed(failure);
                        });
    }

    private void nextCommand() {
        commands.removeFirst();
        if (!commands.isEmpty()) {
            commands.getFirst().run();
        } else if (attempt.get()
                .filter(last -> last.program().name().equals(pattern))
                .isEmpty()) {
            preview(true);
        }
    }

    private void followSelection() {
        if (navigation.selection().get() instanceof Address.InPattern selected) {
            if (!selected.pattern().equals(pattern)) {
                attempt.set(Optional.empty());
            }
            pattern = selected.pattern();
            preview(true);
        }
    }

    private void preview(boolean reveal) {
        if (navigation.selection().get() instanceof Address.OfExample(var name, int position)) {
            previewing.cancel();
            light(
                    session.review()
                            .get()
                            .trial(name)
                            .filter(trial -> position < trial.verdicts().size())
                            .flatMap(trial -> trial.verdicts().get(position).run()),
                    false,
                    reveal);
        } else if (commands.isEmpty() && !showsRunOfThisModel(reveal)) {
            preview(reveal, 1, Optional.empty());
        }
    }

    /** A review that comes late must not replace the result of a write by what a second one would do. */
    private boolean showsRunOfThisModel(boolean asked) {
        return !asked
                && (session.scratching().copy().get().isPresent() || paidFor.isPresent())
                && attempt.get()
                        .filter(last -> (last.applied() || paidFor.isPresent())
                                && session.model()
                                        .pattern(pattern)
                                        .equals(Optional.of(last.program().pattern())))
                        .isPresent();
    }

    private void preview(boolean reveal, int page, Optional<Item> after) {
        inquiry(pattern, page, after)
                .ifPresentOrElse(
                        inquiry -> previewing.ask(
                                () -> inquiry.attempt(false), made -> show(made, reveal), session::failed),
                        () -> {
                            previewing.cancel();
                            attempt.set(Optional.empty());
                            light(Optional.empty(), false, false);
                        });
    }

    private Optional<Inquiry> inquiry(String name, int page, Optional<Item> after) {
        ScratchCopy base = session.scratching()
                .copy()
                .get()
                .orElseGet(() -> new ScratchCopy(paidFor.orElse(session.shown().get())));
        return session.model()
                .pattern(name)
                .map(found -> new Inquiry(
                        found, Map.copyOf(typed.getOrDefault(name, Map.of())), repetitionOf(name), base, page, after));
    }

    private void show(Attempt made, boolean reveal) {
        attempt.set(Optional.of(made));
        light(made.run(), made.applied(), reveal);
    }

    private void light(Optional<PatternRun> run, boolean applied, boolean asked) {
        Optional<Source> source = run.stream()
                .flatMap(found -> (found.written().isEmpty() ? found.steps().reversed() : found.steps()).stream())
                .flatMap(step -> step.calls().stream())
                .map(call -> call.operation().source())
                .findFirst();
        // An edit that moves the pattern to another index is followed there.
        boolean reveal = asked || (source.isPresent() && !source.equals(litSource));
        litSource = source;
        if (reveal && navigation.view().get() == View.PATTERNS) {
            source.filter(session.model().sources()::contains).ifPresent(navigation::show);
        }
        navigation.light(
                View.PATTERNS,
                run.map(found -> Highlight.of(found, applied, reveal)).orElse(Highlight.NONE));
    }
}

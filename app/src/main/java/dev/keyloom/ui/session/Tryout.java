package dev.keyloom.ui.session;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.keyloom.check.Expectations;
import dev.keyloom.check.Trial;
import dev.keyloom.model.EditRefusedException;
import dev.keyloom.model.ItemEdits;
import dev.keyloom.model.Lists;
import dev.keyloom.model.ValueText;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.model.pattern.AccessPattern;
import dev.keyloom.model.pattern.Example;
import dev.keyloom.run.Sample;
import dev.keyloom.run.pattern.Offers;
import dev.keyloom.run.pattern.Parameter;
import dev.keyloom.run.pattern.PatternRun;
import dev.keyloom.run.pattern.Program;
import dev.keyloom.run.pattern.Scratch;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Value;
import dev.keyloom.workspace.Latest;
import java.util.HashMap;
import java.util.LinkedHashMap;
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
    /**
     * One run, or why there was none.
     *
     * @param before the writes that the scratch copy held when it ran
     * @param applied whether its own writes are in the scratch copy
     */
    public record Attempt(
            Program program,
            Item given,
            List<Example.Earlier> before,
            int page,
            boolean applied,
            Optional<PatternRun> run,
            String refusal) {}

    private record Answer(Attempt attempt, Sample after) {}

    private final Session session;
    private final Latest running;
    private final Map<String, Map<String, String>> typed = new HashMap<>();
    private final ReadOnlyObjectWrapper<Optional<Attempt>> attempt = new ReadOnlyObjectWrapper<>(Optional.empty());
    private List<Example.Earlier> writes = List.of();
    private String pattern = "";
    private Optional<Source> litSource = Optional.empty();

    Tryout(Session session) {
        this.session = session;
        this.running = new Latest(session.threads());
        session.selection().subscribe((_, address) -> follow(address));
        session.view().subscribe((_, _) -> follow(session.selection().get()));
        session.review().subscribe((_, _) -> preview(false));
        session.scratch().subscribe((_, scratch) -> {
            if (scratch.isEmpty()) {
                writes = List.of();
                preview(false);
            }
        });
    }

    public ReadOnlyObjectProperty<Optional<Attempt>> attempt() {
        return attempt.getReadOnlyProperty();
    }

    /** How many writes the scratch copy holds. */
    public int writes() {
        return writes.size();
    }

    /** What is typed for a parameter. Until something is, the first example's value, or else one from the sample. */
    public String text(Program program, String parameter) {
        if (typed.getOrDefault(program.name(), Map.of()).get(parameter) instanceof String text) {
            return text;
        }
        Value offered = program.pattern().examples().stream()
                .findFirst()
                .map(example -> example.params().get(parameter))
                .orElseGet(
                        () -> Offers.firstChoice(program, session.shown().get().mappings())
                                .get(parameter));
        return offered == null ? "" : ValueText.of(offered);
    }

    public void type(String parameter, String text) {
        typed.computeIfAbsent(pattern, _ -> new HashMap<>()).put(parameter, text);
        preview(true);
    }

    /** Runs it on command, which makes a write reach the scratch copy. */
    public void run() {
        session.workspace().whenLoaded(() -> start(true, true, 1, Optional.empty()));
    }

    public void nextPage() {
        attempt.get()
                .ifPresent(
                        last -> start(false, true, last.page() + 1, last.run().flatMap(PatternRun::next)));
    }

    /** Makes the last run an example: with its parameters, the writes before it, and what it gave. */
    public void keepAsExample() {
        attempt.get()
                .ifPresent(last -> last.run().ifPresent(run -> {
                    var example = Example.of(
                                    last.given(),
                                    Expectations.of(
                                            run,
                                            last.given(),
                                            session.sample().get().mappings()))
                            .withBefore(last.before())
                            .withPage(last.page());
                    session.edit(
                            "Keep as example",
                            model -> model.withPattern(
                                    last.program().name(),
                                    old -> old.withExamples(Lists.plus(old.examples(), example))));
                    session.tell("Kept as an example, which runs after every edit");
                }));
    }

    private void follow(Address address) {
        if (address instanceof Address.InPattern selected && session.view().get() == Session.View.PATTERNS) {
            if (!selected.pattern().equals(pattern)) {
                attempt.set(Optional.empty());
            }
            pattern = selected.pattern();
            preview(true);
        }
    }

    private void preview(boolean reveal) {
        if (session.selection().get() instanceof Address.OfExample(var name, int position)) {
            running.cancel();
            light(
                    session.review()
                            .get()
                            .trial(name)
                            .filter(trial -> position < trial.verdicts().size())
                            .flatMap(trial -> trial.verdicts().get(position).run()),
                    false,
                    reveal);
        } else if (!pattern.isEmpty()) {
            start(false, reveal, 1, Optional.empty());
        }
    }

    private void start(boolean apply, boolean reveal, int page, Optional<Item> after) {
        Sample base = session.shown().get();
        Optional<Program> known = session.review().get().trial(pattern).map(Trial::program);
        if (known.isEmpty()) {
            running.cancel();
            attempt.set(Optional.empty());
            light(Optional.empty(), false, false);
            return;
        }
        AccessPattern current =
                session.model().pattern(pattern).orElse(known.get().pattern());
        Map<String, String> texts = known.get().parameters().stream()
                .collect(toMap(Parameter::name, parameter -> text(known.get(), parameter.name())));
        List<Example.Earlier> before = writes;
        running.ask(
                () -> {
                    Attempt made = make(Program.of(current, base.mappings()), texts, base, before, page, after, apply);
                    return new Answer(
                            made,
                            made.applied()
                                    ? base.updatedTo(
                                            base.record(made.run().orElseThrow().written()))
                                    : base);
                },
                answer -> show(answer, base, reveal));
    }

    private static Attempt make(
            Program program,
            Map<String, String> texts,
            Sample base,
            List<Example.Earlier> before,
            int page,
            Optional<Item> after,
            boolean apply) {
        try {
            var values = new LinkedHashMap<String, Value>();
            program.parameters().stream()
                    .filter(parameter ->
                            !texts.getOrDefault(parameter.name(), "").isEmpty())
                    .forEach(parameter ->
                            values.put(parameter.name(), parameter.read(requireNonNull(texts.get(parameter.name())))));
            Item given = ItemEdits.itemOf(values);
            PatternRun run = new Scratch(base, before.size()).run(program, given, after);
            return new Attempt(
                    program, given, before, page, apply && !run.written().isEmpty(), Optional.of(run), "");
        } catch (DesignException | EditRefusedException fault) {
            return new Attempt(
                    program, Item.EMPTY, before, page, false, Optional.empty(), String.valueOf(fault.getMessage()));
        }
    }

    private void show(Answer answer, Sample base, boolean reveal) {
        Attempt made = answer.attempt();
        if (made.applied() && base.equals(session.shown().get())) {
            // With what was made up, so that an example that replays it gets the same ids.
            Map<String, Value> arguments =
                    new LinkedHashMap<>(made.run().orElseThrow().arguments());
            arguments.replaceAll((_, value) -> AttributeType.toPlain(value));
            writes = Lists.plus(writes, new Example.Earlier(made.program().name(), Item.of(arguments)));
            session.setScratch(answer.after());
        }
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
        if (reveal && session.view().get() == Session.View.PATTERNS) {
            source.filter(session.model().sources()::contains).ifPresent(session::show);
        }
        session.light(
                Session.View.PATTERNS,
                run.map(found -> Highlight.of(found, applied, reveal)).orElse(Highlight.NONE));
    }
}

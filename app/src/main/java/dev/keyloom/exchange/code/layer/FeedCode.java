package dev.keyloom.exchange.code.layer;

import dev.keyloom.exchange.code.tree.Code;
import dev.keyloom.exchange.code.tree.Line;
import dev.keyloom.exchange.code.tree.Names;
import dev.keyloom.exchange.code.tree.Routine;
import dev.keyloom.exchange.code.tree.Type;
import dev.keyloom.exchange.code.tree.Unit;
import dev.keyloom.exchange.report.Note;
import dev.keyloom.exchange.report.Report;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.run.Sample;
import dev.keyloom.run.pattern.Handler;
import dev.keyloom.run.pattern.Handlers;
import dev.keyloom.run.pattern.Parameter;
import dev.keyloom.store.dynamo.value.MapValue;
import dev.keyloom.store.dynamo.value.Value;
import dev.keyloom.store.syntax.RefusedException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The handlers of the feed, and the one function that runs those that a change is for. */
final class FeedCode {
    private final Sample sample;
    private final Entities entities;
    private final Names names;
    private final List<Routine> routines = new ArrayList<>();
    private final Set<String> written = new HashSet<>();
    private final Body dispatch;
    private final Code.Variable table;
    private final Code.Variable before;
    private final Code.Variable after;

    FeedCode(Sample sample, Entities entities, Names names, Report report) {
        this.sample = sample;
        this.entities = entities;
        this.names = names;
        List<Handler> handlers = Handlers.of(sample).all();
        List<String> functions =
                handlers.stream().map(handler -> names.value(handler.name())).toList();
        dispatch = new Body(names);
        table = dispatch.variable(Type.TEXT, "table");
        before = dispatch.variable(Type.ITEM.orAbsent(), "before");
        after = dispatch.variable(Type.ITEM.orAbsent(), "after");
        for (int i = 0; i < handlers.size(); i++) {
            try {
                add(handlers.get(i), functions.get(i));
                written.add(handlers.get(i).name());
            } catch (DesignException | RefusedException fault) {
                report.add(
                        Note.Kind.LEFT_OUT,
                        "The handler \"%s\" has no code. %s"
                                .formatted(handlers.get(i).name(), fault.getMessage()));
            }
        }
    }

    boolean has(String handler) {
        return written.contains(handler);
    }

    boolean isEmpty() {
        return written.isEmpty();
    }

    Optional<Routine> routineOf(String pattern) {
        return routines.stream()
                .filter(routine -> routine.doc().getFirst().equals(pattern + "."))
                .findFirst();
    }

    Unit unit() {
        var all = new ArrayList<>(routines);
        all.addFirst(new Routine(
                "handleChange",
                List.of(
                        "Keeps counts, copies and views true after one change of an item. A change may come twice.",
                        switch (sample.model().target()) {
                            case DYNAMODB ->
                                "Before and after are the old and the new image of a stream record, as plain items.";
                            case COSMOS ->
                                "After is the document of the change feed, as an item. For a delete it is absent, and before is the item's key.";
                        }),
                List.of(Routine.DATABASE, table, before, after),
                List.of(),
                List.of(),
                Type.NOTHING,
                dispatch.lines()));
        return new Unit("handlers", "The handlers of the feed.", List.of(), List.of(), all);
    }

    private void add(Handler handler, String name) {
        EntityCode source = entities.of(handler.source());
        Routine onWrite = PatternCode.handler(handler.onWrite(), name, source, sample, entities, names);
        Optional<Routine> onLeave = handler.onLeave()
                .map(program -> program.steps().equals(handler.onWrite().steps())
                        ? onWrite
                        : PatternCode.handler(
                                program, names.value("undo " + handler.name()), source, sample, entities, names));
        routines.addAll(
                Stream.concat(Stream.of(onWrite), onLeave.stream()).distinct().toList());
        // The key of a deleted document lacks the constants that tell its entity.
        Map<String, Value> constants = Layouts.constantsOf(source.root().mapping());
        Code old = !sample.model().target().feedsLatestVersions() || constants.isEmpty()
                ? before
                : Code.call("withDefaults", before.type(), before, Code.of(new MapValue(constants)));
        dispatch.when(Code.call("isSame", Type.TRUTH, table, Code.text(handler.table())), () -> {
            onLeave.ifPresent(routine -> run(
                    routine,
                    source,
                    old,
                    after,
                    handler.placing(),
                    handler.onLeave().orElseThrow().parameters().stream()
                            .filter(Parameter::required)
                            .map(Parameter::name)
                            .toList()));
            run(
                    onWrite,
                    source,
                    after,
                    handler.watched().isEmpty() ? Code.absent() : before,
                    handler.watched(),
                    List.of());
        });
    }

    private void run(
            Routine routine, EntityCode source, Code version, Code other, List<String> compared, List<String> needed) {
        Code.Variable each = dispatch.variable(
                source.type(),
                source.mapping().name(),
                "changed " + source.mapping().name());
        Code values = Code.lambda(
                dispatch.passing(source.type(), "each"),
                one -> Code.list(
                        Type.ANY,
                        compared.stream().map(name -> source.valueIn(one, name)).toList()));
        Runnable call = () -> dispatch.add(new Line.Do(new Code.Awaited(Code.call(
                "unlessOvertaken",
                Type.NOTHING,
                new Code.Lambda(
                        List.of(),
                        new Code.Call("", routine.name(), List.of(Routine.DATABASE, each), Type.NOTHING))))));
        dispatch.each(
                each,
                Code.call("onlyIn", source.type().list(), version, other, source.reader(), values),
                needed.isEmpty()
                        ? call
                        : () -> dispatch.when(
                                Code.all(needed.stream()
                                        .map(name -> Code.call("isPresent", Type.TRUTH, source.valueIn(each, name)))
                                        .toList()),
                                call));
    }
}

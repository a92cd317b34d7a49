package dev.keyloom.forecast.call;

import static java.util.stream.Collectors.toSet;

import dev.keyloom.forecast.shape.Buckets;
import dev.keyloom.forecast.shape.CannotJudge;
import dev.keyloom.forecast.shape.Heat;
import dev.keyloom.forecast.shape.Selectivity;
import dev.keyloom.forecast.shape.Skew;
import dev.keyloom.generate.Census;
import dev.keyloom.model.Lists;
import dev.keyloom.model.expression.Bindings;
import dev.keyloom.model.expression.Term;
import dev.keyloom.model.mapping.Embedding;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.pattern.Request;
import dev.keyloom.model.pattern.RequestGroup;
import dev.keyloom.model.pattern.Step;
import dev.keyloom.run.pattern.Handler;
import dev.keyloom.run.pattern.Instruction;
import dev.keyloom.run.pattern.Program;
import dev.keyloom.run.pattern.Reading;
import dev.keyloom.run.pattern.Writing;
import dev.keyloom.run.plan.Lookup;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Goes through a program as one call would, with numbers of items in place of items. Every guard is taken to hold. */
final class Walk {
    /**
     * One run of a program.
     *
     * @param handlers those that have led to it, the last of which it is
     * @param onlyReads whether it is a handler that will find nothing to write
     * @param rows by the name of each result
     */
    private record Run(double times, List<Handler> handlers, boolean onlyReads, Map<String, Rows> rows) {
        double repeatsOver(String result) {
            return rows.get(result) instanceof Rows some ? some.count() : 1;
        }

        String handler() {
            return handlers.isEmpty() ? "" : handlers.getLast().name();
        }
    }

    /** What a step has given, and whether no two of those agree in some attributes. */
    private record Rows(double count, Predicate<List<String>> differIn) {}

    private final Estimator design;
    private final Selectivity selectivity;
    private final Skew skew;
    private final Meter meter;
    private final List<Touch> touches = new ArrayList<>();
    private final Set<String> assumptions = new LinkedHashSet<>();

    Walk(Estimator design) {
        this.design = design;
        selectivity = new Selectivity(design.counts(), assumptions::add);
        skew = new Skew(design.counts(), design.shapes());
        meter = design.meters().apply(selectivity);
    }

    void through(Program program) {
        through(program, new Run(1, List.of(), false, new HashMap<>()));
    }

    CallCost call() {
        touches.stream()
                .map(Touch::mapping)
                .filter(mapping -> !design.shapes().of(mapping).isDeclared())
                .forEach(mapping -> assumptions.add(
                        "%s declares no size, so that of typical values is taken.".formatted(mapping.name())));
        return new CallCost(List.copyOf(touches), List.copyOf(assumptions), Optional.empty());
    }

    private void through(Program program, Run run) {
        Set<String> repeatedOver = program.steps().stream()
                .flatMap(step -> Stream.concat(Stream.of(step), step.requests().stream()))
                .map(Step::each)
                .collect(toSet());
        for (Instruction instruction : program.instructions()) {
            boolean atomic = instruction.step() instanceof RequestGroup group && group.atomic();
            for (Instruction part : program.usualPartsOf(instruction)) {
                double outer = run.repeatsOver(instruction.step().each());
                double inner = part.step().each().equals(instruction.step().each())
                        ? 1
                        : run.repeatsOver(part.step().each());
                switch (part) {
                    case Reading reading -> {
                        read(reading, outer, inner, atomic, run);
                        remember(reading, outer * inner, repeatedOver, run);
                    }
                    case Writing writing -> write(writing, run.onlyReads() ? 0 : outer * inner, atomic, run);
                    case Instruction.Raw _, Instruction.Together _ ->
                        throw new CannotJudge(
                                "steps that name entities, in place of the statement of " + program.name());
                }
            }
        }
    }

    private void read(Reading reading, double outer, double inner, boolean atomic, Run run) {
        Lookup lead = reading.lead();
        boolean isGet = reading.step().kind() == Request.Kind.GET;
        double keys =
                isGet && reading.again().isEmpty() ? (double) lead.keyCount() * distinctOf(reading, inner, run) : inner;
        Meter.Charge charge = isGet ? meter.get(reading, outer * keys, keys, atomic) : meter.page(reading);
        double times = run.times() * (isGet ? 1 : outer * inner);
        Map<String, Value> literals = Bindings.literalsOf(lead.where().equalities());
        add(reading, lead.mapping(), charge, times, atomic, run, meter.partitionFixedBy(reading), literals, isGet);
    }

    /** A batch asks for each key once, however many rows lead to it. */
    private double distinctOf(Reading get, double rows, Run run) {
        List<String> from = get.lead()
                .where()
                .leaves()
                .flatMap(leaf -> leaf instanceof Term.Earlier earlier ? Stream.of(earlier.attribute()) : Stream.empty())
                .toList();
        return rows <= 1
                        || (run.rows().get(get.step().each()) instanceof Rows some
                                && some.differIn().test(from))
                ? rows
                : Census.declared(get.lead().mapping(), design.counts().mappings())
                        .map(all -> all <= 1 ? 1 : -all * Math.expm1(rows * Math.log1p(-1 / all)))
                        .orElse(rows);
    }

    /** Only what a later step repeats over has to be counted. */
    private void remember(Reading reading, double times, Set<String> repeatedOver, Run run) {
        String name = reading.step().resultName();
        boolean isNeeded = Stream.concat(
                        Stream.of(name), reading.inside().stream().map(Mapping::name))
                .anyMatch(repeatedOver::contains);
        double rows = times
                * (!isNeeded
                                || !reading.again().isEmpty()
                                || !reading.step().tally().isNone()
                        ? 1
                        : reading.lookups().stream()
                                .mapToDouble(lookup -> selectivity
                                        .matching(lookup)
                                        .meanOf(items -> Math.min(
                                                items,
                                                reading.step().limit().stream()
                                                        .asDoubleStream()
                                                        .findFirst()
                                                        .orElse(items))))
                                .sum());
        run.rows()
                .put(
                        name,
                        new Rows(
                                rows,
                                names -> Stream.concat(
                                                names.stream(),
                                                reading.lead().where().equalities().keySet().stream()
                                                        .filter(_ -> times <= 1))
                                        .toList()
                                        .containsAll(reading.lead().mapping().identity())));
        reading.inside().stream()
                .filter(each -> repeatedOver.contains(each.name()))
                .forEach(each ->
                        run.rows().put(each.name(), new Rows(rows * selectivity.elementsOfOne(each), _ -> false)));
    }

    private void write(Writing writing, double repeats, boolean atomic, Run run) {
        Mapping mapping = writing.mapping();
        if (repeats == 0) {
            return;
        }
        boolean wasRead = run.rows().containsKey(mapping.name())
                || mapping.embedding()
                        .filter(inside -> run.rows().containsKey(inside.host().name()))
                        .isPresent();
        for (Meter.Charge charge : meter.write(writing, atomic, wasRead)) {
            add(
                    writing,
                    mapping,
                    charge,
                    run.times() * repeats,
                    atomic && charge.source().index() == null && charge.units().write() > 0,
                    run,
                    mapping.table().keyOf(charge.source()).partition(),
                    writing.literals(),
                    !writing.creates());
        }
        if (writing.step().kind() != Request.Kind.CHECK) {
            design.handlers().stream()
                    .filter(handler -> !run.handlers().contains(handler))
                    .forEach(handler -> wake(handler, writing, run.times() * repeats, run));
        }
    }

    private void wake(Handler handler, Writing writing, double times, Run cause) {
        Mapping written = wholeOf(writing.mapping());

        boolean deletes = writing.step().kind() == Request.Kind.DELETE
                && writing.mapping().equals(written);
        boolean concerns = handler.watched().isEmpty()
                || writing.step().kind() != Request.Kind.UPDATE
                || !Collections.disjoint(
                        handler.watched(), writing.step().changes().attributes());
        // A new parent has no children to copy into, and a mirror is put whatever has changed.
        boolean copies = !handler.watched().isEmpty() && handler.placing().isEmpty();
        boolean onlyReads = copies ? !concerns || writing.creates() : handler.recounts() && !concerns;
        Optional.of(handler)
                .filter(_ -> wholeOf(handler.source()).equals(written) && (concerns || !meter.feedTellsChanges()))
                .flatMap(_ -> deletes
                        ? handler.onLeave().filter(_ -> meter.feedTellsDeletes(written.table()))
                        : Optional.of(handler.onWrite()))
                .filter(Program::canRun)
                .ifPresent(program -> through(
                        program, new Run(times, Lists.plus(cause.handlers(), handler), onlyReads, new HashMap<>())));
    }

    /** The busiest item lies in one collection, which is then at least as hot. */
    private void add(
            Instruction step,
            Mapping mapping,
            Meter.Charge charge,
            double times,
            boolean atomic,
            Run run,
            List<String> partition,
            Map<String, Value> literals,
            boolean namesItem) {
        Mapping whole = wholeOf(mapping);
        Source table = Source.of(whole.table().name());
        Optional<Heat> item =
                namesItem ? skew.of(whole, table, whole.table().key().names(), literals, false) : Optional.empty();
        Optional<Heat> collection = partition.isEmpty()
                ? Optional.empty()
                : skew.of(
                                whole,
                                charge.source(),
                                Buckets.placing(whole, partition),
                                literals,
                                step instanceof Writing writing && writing.creates())
                        .map(own -> item.filter(one -> one.share() > own.share())
                                .map(one -> new Heat(own.key(), one.share(), one.alike()))
                                .orElse(own));
        touches.add(new Touch(
                step,
                run.handler(),
                charge.source(),
                whole,
                charge.keys() * times,
                charge.units().times(times),
                atomic,
                step instanceof Reading reading && meter.fansOut(reading),
                collection,
                item.filter(_ -> charge.source().equals(table))));
    }

    private static Mapping wholeOf(Mapping mapping) {
        return mapping.embedding().map(Embedding::host).orElse(mapping);
    }
}

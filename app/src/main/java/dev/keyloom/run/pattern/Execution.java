package dev.keyloom.run.pattern;

import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.pattern.Request;
import dev.keyloom.model.pattern.Tally;
import dev.keyloom.run.Operation;
import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.request.Returning;
import dev.keyloom.store.dynamo.request.Write;
import dev.keyloom.store.dynamo.request.Written;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.MapValue;
import dev.keyloom.store.dynamo.value.NullValue;
import dev.keyloom.store.dynamo.value.NumberValue;
import dev.keyloom.store.dynamo.value.Value;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;

/** One run of a program, step by step. */
final class Execution {
    private static final int MAX_BATCH_WRITES = 25;

    private record Result(Request step, List<Hit> items) {}

    private final Scratch scratch;
    private final Program program;
    private final Map<String, Value> arguments;
    private final Optional<Item> after;
    private final Scope scope;
    private final Calls calls;
    private final ReadRunner reads;
    private final List<Result> results = new ArrayList<>();
    private final List<Hit> returned = new ArrayList<>();
    /** For each limited step that has more, by its number, where it goes on. */
    private final Map<String, Value> next = new LinkedHashMap<>();

    Execution(Scratch scratch, Program program, Map<String, Value> arguments, Optional<Item> after) {
        this.scratch = scratch;
        this.program = program;
        this.arguments = arguments;
        this.after = after;
        scope = new Scope(arguments);
        calls = new Calls(scratch.runner());
        reads = new ReadRunner(scratch, scope, calls);
    }

    PatternRun run() {
        var steps = new ArrayList<PatternRun.StepRun>();
        try {
            if (!scope.binder().holds(program.requires(), Item.EMPTY)) {
                throw new Failure.Stop(
                        Failure.NOT_ALLOWED,
                        "It must hold that " + program.requires().text());
            }
            if (after.filter(keys -> IntStream.range(0, program.pagedSteps().size())
                            .noneMatch(number -> keys.has(Integer.toString(number))))
                    .isPresent()) {
                throw DynamoException.invalid("The page to start from is not one of this pattern's");
            }
            for (Instruction instruction : program.instructions()) {
                try {
                    run(instruction);
                } finally {
                    steps.add(new PatternRun.StepRun(instruction, calls.drain()));
                }
            }
            return finish(steps);
        } catch (DynamoException refusal) {
            return failed(steps, Failure.of(refusal));
        } catch (Failure.Stop stop) {
            return failed(steps, stop.failure());
        }
    }

    private void run(Instruction instruction) {
        var found = new IdentityHashMap<Reading, List<Hit>>();
        scope.repeat(
                instruction,
                () -> once(instruction)
                        .forEach((reading, items) -> found.computeIfAbsent(reading, _ -> new ArrayList<>())
                                .addAll(items)));
        for (Instruction part : instruction.parts()) {
            if (part instanceof Reading reading) {
                List<Hit> items = ReadRunner.sorted(
                        reading,
                        found.getOrDefault(reading, List.of()).stream()
                                .distinct()
                                .toList());
                results.add(new Result(reading.step(), items));
                // A read that its guard skipped has not found nothing: what names it is simply absent.
                if (!items.isEmpty() || scope.binder().holds(reading.when(), Item.EMPTY)) {
                    scope.define(reading.step().resultName(), items);
                }
            }
        }
    }

    private Map<Reading, List<Hit>> once(Instruction instruction) {
        switch (instruction) {
            case Reading reading
            when reading.step().kind() == Request.Kind.GET -> {
                List<ReadRunner.Wanted> keys = reads.keysOf(reading);
                return reads.get(keys, keys.size() > 1 ? Operation.Grouping.BATCH : Operation.Grouping.ALONE);
            }
            case Reading reading -> {
                return Map.of(reading, page(reading));
            }
            case Instruction.Together group
            when !group.writes() -> {
                var keys = new ArrayList<ReadRunner.Wanted>();
                group.members()
                        .forEach(member -> scope.repeat(member, () -> keys.addAll(reads.keysOf((Reading) member))));
                return reads.get(keys, groupingOf(group));
            }
            case Instruction.Together group -> write(group.members(), groupingOf(group));
            case Writing writing -> write(List.of(writing), Operation.Grouping.ALONE);
            case Instruction.Raw raw -> send(raw);
        }
        return Map.of();
    }

    /** On a later page, a limited step goes on from its own key, and one that had no more gives nothing. */
    private List<Hit> page(Reading reading) {
        int number = program.pagedSteps().indexOf(reading);
        if (number < 0) {
            return reads.page(reading, Optional.empty()).items();
        }
        Optional<Item> start = after.map(
                keys -> keys.get(Integer.toString(number)) instanceof MapValue(var key) ? Item.of(key) : Item.EMPTY);
        if (start.filter(Item::isEmpty).isPresent()) {
            return List.of();
        }
        ReadRunner.Page page = reads.page(reading, start);
        page.next().ifPresent(key -> next.put(Integer.toString(number), new MapValue(key.toMap())));
        return page.items();
    }

    private void write(List<Instruction> members, Operation.Grouping grouping) {
        record Planned(Mapping mapping, Write write) {}
        var builder = new WriteBuilder(scratch, scope, calls);
        var planned = new ArrayList<Planned>();
        members.forEach(member -> scope.repeat(
                member, () -> planned.add(new Planned(((Writing) member).mapping(), builder.build((Writing) member)))));
        int size = grouping == Operation.Grouping.BATCH ? MAX_BATCH_WRITES : Math.max(1, planned.size());
        for (List<Planned> chunk :
                planned.stream().gather(Gatherers.windowFixed(size)).toList()) {
            List<Written> written = calls.send(new Operation.Writes(
                            chunk.stream().map(Planned::write).toList(), grouping, Returning.NOTHING))
                    .written();
            for (int i = 0; i < chunk.size(); i++) {
                if (written.get(i).after() instanceof Item item
                        && !(chunk.get(i).write() instanceof Write.ConditionCheck)) {
                    returned.add(scratch.wrote(chunk.get(i).mapping(), item));
                }
            }
        }
    }

    private void send(Instruction.Raw raw) {
        List<Value> values = raw.parameters().stream()
                .map(name -> arguments.getOrDefault(name, NullValue.NULL))
                .toList();
        Operation operation = Operation.of(raw.text(), values, scratch.sample());
        calls.sendAllPages(operation)
                .items()
                .forEach(item -> returned.add(new Hit(operation.source().table(), item, "", item)));
    }

    private PatternRun finish(List<PatternRun.StepRun> steps) {
        Optional<BigDecimal> total = Optional.empty();
        for (Result result : program.writes() ? List.<Result>of() : results) {
            Tally tally = result.step().tally();
            if (!tally.isNone()) {
                total = Optional.of(result.items().stream()
                        .map(hit -> amountOf(hit, tally))
                        .reduce(total.orElse(BigDecimal.ZERO), BigDecimal::add));
            } else if (program.returns(result.step())) {
                result.items()
                        .forEach(hit -> returned.add(shown(hit, result.step().attributes())));
            }
        }
        return new PatternRun(
                returned,
                total.map(BigDecimal::stripTrailingZeros),
                Optional.of(Item.of(next)).filter(keys -> !keys.isEmpty()),
                steps,
                arguments,
                Optional.empty());
    }

    private PatternRun failed(List<PatternRun.StepRun> steps, Failure failure) {
        return new PatternRun(List.of(), Optional.empty(), Optional.empty(), steps, arguments, Optional.of(failure));
    }

    private static BigDecimal amountOf(Hit hit, Tally tally) {
        return tally.count()
                ? BigDecimal.ONE
                : hit.get(tally.sum()) instanceof NumberValue(var number) ? number : BigDecimal.ZERO;
    }

    private static Hit shown(Hit hit, List<String> attributes) {
        return attributes.isEmpty()
                ? hit
                : new Hit(
                        hit.table(),
                        hit.values().only(attributes),
                        hit.entity(),
                        hit.values().only(attributes));
    }

    private static Operation.Grouping groupingOf(Instruction.Together group) {
        return group.step().atomic() ? Operation.Grouping.TRANSACTION : Operation.Grouping.BATCH;
    }
}

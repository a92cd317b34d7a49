package dev.keyloom.forecast;

import static java.util.stream.Collectors.toMap;

import dev.keyloom.generate.Generator;
import dev.keyloom.model.ItemEdits;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.model.pattern.Intent;
import dev.keyloom.run.Sample;
import dev.keyloom.run.pattern.Bench;
import dev.keyloom.run.pattern.Parameter;
import dev.keyloom.run.pattern.PatternRun;
import dev.keyloom.run.pattern.Program;
import dev.keyloom.run.pattern.Scratch;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.StringValue;
import dev.keyloom.store.dynamo.value.Value;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Calls of a pattern as production would make them, on generated data: about each item or parent in turn, and the busiest by its share. */
final class Traffic {
    private static final int READS = 500;
    private static final int WRITES = 40;
    private static final int MOST_TRIES = 3000;

    /** What the entities cannot say: a range of all time, and a payment that is right. */
    private static final Map<String, Value> GIVEN =
            Map.of("from", Value.of("2000-01-01"), "to", Value.of("2100-01-01"), "taken", Value.of(1));

    private static final Map<String, Parameter.Origin> TAKEN_FROM =
            Map.of("amount", new Parameter.Origin("Order", "total"));

    private final Sample data;
    private final Mappings mappings;
    private final Map<String, List<Item>> items;

    Traffic(Sample data, Generator generator) {
        this.data = data;
        this.mappings = data.mappings();
        this.items = mappings.all().stream()
                .collect(toMap(
                        Mapping::name, mapping -> generator.valuesOf(mapping).toList()));
    }

    /** The mean units of the calls that succeed. */
    double unitsOf(Program program) {
        int subjects = program.parameters().stream()
                .findFirst()
                .map(first -> Math.min(
                        READS, items.get(originOf(first, program).entity()).size()))
                .orElse(1);
        var scratch = new Scratch(data);
        return IntStream.range(0, program.writes() ? MOST_TRIES : subjects)
                .mapToObj(call -> run(scratch, program, parametersOf(program, call, subjects)))
                .filter(run -> run.failure().isEmpty())
                .limit(program.writes() ? WRITES : subjects)
                .map(run -> run.trace().cost())
                .mapToDouble(cost -> cost.rcu() + cost.wcu() + cost.ru().units())
                .average()
                .orElse(Double.NaN);
    }

    /** The item that a create is about makes room for it first. */
    private PatternRun run(Scratch scratch, Program program, Item parameters) {
        program.pattern()
                .intent()
                .filter(intent -> intent.kind() == Intent.Kind.CREATE)
                .map(intent ->
                        Program.of(Bench.intending("delete " + intent.entities().getFirst()), mappings))
                .filter(delete -> delete.canRun()
                        && delete.parameters().stream()
                                .allMatch(each -> parameters.has(each.name())
                                        || each.name().equals("number")))
                .ifPresent(delete ->
                        scratch.run(delete, ItemEdits.overlay(Item.of("number", Value.of(1)), parameters)));
        return scratch.run(program, parameters);
    }

    private Item parametersOf(Program program, int call, int calls) {
        var values = new LinkedHashMap<String, Value>();
        var taken = new HashSet<Parameter.Origin>();
        for (Parameter parameter : program.parameters()) {
            Parameter.Origin origin = originOf(parameter, program);
            Mapping mapping = mappings.require(origin.entity());
            List<Item> all = items.get(origin.entity());
            boolean names = mapping.keyInputs().contains(origin.attribute())
                    || TAKEN_FROM.containsKey(parameter.name())
                    || !program.writes();
            // A second parent of one kind is another, and so is the item that new values come from.
            int position = call
                            < calls
                                    * mapping.entity()
                                            .production()
                                            .hottestShare()
                                            .orElse(BigDecimal.ZERO)
                                            .doubleValue()
                    ? 0
                    : call + (names && taken.add(origin) ? 0 : 1 + call / all.size() + all.size() / 2);
            Value value = GIVEN.getOrDefault(
                    parameter.name(), all.get(position % all.size()).get(origin.attribute()));
            boolean isNew = creates(program, mapping) && mapping.identity().contains(origin.attribute());
            if (value != null
                    && (parameter.required() || !isNew)
                    && mapping.require(origin.attribute()).type() != AttributeType.SHARD) {
                values.put(
                        parameter.name(),
                        AttributeType.toPlain(
                                !isNew
                                        ? value
                                        : value instanceof StringValue(var text)
                                                ? Value.of(text + "x")
                                                : Value.of(99)));
            }
        }
        return Item.of(values);
    }

    /** Where an attribute leads to a parent, the call is about the parent, unless it names a whole item that is there. */
    private Parameter.Origin originOf(Parameter parameter, Program program) {
        Parameter.Origin own = program.pattern()
                .intent()
                .filter(intent -> intent.kind() == Intent.Kind.UPSERT)
                .map(intent -> new Parameter.Origin(intent.entities().getFirst(), parameter.name()))
                .orElseGet(() -> TAKEN_FROM.getOrDefault(
                        parameter.name(), parameter.source().orElseThrow()));
        Mapping mapping = mappings.require(own.entity());
        boolean namesItem = !creates(program, mapping)
                && mapping.embedding().isEmpty()
                && mapping.keyInputs().stream()
                        .allMatch(name -> program.parameter(name)
                                .filter(Parameter::required)
                                .isPresent());
        return mappings.parentsOf(mapping).stream()
                .filter(link -> !namesItem && link.relation().by().contains(own.attribute()))
                .findFirst()
                .map(link -> new Parameter.Origin(
                        link.parent().name(), link.parent().identity().getFirst()))
                .orElse(own);
    }

    private static boolean creates(Program program, Mapping mapping) {
        return program.pattern()
                .intent()
                .filter(intent ->
                        intent.kind() == Intent.Kind.CREATE && intent.entities().contains(mapping.name()))
                .isPresent();
    }
}

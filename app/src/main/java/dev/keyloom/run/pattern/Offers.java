package dev.keyloom.run.pattern;

import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.model.mapping.Nesting;
import dev.keyloom.model.pattern.Intent;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.NumberValue;
import dev.keyloom.store.dynamo.value.StringValue;
import dev.keyloom.store.dynamo.value.Value;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Stream;

/** Values from the sample to offer for parameters. */
public final class Offers {
    private static final int MOST = 200;

    private Offers() {}

    /** Those that its own attribute has, then those of the parent that the attribute points to, then any declared ones. */
    public static List<Value> of(Parameter.Origin origin, Mappings mappings) {
        return mappings.find(origin.entity()).stream()
                .flatMap(mapping -> {
                    Stream<Value> ofParents = mappings.parentsOf(mapping).stream()
                            .flatMap(link -> {
                                int position = link.relation().by().indexOf(origin.attribute());
                                List<String> identity = link.parent().identity();
                                return position < 0 || position >= identity.size()
                                        ? Stream.empty()
                                        : valuesIn(link.parent(), identity.get(position));
                            });
                    Stream<Value> declared = mapping.attribute(origin.attribute()).stream()
                            .flatMap(attribute -> attribute.domain().values().stream());
                    return Stream.of(valuesIn(mapping, origin.attribute()), ofParents, declared)
                            .flatMap(values -> values);
                })
                .distinct()
                .limit(MOST)
                .toList();
    }

    /** A value for each required parameter that the sample has one for. Those of one entity come from one item. */
    public static Item firstChoice(Program program, Mappings mappings) {
        var values = new LinkedHashMap<String, Value>();
        program.parameters().stream()
                .filter(Parameter::required)
                .forEach(parameter -> parameter
                        .source()
                        .flatMap(origin -> of(origin, mappings).stream().findFirst())
                        .ifPresent(value -> values.put(
                                parameter.name(), namesNewItem(parameter, program, mappings) ? unlike(value) : value)));
        return Item.of(values);
    }

    /** Whether it is a part of the identity that a create gives its item, and of no parent's. */
    private static boolean namesNewItem(Parameter parameter, Program program, Mappings mappings) {
        Parameter.Origin origin = parameter.source().orElseThrow();
        Mapping mapping = mappings.require(origin.entity());
        return program.pattern()
                        .intent()
                        .filter(intent -> intent.kind() == Intent.Kind.CREATE
                                && intent.entities().contains(origin.entity()))
                        .isPresent()
                && mapping.identity().contains(origin.attribute())
                && mapping.attribute(origin.attribute())
                        .filter(own -> !own.type().hasFixedWidth()
                                && own.domain().values().isEmpty())
                        .isPresent()
                && mapping.entity().allRelations().stream()
                        .noneMatch(relation -> relation.by().contains(origin.attribute()));
    }

    private static Value unlike(Value taken) {
        return taken instanceof NumberValue(var number)
                ? new NumberValue(number.add(BigDecimal.valueOf(1_000_000)))
                : taken instanceof StringValue(var text) ? Value.of(text + "x") : taken;
    }

    private static Stream<Value> valuesIn(Mapping mapping, String attribute) {
        return Nesting.valuesOf(
                        mapping,
                        root -> root.entity().items().stream().limit(MOST).toList())
                .stream()
                .flatMap(item -> item.get(attribute) instanceof Value value ? Stream.of(value) : Stream.empty());
    }
}

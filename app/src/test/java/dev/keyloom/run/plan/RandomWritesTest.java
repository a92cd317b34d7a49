package dev.keyloom.run.plan;

import static dev.keyloom.run.pattern.Bench.intending;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyloom.check.Review;
import dev.keyloom.check.finding.Finding;
import dev.keyloom.check.finding.Rule;
import dev.keyloom.generate.Generator;
import dev.keyloom.model.Dice;
import dev.keyloom.model.Model;
import dev.keyloom.model.RandomRelations;
import dev.keyloom.model.RandomRelations.Kind;
import dev.keyloom.model.RandomRelations.Reference;
import dev.keyloom.model.ValueText;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.run.Sample;
import dev.keyloom.run.pattern.Bench;
import dev.keyloom.run.pattern.Failure;
import dev.keyloom.run.pattern.Parameter;
import dev.keyloom.run.pattern.Program;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Derived writes on random designs, with so few items that relations often meet. {@code -Ddesigns=2000} tries more. */
class RandomWritesTest {
    private static final int ITEMS = 30;
    private static final int ROUNDS = 6;

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("designs", 80));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void noRequestIsInvalidAndCopiesAndCountsStayTrue(long seed) {
        var dice = new Dice(seed);
        var design = new RandomRelations(seed);
        var run = new Run(design, new Bench(withItems(design.model())));

        for (int round = 0; round < ROUNDS; round++) {
            Kind kind = dice.pick(design.kinds());
            if (!run.itemsOf(kind).isEmpty()) {
                run.exercise(kind, dice.pick(run.itemsOf(kind)), dice.pick(run.itemsOf(kind)));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {5, 61})
    void theProofAcceptsACreateInACircleOfCountedRelations(long seed) {
        Model model = new RandomRelations(seed).model().withPatterns(List.of(intending("create E0")));

        assertThat(Review.of(Sample.of(model)).proved().findings())
                .extracting(Finding::rule)
                .doesNotContain(Rule.COUNT_NOT_TRANSACTIONAL);
    }

    private record Run(RandomRelations design, Bench bench) {
        /** Renames an item, gives it the parents of another one by one, and if it has no children deletes it and makes it again. */
        void exercise(Kind kind, Item item, Item other) {
            // No derived write makes an item its own parent, as the generator does with a root.
            if (kind.references().stream()
                    .anyMatch(each -> each.parent().name().equals(kind.name()) && each.leads(item, item))) {
                return;
            }
            Map<String, Value> values = other.toMap();
            values.putAll(item.only(kind.identity()).toMap());
            values.put("label", Value.of(new UUID(0, values.size()).toString()));
            write("update %s set label".formatted(kind.name()), Item.of(values));
            for (Reference reference : kind.references()) {
                List<String> moved = reference.by().stream()
                        .filter(name -> !kind.identity().contains(name))
                        .toList();
                if (!moved.isEmpty()) {
                    String verb = moved.stream().allMatch(other::has) ? "set" : "remove";
                    write("update %s %s %s".formatted(kind.name(), verb, String.join(", ", moved)), Item.of(values));
                }
            }
            if (!hasChildren(kind, item)) {
                write("delete " + kind.name(), item);
                write("create " + kind.name(), item);
            }
        }

        List<Item> itemsOf(Kind kind) {
            return bench.scan(Source.of("Things")).stream()
                    .filter(item -> ValueText.of(item.get("PK")).startsWith(kind.name() + "#"))
                    .toList();
        }

        private boolean hasChildren(Kind kind, Item item) {
            return design.kinds().stream()
                    .anyMatch(child -> child.references().stream()
                            .filter(reference -> reference.parent().name().equals(kind.name()))
                            .anyMatch(reference ->
                                    itemsOf(child).stream().anyMatch(each -> reference.leads(each, item))));
        }

        private void write(String intent, Item values) {
            Program program = bench.compile(intending(intent));
            Item parameters = values.only(
                    program.parameters().stream().map(Parameter::name).toList());

            assertThat(bench.run(program, parameters, Optional.empty()).failure().map(Failure::kind).stream())
                    .as(intent)
                    .doesNotContain("Validation");
            for (Kind kind : design.kinds()) {
                kind.references().forEach(reference -> reference.checkIn(itemsOf(kind), itemsOf(reference.parent())));
            }
        }
    }

    private static Model withItems(Model model) {
        Mappings mappings = Mappings.of(model);
        Generator generator = Generator.of(model, ITEMS, 0);
        return model.withEachEntity(entity -> {
            Mapping mapping = mappings.require(entity.name());
            return entity.withItems(generator
                    .valuesOf(mapping)
                    .map(values -> mapping.sampleValues(values.toMap(), Item.EMPTY))
                    .toList());
        });
    }
}

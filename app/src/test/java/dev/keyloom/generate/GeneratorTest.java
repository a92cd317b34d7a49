package dev.keyloom.generate;

import static dev.keyloom.forecast.Declared.counted;
import static dev.keyloom.forecast.Declared.figure;
import static dev.keyloom.forecast.Declared.generated;
import static dev.keyloom.forecast.Declared.sample;
import static dev.keyloom.forecast.Declared.with;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.keyloom.check.Review;
import dev.keyloom.exchange.BundledSample;
import dev.keyloom.exchange.Models;
import dev.keyloom.model.Model;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.model.mapping.Nesting;
import dev.keyloom.run.Sample;
import dev.keyloom.run.Sandbox;
import dev.keyloom.run.feed.Duplicates;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Value;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.LongFunction;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class GeneratorTest {
    @ParameterizedTest
    @EnumSource
    void itemsAreAsManyAsAskedTrueToTheirDesignAndHaveTheirParents(BundledSample bundled) {
        Model model = Models.open(bundled.reference()).model();
        Generator generator = Generator.of(model, 5000, 3);
        Mappings mappings = Mappings.of(model);
        Model filled = model.withPatterns(List.of())
                .withEachEntity(entity -> entity.embedding().isPresent()
                        ? entity
                        : entity.withItems(generator
                                .valuesOf(mappings.require(entity.name()))
                                .map(values -> mappings.require(entity.name()).sampleValues(values.toMap(), Item.EMPTY))
                                .toList()));
        Sample sample = Sample.of(filled);

        assertThat(sample.itemCount()).isEqualTo(5000);
        assertThat(Review.of(sample).findings()).isEmpty();
        assertThat(Duplicates.staleIn(sample)).contains(List.of());
        assertThat(sample.mappings().all().stream().flatMap(child -> sample.mappings().parentsOf(child).stream()))
                .allSatisfy(link -> assertThat(Nesting.valuesOf(link.parent()).stream()
                                .map(link::identityOfParent)
                                .collect(toSet())
                                .containsAll(Nesting.valuesOf(link.child()).stream()
                                        .map(link::identityHeldBy)
                                        .toList()))
                        .as(link.child().name())
                        .isTrue());
    }

    @Test
    void aSeedDecidesTheItems() {
        LongFunction<List<Item>> items = seed -> StreamSupport.stream(
                        Generator.of(sample("shop"), 300, seed).itemsIn("Shop").spliterator(), false)
                .toList();

        assertThat(items.apply(1)).isEqualTo(items.apply(1)).isNotEqualTo(items.apply(2));
    }

    @ParameterizedTest(name = "share {0}, exponent {1}")
    @CsvSource({", , 100, 100", "0.4, , 400, 67", ", 1, 341, 171"})
    void skewIsAsDeclared(@Nullable BigDecimal share, @Nullable BigDecimal zipf, int first, int second) {
        Model counters = sample("counters");
        Model model = with(
                        counted(counters, "Comment", 1000),
                        "Product",
                        old -> old.withCount(figure(10))
                                .withHottestShare(Optional.ofNullable(share))
                                .withZipf(Optional.ofNullable(zipf)))
                .withEntity(
                        "Comment",
                        comment -> comment.withRelations(
                                List.of(comment.relations().getFirst().withLargest(Optional.empty()))));

        Map<Value, Long> comments = Generator.of(model, 1120, 0)
                .valuesOf(Mappings.of(model).require("Comment"))
                .collect(groupingBy(item -> item.get("productId"), counting()));

        assertThat(comments.get(Value.of("p1"))).isCloseTo(first, within(1L));
        assertThat(comments.get(Value.of("p2"))).isCloseTo(second, within(1L));
    }

    @ParameterizedTest
    @EnumSource
    void aFilledSampleKeepsItsItemsAndGetsNoFinding(BundledSample bundled) {
        Model model = Models.open(bundled.reference()).model().withPatterns(List.of());

        Sample filled = Sample.of(Generator.fillSample(model));

        assertThat(filled.itemCount()).isGreaterThan(model.itemCount());
        assertThat(Review.of(filled).findings()).isEmpty();
        assertThat(filled.model().entities().getFirst().items())
                .startsWith(model.entities().getFirst().items().toArray(Item[]::new));
    }

    @Test
    void aCancelledRunLeavesTheSandboxNew() {
        try (Sandbox sandbox = generated(sample("shop"), 100)) {
            assertThatThrownBy(() -> Generator.of(sample("shop"), 50_000, 0).into(sandbox, _ -> {
                        throw new CancellationException();
                    }))
                    .isInstanceOf(CancellationException.class);

            assertThat(sandbox.isNew()).isTrue();
        }
    }
}

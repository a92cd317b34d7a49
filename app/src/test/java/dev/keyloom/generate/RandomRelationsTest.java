package dev.keyloom.generate;

import static dev.keyloom.model.RandomRelations.row;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyloom.model.Model;
import dev.keyloom.model.RandomRelations;
import dev.keyloom.model.RandomRelations.Kind;
import dev.keyloom.model.RandomRelations.Reference;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.run.Sample;
import dev.keyloom.run.Sandbox;
import dev.keyloom.store.dynamo.value.Item;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Generated items of random designs, joined and counted plainly. {@code -Ddesigns=10000} tries more. */
class RandomRelationsTest {
    private static final int ITEMS = 300;

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("designs", 400));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void identitiesDifferCopiesAndCountsAreTrueAndAMissingParentIsReported(long seed, @TempDir Path folder) {
        var design = new RandomRelations(seed);
        Model model = design.model();
        Mappings mappings = Mappings.of(model);
        Generator generator = Generator.of(model, ITEMS, 0);
        Map<String, List<Item>> items = design.kinds().stream()
                .collect(toMap(
                        Kind::name,
                        kind -> generator
                                .valuesOf(mappings.require(kind.name()))
                                .toList()));

        for (Kind kind : design.kinds()) {
            assertThat(items.get(kind.name()))
                    .map(item -> row(item, kind.identity()))
                    .doesNotHaveDuplicates();
        }
        for (Kind kind : design.kinds()) {
            for (Reference reference : kind.references()) {
                long orphans = reference.checkIn(
                        items.get(kind.name()), items.get(reference.parent().name()));
                if (orphans > 0) {
                    String report = "%s.%s leads nowhere in %d item".formatted(kind.name(), reference.name(), orphans);
                    assertThat(remarksOf(generator, model, folder)).anyMatch(remark -> remark.startsWith(report));
                }
            }
        }
    }

    private static List<String> remarksOf(Generator generator, Model model, Path folder) {
        try (Sandbox sandbox =
                Sandbox.open(model.target(), folder.resolve("random.sandbox"), InstantSource.fixed(Sample.NOW))) {
            return generator.into(sandbox, _ -> {}).remarks();
        }
    }
}

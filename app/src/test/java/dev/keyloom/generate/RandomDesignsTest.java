package dev.keyloom.generate;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyloom.generate.RandomDesign.Kind;
import dev.keyloom.generate.RandomDesign.Reference;
import dev.keyloom.model.Model;
import dev.keyloom.model.file.ModelText;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.run.Sample;
import dev.keyloom.run.Sandbox;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Value;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Generated items of random designs, joined and counted plainly. {@code -Ddesigns=10000} tries more. */
class RandomDesignsTest {
    private static final int ITEMS = 300;

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("designs", 400));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void identitiesDifferCopiesAndCountsAreTrueAndAMissingParentIsReported(long seed, @TempDir Path folder) {
        var design = new RandomDesign(seed);
        Model model = ModelText.read(design.text());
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
                long orphans = join(
                        items.get(kind.name()),
                        reference,
                        items.get(reference.parent().name()));
                if (orphans > 0) {
                    String report = "%s.%s leads nowhere in %d item".formatted(kind.name(), reference.name(), orphans);
                    assertThat(remarksOf(generator, model, folder)).anyMatch(remark -> remark.startsWith(report));
                }
            }
        }
    }

    /** Checks the copies and counts, and gives the number of children whose parent is not there. */
    private static long join(List<Item> children, Reference reference, List<Item> parents) {
        Map<List<Value>, Item> byIdentity = parents.stream()
                .collect(toMap(parent -> row(parent, reference.parent().identity()), parent -> parent));
        List<Item> referring = children.stream()
                .filter(child -> reference.by().stream().allMatch(child::has))
                .toList();
        Map<List<Value>, Long> counts =
                referring.stream().collect(groupingBy(child -> row(child, reference.by()), counting()));

        byIdentity.forEach((identity, parent) -> assertThat(parent.get(reference.count()))
                .as(reference.count())
                .isEqualTo(Value.of(counts.getOrDefault(identity, 0L))));
        long orphans = 0;
        for (Item child : referring) {
            if (byIdentity.get(row(child, reference.by())) instanceof Item parent) {
                assertThat(child.get(reference.copy())).as(reference.copy()).isEqualTo(parent.get("label"));
            } else {
                orphans++;
            }
        }
        return orphans;
    }

    private static List<String> remarksOf(Generator generator, Model model, Path folder) {
        try (Sandbox sandbox =
                Sandbox.open(model.target(), folder.resolve("random.sandbox"), InstantSource.fixed(Sample.NOW))) {
            return generator.into(sandbox, _ -> {}).remarks();
        }
    }

    private static List<Value> row(Item item, List<String> names) {
        return names.stream().map(name -> requireNonNull(item.get(name))).toList();
    }
}

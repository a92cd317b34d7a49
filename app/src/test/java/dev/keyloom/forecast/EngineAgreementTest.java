package dev.keyloom.forecast;

import dev.keyloom.exchange.BundledSample;
import dev.keyloom.exchange.Models;
import dev.keyloom.generate.Generator;
import dev.keyloom.model.Model;
import dev.keyloom.run.Sample;
import dev.keyloom.run.Sandbox;
import java.time.InstantSource;
import java.util.Comparator;
import org.assertj.core.api.SoftAssertions;
import org.assertj.core.data.Percentage;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The forecast's units per call beside what the engine charges, on generated data of the declared shape. */
class EngineAgreementTest {
    private static final int ITEMS = 40_000;

    @ParameterizedTest
    @EnumSource
    void theForecastIsWhatTheEngineCharges(BundledSample bundled) {
        Model declared = Models.open(bundled.reference()).model();
        Model model = Generator.of(declared, ITEMS, 1).census().declaredIn(declared);
        Generator generator = Generator.of(model, ITEMS, 1);
        var softly = new SoftAssertions();
        try (Sandbox sandbox = Sandbox.inMemory(model.target(), InstantSource.fixed(Sample.NOW))) {
            generator.into(sandbox, _ -> {});
            var traffic = new Traffic(sandbox.seenBy(model), generator);
            // Reads come first, while the data is still as declared.
            Forecast.of(model).patterns().stream()
                    .sorted(Comparator.comparing(pattern -> pattern.program().writes()))
                    .forEach(pattern -> softly.assertThat(pattern.call().own().total())
                            .as(pattern.name())
                            .isCloseTo(traffic.unitsOf(pattern.program()), Percentage.withPercentage(5)));
        }
        softly.assertAll();
    }
}

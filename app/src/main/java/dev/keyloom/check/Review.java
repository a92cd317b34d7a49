package dev.keyloom.check;

import dev.keyloom.forecast.Forecast;
import dev.keyloom.run.Sample;
import dev.keyloom.run.pattern.Rehearsal;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Everything that follows from running a design: each pattern with its examples' verdicts, the forecast and the findings. */
public final class Review {
    private final Sample sample;
    private final List<Trial> trials;
    private final SampleValues values;
    private final Forecast forecast;
    private final List<Finding> findings;

    private Review(Sample sample, SampleValues earlier, Optional<Forecast> lastForecast) {
        this.sample = sample;
        var rehearsal = new Rehearsal(sample);
        trials = rehearsal.programs().stream()
                .map(new Examiner(sample, rehearsal)::examine)
                .toList();
        values = earlier.updatedTo(sample);
        forecast = lastForecast
                .map(last -> last.updatedTo(sample.model(), sample.mappings(), rehearsal.programs()))
                .orElseGet(() -> Forecast.of(sample.model(), sample.mappings(), rehearsal.programs()));
        findings = Stream.of(
                        sample.mappings().all().stream()
                                .flatMap(mapping -> new EntityFaults(mapping, sample.mappings()).find()),
                        sample.tables().stream().flatMap(table -> new RefusedItems(table, sample).find()),
                        trials.stream().flatMap(PatternFaults::find),
                        new FeedFaults(sample.mappings(), rehearsal.programs()).find(),
                        values.findings())
                .flatMap(each -> each)
                .sorted(Comparator.comparing(Finding::severity))
                .toList();
    }

    public static Review of(Sample sample) {
        return new Review(sample, SampleValues.NONE, Optional.empty());
    }

    /** The review of another sample. Every example runs again, but items that have not changed are not looked at again. */
    public Review updatedTo(Sample next) {
        return new Review(next, values, Optional.of(forecast));
    }

    public Sample sample() {
        return sample;
    }

    /** One for each pattern, in the model's order. */
    public List<Trial> trials() {
        return trials;
    }

    public Optional<Trial> trial(String pattern) {
        return trials.stream()
                .filter(trial -> trial.program().name().equals(pattern))
                .findFirst();
    }

    /** The gravest first. */
    public List<Finding> findings() {
        return findings;
    }

    public Forecast forecast() {
        return forecast;
    }

    public long errors() {
        return findings.stream().filter(Finding::isError).count();
    }

    public long examplesPassed() {
        return trials.stream().mapToLong(Trial::passed).sum();
    }

    public long examplesFailed() {
        return trials.stream()
                .mapToLong(trial -> trial.verdicts().size() - trial.passed())
                .sum();
    }
}

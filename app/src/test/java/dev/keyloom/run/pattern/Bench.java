package dev.keyloom.run.pattern;

import static dev.keyloom.model.Examples.item;

import dev.keyloom.model.Model;
import dev.keyloom.model.ValueText;
import dev.keyloom.model.file.ModelText;
import dev.keyloom.model.pattern.AccessPattern;
import dev.keyloom.model.pattern.IntentText;
import dev.keyloom.run.Sample;
import dev.keyloom.run.engine.Operation;
import dev.keyloom.store.dynamo.partiql.Plan;
import dev.keyloom.store.dynamo.request.Scan;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.value.Item;
import java.util.List;
import java.util.Optional;

/** A model's sample, on which a test runs patterns one after another. Parameters are JSON in single quotes. */
public final class Bench {
    private final Sample sample;
    private final Scratch scratch;

    public Bench(Model model) {
        this(Sample.of(model));
    }

    public Bench(Sample sample) {
        this.sample = sample;
        scratch = new Scratch(sample);
    }

    /** A pattern whose steps are derived from a sentence. */
    public static AccessPattern intending(String sentence) {
        return AccessPattern.named(sentence).withIntent(Optional.of(IntentText.parse(sentence)));
    }

    /** A pattern of steps, from their JSON. */
    public static AccessPattern stepping(String steps) {
        return ModelText.pattern("{\"name\": \"By hand\", \"steps\": [" + steps + "]}");
    }

    /** One attribute of each item that a run returned. */
    public static List<String> column(PatternRun run, String attribute) {
        return run.items().stream().map(hit -> ValueText.of(hit.get(attribute))).toList();
    }

    public Sample sample() {
        return sample;
    }

    public Program compile(AccessPattern pattern) {
        return Program.of(pattern, sample.mappings());
    }

    public PatternRun run(String pattern, String parameters) {
        return run(sample.model().pattern(pattern).orElseThrow(), parameters);
    }

    public PatternRun run(AccessPattern pattern, String parameters) {
        return run(compile(pattern), item(parameters), Optional.empty());
    }

    public PatternRun run(Program program, Item parameters, Optional<Item> after) {
        return scratch.run(program, parameters, after);
    }

    /** All that a table or index now holds. */
    public List<Item> scan(Source source) {
        var scan = new Plan.Reads(List.of(new Scan(source)), List.of());
        return scratch.runner().runAllPages(new Operation.Paged(scan)).items();
    }
}

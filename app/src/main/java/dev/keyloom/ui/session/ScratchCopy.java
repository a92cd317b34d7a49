package dev.keyloom.ui.session;

import dev.keyloom.model.Model;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.model.pattern.Example;
import dev.keyloom.run.Sample;
import dev.keyloom.run.pattern.Series;
import dev.keyloom.store.dynamo.value.Item;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Stream;

/**
 * The sample after some writes were tried on it.
 *
 * @param writes the runs that made it, with what was made up for them, so that an example can replay them
 * @param counterexample the rule whose made-up items it started from in place of the sample, if any
 */
public record ScratchCopy(Sample sample, List<Example.Earlier> writes, String counterexample) {
    ScratchCopy(Sample sample) {
        this(sample, List.of(), "");
    }

    ScratchCopy withSample(Sample other) {
        return new ScratchCopy(other, writes, counterexample);
    }

    /** The copy after further runs on it. */
    ScratchCopy after(String pattern, Series series) {
        Stream<Example.Earlier> added = series.runs().stream()
                .filter(run -> !run.written().isEmpty())
                .map(run -> {
                    var arguments = new LinkedHashMap<>(run.arguments());
                    arguments.replaceAll((_, value) -> AttributeType.toPlain(value));
                    return new Example.Earlier(pattern, Item.of(arguments));
                });
        return new ScratchCopy(
                sample.updatedTo(sample.record(series.written())),
                Stream.concat(writes.stream(), added).toList(),
                counterexample);
    }

    ScratchCopy withPatternRenamed(String from, String to) {
        return new ScratchCopy(
                sample,
                writes.stream()
                        .map(write -> write.pattern().equals(from) ? new Example.Earlier(to, write.params()) : write)
                        .toList(),
                counterexample);
    }

    /** A model that has taken the copy for its sample. Its examples no longer replay the writes that it now holds. */
    Model keptIn(Model model) {
        return into(model)
                .withEachPattern(pattern -> pattern.withExamples(pattern.examples().stream()
                        .map(example -> Collections.indexOfSubList(writes, example.before()) == 0
                                ? example.withBefore(List.of())
                                : example)
                        .toList()));
    }

    /** A model with the copy's items. */
    Model into(Model model) {
        return model.withTables(sample.model().tables())
                .withEntities(sample.model().entities());
    }
}

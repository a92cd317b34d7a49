package dev.keyloom.ui.session;

import dev.keyloom.model.EditRefusedException;
import dev.keyloom.model.ItemEdits;
import dev.keyloom.model.ValueText;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.model.pattern.AccessPattern;
import dev.keyloom.run.Sample;
import dev.keyloom.run.pattern.Offers;
import dev.keyloom.run.pattern.Parameter;
import dev.keyloom.run.pattern.Program;
import dev.keyloom.run.pattern.Scratch;
import dev.keyloom.run.pattern.Series;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** All that a run of a pattern needs, taken at one moment to be worked on elsewhere. */
record Inquiry(
        AccessPattern pattern,
        Map<String, String> typed,
        Repetition repetition,
        ScratchCopy base,
        int page,
        Optional<Item> after) {
    Attempt attempt(boolean applies) {
        Program program = Program.of(pattern, base.sample().mappings());
        if (!applies
                && ((base.sample().isLive() && program.writes())
                        || (base.sample().isRemote() && after.isEmpty()))) {
            return withoutRun(program, "");
        }
        try {
            var values = new LinkedHashMap<String, Value>();
            for (Parameter parameter : program.parameters()) {
                String text = textOf(program, parameter.name(), typed, base.sample());
                if (!text.isEmpty()) {
                    values.put(parameter.name(), parameter.read(ValueText.fromField(text)));
                }
            }
            Item given = ItemEdits.itemOf(values);
            var scratch = new Scratch(
                    base.sample(),
                    ((long) repetition.seed() << Integer.SIZE) + base.writes().size());
            Series series = applies && program.writes() && !base.sample().isRemote()
                    ? scratch.repeat(program, given, repetition.times())
                    : new Series(List.of(scratch.run(program, given, after)));
            return new Attempt(
                    program,
                    given,
                    base.writes(),
                    page,
                    applies && !series.written().isEmpty(),
                    Optional.of(series),
                    "");
        } catch (DesignException | EditRefusedException fault) {
            return withoutRun(program, String.valueOf(fault.getMessage()));
        }
    }

    private Attempt withoutRun(Program program, String refusal) {
        return new Attempt(program, Item.EMPTY, base.writes(), page, false, Optional.empty(), refusal);
    }

    /** What is typed for a parameter, or else the first example's value, or one from the sample. */
    static String textOf(Program program, String parameter, Map<String, String> typed, Sample sample) {
        if (typed.get(parameter) instanceof String text) {
            return text;
        }
        Value offered = program.pattern().examples().stream()
                .findFirst()
                .map(example -> example.params().get(parameter))
                .orElseGet(() -> Offers.firstChoice(program, sample.mappings()).get(parameter));
        return offered == null ? "" : ValueText.inField(offered);
    }
}

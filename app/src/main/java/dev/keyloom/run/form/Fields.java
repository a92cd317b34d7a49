package dev.keyloom.run.form;

import dev.keyloom.model.EditRefusedException;
import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.expression.ReservedWords;
import dev.keyloom.store.syntax.RefusedException;
import dev.keyloom.store.syntax.Span;
import java.util.function.Function;

/** Reads one action's texts, and blames any refusal on the field that caused it. */
record Fields(Call call, int number, Action action) {
    <T> T optional(Slot slot, Function<String, T> reader, T otherwise) {
        return call.slotsOf(action.verb()).contains(slot) && !action.text(slot).isBlank()
                ? required(slot, slot.label(), reader)
                : otherwise;
    }

    <T> T required(Place place, String name, Function<String, T> reader) {
        if (action.text(place).isEmpty()) {
            throw new FieldException(number, place, "Fill in " + name);
        }
        try {
            return reader.apply(action.text(place));
        } catch (RefusedException | EditRefusedException refusal) {
            throw new FieldException(number, place, refusal.getMessage() + adviceOn(refusal, action.text(place)));
        }
    }

    int wholeNumber(Slot slot, int least, int otherwise) {
        return optional(
                slot,
                text -> {
                    if (!text.strip().matches("\\d{1,9}") || Integer.parseInt(text.strip()) < least) {
                        throw new EditRefusedException("Expected a whole number from " + least + ", found " + text);
                    }
                    return Integer.parseInt(text.strip());
                },
                otherwise);
    }

    private static String adviceOn(RuntimeException refusal, String text) {
        String culprit = refusal instanceof DynamoException placed && placed.span() instanceof Span span
                ? text.substring(span.start(), span.end())
                : "";
        return ReservedWords.contains(culprit) ? ". As a name, write it #" + culprit : "";
    }
}

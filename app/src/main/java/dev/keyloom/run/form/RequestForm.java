package dev.keyloom.run.form;

import dev.keyloom.run.Operation;
import dev.keyloom.run.Sample;
import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.partiql.Plan;
import dev.keyloom.store.dynamo.request.Returning;
import dev.keyloom.store.dynamo.request.Source;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A whole request as typed: a call, and one action or several. */
public record RequestForm(Call call, List<Action> actions) {
    public RequestForm {
        actions = List.copyOf(actions);
    }

    public static RequestForm querying(Source source) {
        return new RequestForm(Call.QUERY, List.of(new Action(Verb.QUERY, source, SortTest.BEGINS_WITH, Map.of())));
    }

    /** Another call, with as much of what was typed as fits it. */
    public RequestForm withCall(Call other) {
        return new RequestForm(
                other,
                actions.stream()
                        .limit(other.hasManyActions() ? actions.size() : 1)
                        .map(action -> action.withVerb(
                                other.verbs().contains(action.verb())
                                        ? action.verb()
                                        : other.verbs().getFirst()))
                        .toList());
    }

    public RequestForm withActions(List<Action> others) {
        return new RequestForm(call, others);
    }

    /** Throws {@link FieldException} for a field that is wrong, and {@link DynamoException} for the request as a whole. */
    public Operation toOperation(Sample sample) {
        List<ActionReader> readers = IntStream.range(0, actions.size())
                .mapToObj(number -> new ActionReader(call, number, actions.get(number), sample))
                .toList();
        return switch (actions.getFirst().verb()) {
            case QUERY, SCAN ->
                new Operation.Paged(new Plan.Reads(List.of(readers.getFirst().pagedRead()), List.of()));
            case GET ->
                new Operation.Gets(readers.stream().map(ActionReader::get).toList(), call.grouping());
            case PUT, UPDATE, DELETE, CHECK ->
                new Operation.Writes(
                        readers.stream().map(ActionReader::write).toList(),
                        call.grouping(),
                        call == Call.UPDATE_ITEM ? Returning.ALL_NEW : Returning.ALL_OLD);
        };
    }
}

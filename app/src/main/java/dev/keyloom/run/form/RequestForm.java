package dev.keyloom.run.form;

import dev.keyloom.model.Target;
import dev.keyloom.run.Sample;
import dev.keyloom.run.engine.ContainerCalls;
import dev.keyloom.run.engine.Operation;
import dev.keyloom.store.dynamo.partiql.Plan;
import dev.keyloom.store.dynamo.request.Returning;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.syntax.RefusedException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A whole request as typed: a call, and one action or several. */
public record RequestForm(Call call, List<Action> actions) {
    public RequestForm {
        actions = List.copyOf(actions);
    }

    public static RequestForm querying(Source source, Target target) {
        Call query = Call.allOf(target).getFirst();
        return new RequestForm(query, List.of(Action.of(query.verbs().getFirst(), source)));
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

    /** Throws {@link FieldException} for a field that is wrong, and {@link RefusedException} for the request as a whole. */
    public Operation toOperation(Sample sample) {
        List<Fields> all = IntStream.range(0, actions.size())
                .mapToObj(number -> new Fields(call, number, actions.get(number)))
                .toList();
        Stream<ActionReader> readers = all.stream().map(fields -> new ActionReader(fields, sample));
        return switch (actions.getFirst().verb()) {
            case QUERY, SCAN ->
                new Operation.Paged(
                        new Plan.Reads(readers.map(ActionReader::pagedRead).toList(), List.of()));
            case GET -> new Operation.Gets(readers.map(ActionReader::get).toList(), call.grouping());
            case PUT, UPDATE, DELETE, CHECK ->
                new Operation.Writes(
                        readers.map(ActionReader::write).toList(),
                        call.grouping(),
                        call == Call.UPDATE_ITEM ? Returning.ALL_NEW : Returning.ALL_OLD);
            case SQL -> new Operation.Sql(DocumentActions.query(all.getFirst(), sample));
            case READ, CREATE, REPLACE, UPSERT, PATCH, REMOVE -> {
                ContainerCalls.requireOne(actions.stream()
                        .map(action -> action.source().table())
                        .distinct()
                        .toList());
                yield new Operation.OnDocuments(
                        actions.getFirst().source().table(),
                        all.stream()
                                .map(fields -> DocumentActions.operation(fields, sample))
                                .toList(),
                        call.hasManyActions());
            }
        };
    }
}

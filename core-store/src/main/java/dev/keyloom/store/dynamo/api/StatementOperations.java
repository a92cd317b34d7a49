package dev.keyloom.store.dynamo.api;

import static dev.keyloom.store.dynamo.api.Shape.ATTRIBUTES;
import static dev.keyloom.store.dynamo.api.Shape.FLAG;
import static dev.keyloom.store.dynamo.api.Shape.UNBOUNDED;
import static dev.keyloom.store.dynamo.api.Shape.list;
import static dev.keyloom.store.dynamo.api.Shape.structure;
import static dev.keyloom.store.dynamo.api.Shape.text;
import static dev.keyloom.store.dynamo.api.Shape.whole;

import dev.keyloom.store.dynamo.Dynamo;
import dev.keyloom.store.dynamo.partiql.PartiQl;
import dev.keyloom.store.dynamo.partiql.Plan;
import dev.keyloom.store.dynamo.request.ReadOptions;
import dev.keyloom.store.dynamo.request.Written;
import dev.keyloom.store.dynamo.value.Item;
import java.util.List;

/** ExecuteStatement. */
record StatementOperations(Dynamo engine) {
    static final Shape.Structure STATEMENT = structure("Statement")
            .required("Statement", text(1, PartiQl.MAX_LENGTH))
            .optional("Parameters", list(ATTRIBUTES, 1, UNBOUNDED))
            .optional("ConsistentRead", FLAG)
            .with(Members.ON_FAILURE);

    List<Operation> all() {
        Shape.Structure shape = STATEMENT
                .with(Members.CAPACITY)
                .optional("Limit", whole(1, UNBOUNDED))
                .optional("NextToken", text(1, 32_768));
        return List.of(Operation.onItems("ExecuteStatement", shape, request -> switch (planOf(request, engine)) {
            case Plan.Reads reads -> read(request, reads);
            case Plan.Writes writes -> write(request, writes);
        }));
    }

    static Plan planOf(Input statement, Dynamo engine) {
        Plan plan = PartiQl.compile(statement.text("Statement"), statement.values("Parameters"), engine);
        return plan instanceof Plan.Reads reads ? reads.withConsistent(statement.flag("ConsistentRead", false)) : plan;
    }

    private Answer read(Input request, Plan.Reads plan) {
        Plan.Rows rows = plan.page(
                engine, NextTokens.positionIn(request, plan), request.count("Limit", ReadOptions.NO_LIMIT), false);
        return new Answer(rows.trace(), out -> {
            out.items("Items", rows.items());
            if (rows.next() instanceof Plan.Position next) {
                out.text("NextToken", NextTokens.of(next, request));
            }
            new Usage(engine, request).capacity(out, rows.trace().cost());
        });
    }

    private Answer write(Input request, Plan.Writes plan) {
        Written written = ItemRequests.hidingItemUnlessAsked(request, () -> plan.run(engine));
        return new Answer(written.trace(), out -> {
            out.items(
                    "Items",
                    plan.returning().from(plan.request(), written) instanceof Item item ? List.of(item) : List.of());
            new Usage(engine, request).capacity(out, written.trace().cost());
        });
    }
}

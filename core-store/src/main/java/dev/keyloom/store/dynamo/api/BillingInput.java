package dev.keyloom.store.dynamo.api;

import static dev.keyloom.store.dynamo.api.Shape.choice;
import static dev.keyloom.store.dynamo.api.Shape.members;
import static dev.keyloom.store.dynamo.api.Shape.structure;
import static dev.keyloom.store.dynamo.api.Shape.whole;

import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.table.Billing;
import dev.keyloom.store.dynamo.table.IndexSchema;
import java.util.List;
import java.util.Map;

/** Reads the billing mode and the throughput of a table and its global indexes. */
final class BillingInput {
    static final String PROVISIONED = "ProvisionedThroughput";
    static final String ON_DEMAND = "OnDemandThroughput";

    /** Stands for "no maximum" on demand. */
    static final long NO_MAXIMUM = -1;

    static final Shape.Structure UNITS = members()
            .optional(
                    PROVISIONED,
                    structure(PROVISIONED)
                            .required("WriteCapacityUnits", whole(1, Long.MAX_VALUE))
                            .required("ReadCapacityUnits", whole(1, Long.MAX_VALUE)))
            .optional(
                    ON_DEMAND,
                    structure(ON_DEMAND)
                            .optional("MaxReadRequestUnits", whole(NO_MAXIMUM, Long.MAX_VALUE))
                            .optional("MaxWriteRequestUnits", whole(NO_MAXIMUM, Long.MAX_VALUE)));

    static final Shape.Structure MODE = UNITS.optional("BillingMode", choice("PROVISIONED", "PAY_PER_REQUEST"));

    private static final long MOST_UNITS = 1_000_000_000_000L;

    private BillingInput() {}

    /** Another mode starts without units. */
    static Billing withModeOf(Input request, Billing old) {
        boolean onDemand =
                request.has("BillingMode") ? request.text("BillingMode").equals("PAY_PER_REQUEST") : old.onDemand();
        return onDemand == old.onDemand() ? old : new Billing(onDemand, Map.of());
    }

    /** Takes the units that a structure gives for an index, or for {@link Billing#TABLE}. */
    static Billing withUnitsOf(Input owner, String index, Billing billing) {
        if (owner.has(billing.onDemand() ? PROVISIONED : ON_DEMAND)) {
            throw DynamoException.invalidParameter(
                    !billing.onDemand()
                            ? "OnDemandThroughput cannot be specified when BillingMode is PROVISIONED"
                            : index.equals(Billing.TABLE)
                                    ? "Neither ReadCapacityUnits nor WriteCapacityUnits can be specified when BillingMode is PAY_PER_REQUEST"
                                    : "ProvisionedThroughput should not be specified for index: " + index
                                            + " when BillingMode is PAY_PER_REQUEST");
        }
        if (owner.has(PROVISIONED)) {
            Input units = owner.structure(PROVISIONED);
            return billing.with(
                    index,
                    new Billing.Units(bounded(units, "ReadCapacityUnits"), bounded(units, "WriteCapacityUnits")));
        }
        if (owner.has(ON_DEMAND)) {
            Billing.Units old = billing.units().getOrDefault(index, new Billing.Units(NO_MAXIMUM, NO_MAXIMUM));
            Input units = owner.structure(ON_DEMAND);
            return billing.with(
                    index,
                    new Billing.Units(
                            units.whole("MaxReadRequestUnits", old.read()),
                            units.whole("MaxWriteRequestUnits", old.write())));
        }
        return billing;
    }

    /** Refuses a provisioned table that lacks units of its own, or for one of some indexes. */
    static void requireComplete(Billing billing, List<IndexSchema> indexes) {
        if (billing.onDemand()) {
            return;
        }
        if (!billing.units().containsKey(Billing.TABLE)) {
            throw DynamoException.invalidParameter(
                    "ReadCapacityUnits and WriteCapacityUnits must both be specified when BillingMode is PROVISIONED");
        }
        for (IndexSchema index : indexes) {
            if (!index.local() && !billing.units().containsKey(index.name())) {
                throw DynamoException.invalidParameter(
                        "ProvisionedThroughput must be specified for index: " + index.name());
            }
        }
    }

    private static long bounded(Input units, String member) {
        long amount = units.whole(member, 0);
        if (amount > MOST_UNITS) {
            throw DynamoException.invalid("Given value " + amount + " for " + member + " is out of bounds");
        }
        return amount;
    }
}

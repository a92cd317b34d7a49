package dev.keyloom.run.engine;

import static java.util.stream.Collectors.joining;

import dev.keyloom.model.Wording;
import dev.keyloom.store.cosmos.cost.RequestCharge;
import dev.keyloom.store.cosmos.cost.RequestUnits;
import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.syntax.RefusedException;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Stream;

/** What requests consumed, by table and index. Capacity units are exact, and request units are estimates. */
public record Cost(List<Charge> charges) {
    public static final Cost NONE = new Cost(List.of());

    public record Charge(Source source, double rcu, double wcu, RequestCharge ru) {
        public String text() {
            return new Cost(List.of(this)).text();
        }

        private Charge plus(Charge more) {
            return new Charge(source, rcu + more.rcu, wcu + more.wcu, ru.plus(more.ru));
        }
    }

    public static Cost of(dev.keyloom.store.dynamo.cost.Cost cost) {
        return new Cost(cost.charges().stream()
                .map(each ->
                        new Charge(new Source(each.table(), each.index()), each.rcu(), each.wcu(), RequestCharge.NONE))
                .toList());
    }

    public static Cost of(String container, RequestCharge charge) {
        return new Cost(List.of(new Charge(Source.of(container), 0, 0, charge)));
    }

    /** What a request consumed although it was refused. */
    public static Cost of(RefusedException refusal, String table) {
        return refusal instanceof DynamoException dynamo
                ? of(dynamo.cost())
                : refusal.isAnswer() ? of(table, RequestUnits.LEAST) : NONE;
    }

    /** "0.5 RCU", "3 WCU", or both. */
    public static String text(double rcu, double wcu) {
        String read = Wording.number(BigDecimal.valueOf(rcu)) + " RCU";
        String write = Wording.number(BigDecimal.valueOf(wcu)) + " WCU";
        return wcu == 0 ? read : rcu == 0 ? write : read + ", " + write;
    }

    public double rcu() {
        return charges.stream().mapToDouble(Charge::rcu).sum();
    }

    public double wcu() {
        return charges.stream().mapToDouble(Charge::wcu).sum();
    }

    public RequestCharge ru() {
        return charges.stream().map(Charge::ru).reduce(RequestCharge.NONE, RequestCharge::plus);
    }

    /** Whether it rests on a fitted formula. The service itself says that a point read of up to 1 KB is 1 RU. */
    public boolean isEstimate() {
        return !isMeasured()
                && ru().parts().stream()
                        .anyMatch(part -> part.reason() != RequestCharge.Reason.READ || part.units() % 1 != 0);
    }

    /** Whether Cosmos DB itself has reported it. */
    public boolean isMeasured() {
        return ru().parts().stream().anyMatch(part -> part.reason() == RequestCharge.Reason.MEASURED);
    }

    public Cost plus(Cost other) {
        var sums = new LinkedHashMap<Source, Charge>();
        Stream.concat(charges.stream(), other.charges.stream())
                .forEach(charge -> sums.merge(charge.source(), charge, Charge::plus));
        return new Cost(List.copyOf(sums.values()));
    }

    /** "0.5 RCU", "1 RU", or for an estimate "≈2.84 RU". */
    public String text() {
        return charges.isEmpty()
                ? "0 units"
                : ru().parts().isEmpty()
                        ? text(rcu(), wcu())
                        : (isEstimate() ? "≈" : "") + Wording.units(ru().units()) + " RU";
    }

    /** "4 WCU on App, 1 WCU on App.GSI1". */
    public String textBySource() {
        return charges.stream()
                .map(charge -> charge.text() + " on " + charge.source().label())
                .collect(joining(", "));
    }
}

package dev.keyloom.store.dynamo.cost;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The units that a request consumed, by table and index. */
public record Cost(List<Charge> charges) {
    public static final Cost NONE = new Cost(List.of());

    /** The units that an index consumed, or with a null index the table itself. */
    public record Charge(String table, @Nullable String index, double rcu, double wcu) {}

    public Cost {
        charges = List.copyOf(charges);
    }

    public static Cost read(String table, @Nullable String index, double units) {
        return new Cost(List.of(new Charge(table, index, units, 0)));
    }

    public static Cost write(String table, @Nullable String index, double units) {
        return new Cost(List.of(new Charge(table, index, 0, units)));
    }

    public double rcu() {
        return charges.stream().mapToDouble(Charge::rcu).sum();
    }

    public double wcu() {
        return charges.stream().mapToDouble(Charge::wcu).sum();
    }

    public Cost withoutIndexes() {
        return new Cost(
                charges.stream().filter(charge -> charge.index() == null).toList());
    }

    public Cost plus(Cost other) {
        var sum = new ArrayList<>(charges);
        other.charges.forEach(charge -> add(sum, charge));
        return new Cost(sum);
    }

    private static void add(List<Charge> sum, Charge more) {
        for (int i = 0; i < sum.size(); i++) {
            Charge old = sum.get(i);
            if (old.table().equals(more.table()) && Objects.equals(old.index(), more.index())) {
                sum.set(i, new Charge(old.table(), old.index(), old.rcu() + more.rcu(), old.wcu() + more.wcu()));
                return;
            }
        }
        sum.add(more);
    }
}

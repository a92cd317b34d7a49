package dev.keyloom.model;

import dev.keyloom.model.entity.Entity;
import dev.keyloom.store.cosmos.container.Throughput;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * How large a container will be, by what its entities declare.
 *
 * @param undeclared the entities that give no count or no size, and so are left out
 */
public record Footprint(double bytes, int physicalPartitions, long leastUnitsPerSecond, List<String> undeclared) {
    public static Footprint of(Model model, Table table) {
        double bytes = 0;
        var undeclared = new ArrayList<String>();
        for (Entity entity : model.entities()) {
            if (model.isIn(entity, table.name()) && entity.embedding().isEmpty()) {
                Optional<BigDecimal> total = entity.production()
                        .count()
                        .flatMap(count -> entity.production().bytes().map(count::multiply));
                bytes += total.orElse(BigDecimal.ZERO).doubleValue();
                total.ifPresentOrElse(_ -> {}, () -> undeclared.add(entity.name()));
            }
        }
        Throughput throughput =
                table.container().orElse(ContainerOptions.DEFAULT).throughput();
        return new Footprint(bytes, throughput.physicalPartitions(bytes), throughput.floor(bytes), undeclared);
    }
}

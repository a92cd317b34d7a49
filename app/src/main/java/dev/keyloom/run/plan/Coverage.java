package dev.keyloom.run.plan;

import dev.keyloom.model.Index;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.store.dynamo.request.Source;
import java.util.Optional;
import java.util.stream.Stream;

/** What a table or index holds of an entity's attributes. */
record Coverage(Mapping mapping, Source source) {
    /** Whether its entries carry the attribute wherever the items do. */
    boolean projects(String attribute) {
        return Optional.ofNullable(source.index())
                .flatMap(mapping.table()::index)
                .map(Index::projection)
                .map(projection -> projection.all()
                        || projection.named().contains(attribute)
                        || keys().anyMatch(attribute::equals))
                .orElse(true);
    }

    /** Whether it gives the attribute's value, if only by way of a key. */
    boolean yields(String attribute) {
        return projects(attribute)
                || mapping.require(attribute).isComputed()
                || keys().flatMap(name -> mapping.keys().template(name).placeholders().stream())
                        .anyMatch(placeholder -> placeholder.attribute().equals(attribute)
                                && placeholder.format().isReversible());
    }

    private Stream<String> keys() {
        return Stream.concat(mapping.table().keyOf(source).names().stream(), mapping.table().key().names().stream());
    }
}

package dev.keyloom.store.dynamo;

import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.expression.Condition;
import dev.keyloom.store.dynamo.expression.Path;
import dev.keyloom.store.dynamo.request.PagedRead;
import dev.keyloom.store.dynamo.request.Query;
import dev.keyloom.store.dynamo.request.ReadOptions;
import dev.keyloom.store.dynamo.request.Select;
import dev.keyloom.store.dynamo.table.IndexLayout;
import java.util.List;
import java.util.stream.Stream;

/** What a query or scan may ask of the table or index that it reads. */
final class ReadRules {
    private ReadRules() {}

    static void check(View view, PagedRead request) {
        ReadOptions options = request.options();
        IndexLayout index = view.index();
        if (request instanceof Query query && !options.filter().isAlways()) {
            checkFilter(view, query);
        }
        if (index == null || index.schema().local()) {
            return;
        }
        if (options.consistent()) {
            throw DynamoException.invalid("Consistent reads are not supported on global secondary indexes");
        }
        if (options.select() == Select.ALL_ATTRIBUTES && !index.projectsAll()) {
            throw DynamoException.invalidParameter(
                    "Select type ALL_ATTRIBUTES is not supported for global secondary index " + index.name()
                            + " because its projection type is not ALL");
        }
        List<String> missing = notProjected(index, options.projection().paths().stream());
        if (!missing.isEmpty()) {
            throw DynamoException.invalidParameter(
                    "Global secondary index " + index.name() + " does not project " + missing);
        }
    }

    /** Whether a local index must go to the table for each item, to return attributes that it lacks. */
    static boolean fetchesFromTable(View view, ReadOptions options) {
        IndexLayout index = view.index();
        return index != null
                && !index.projectsAll()
                && (options.select() == Select.ALL_ATTRIBUTES
                        || !notProjected(index, options.projection().paths().stream())
                                .isEmpty());
    }

    private static void checkFilter(View view, Query query) {
        Condition filter = query.options().filter();
        if (!query.fromStatement()) {
            filter.paths()
                    .map(Path::attribute)
                    .filter(name -> view.key().positionOf(name) >= 0)
                    .findFirst()
                    .ifPresent(name -> {
                        throw DynamoException.invalid(
                                "Filter Expression can only contain non-primary key attributes: Primary key attribute: "
                                        + name);
                    });
        }
        IndexLayout index = view.index();
        if (index != null && !notProjected(index, filter.paths()).isEmpty()) {
            throw DynamoException.invalidParameter(
                    "Secondary index %s does not project one or more filter attributes: %s"
                            .formatted(index.name(), notProjected(index, filter.paths())));
        }
    }

    private static List<String> notProjected(IndexLayout index, Stream<Path> paths) {
        return index.projectsAll()
                ? List.of()
                : paths.map(Path::attribute)
                        .filter(name -> !index.projects(name))
                        .distinct()
                        .toList();
    }
}

package dev.keyloom.model;

import static java.util.stream.Collectors.toMap;

import dev.keyloom.store.cosmos.container.Container;
import dev.keyloom.store.cosmos.error.CosmosException;
import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.table.IndexSchema;
import dev.keyloom.store.dynamo.table.KeyAttribute;
import dev.keyloom.store.dynamo.table.KeySchema;
import dev.keyloom.store.dynamo.table.TableSchema;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** From a table of the model to the definition that the engine is given. */
public final class Schemas {
    private Schemas() {}

    /** The table with every index that DynamoDB would accept, or nothing if it would refuse the table itself. */
    public static Optional<TableSchema> of(Table table, Consumer<Problem> problems) {
        TableSchema schema;
        try {
            schema = new TableSchema(table.name(), keyOf(table, table.key()));
        } catch (DynamoException refusal) {
            problems.accept(new Problem(Source.of(table.name()), null, Wording.reason(refusal)));
            return Optional.empty();
        }
        for (Index index : table.indexes()) {
            try {
                var added = new IndexSchema(index.name(), index.local(), keyOf(table, index.key()), index.projection());
                schema = schema.withIndexes(Lists.plus(schema.indexes(), added));
            } catch (DynamoException refusal) {
                problems.accept(new Problem(new Source(table.name(), index.name()), null, Wording.reason(refusal)));
            }
        }
        return Optional.of(schema);
    }

    /** Nothing if Cosmos DB would refuse it. */
    public static Optional<Container> containerOf(Table table, Consumer<Problem> problems) {
        try {
            return table.container().map(options -> options.define(table));
        } catch (CosmosException refusal) {
            problems.accept(new Problem(Source.of(table.name()), null, refusal.getMessage()));
            return Optional.empty();
        }
    }

    /** As much of a table as its database would accept, in the form in which that describes it. */
    public static Optional<Table> accepted(Table table, Consumer<Problem> problems) {
        return switch (table.target()) {
            case DYNAMODB -> of(table, problems).map(Schemas::tableOf);
            case COSMOS -> containerOf(table, problems).map(Schemas::tableOf);
        };
    }

    public static Table tableOf(Container container) {
        return Table.container(
                        container.name(),
                        container.partitionKey().stream()
                                .map(path -> DocumentForm.attributeOf(path.text()))
                                .toList())
                .withContainer(ContainerOptions.of(container));
    }

    /** The other way: a table without items. */
    public static Table tableOf(TableSchema schema) {
        List<Index> indexes = schema.indexes().stream()
                .map(index -> new Index(index.name(), keyOf(index.key()))
                        .withLocal(index.local())
                        .withProjection(index.projection()))
                .toList();
        return new Table(schema.name(), keyOf(schema.key()))
                .withKeys(
                        keyOf(schema.key()),
                        indexes,
                        schema.keyAttributes().stream().collect(toMap(KeyAttribute::name, KeyAttribute::type)));
    }

    public static Key keyOf(KeySchema key) {
        return new Key(
                key.partition().stream().map(KeyAttribute::name).toList(),
                key.sort().stream().map(KeyAttribute::name).toList());
    }

    private static KeySchema keyOf(Table table, Key key) {
        return new KeySchema(attributes(table, key.partition()), attributes(table, key.sort()));
    }

    private static List<KeyAttribute> attributes(Table table, List<String> names) {
        return names.stream()
                .map(name -> new KeyAttribute(name, table.keyType(name)))
                .toList();
    }
}

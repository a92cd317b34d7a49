package dev.keyloom.connect.aws;

import dev.keyloom.connect.cloud.Cloud;
import dev.keyloom.connect.cloud.Location;
import dev.keyloom.model.Index;
import dev.keyloom.model.Schemas;
import dev.keyloom.model.Table;
import dev.keyloom.run.engine.Operation;
import dev.keyloom.run.engine.Outcome;
import dev.keyloom.run.engine.TableCalls;
import dev.keyloom.store.dynamo.ItemService;
import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.error.ErrorType;
import dev.keyloom.store.dynamo.request.FoundMany;
import dev.keyloom.store.dynamo.request.Get;
import dev.keyloom.store.dynamo.request.Page;
import dev.keyloom.store.dynamo.request.PagedRead;
import dev.keyloom.store.dynamo.request.Returning;
import dev.keyloom.store.dynamo.request.Write;
import dev.keyloom.store.dynamo.request.Written;
import dev.keyloom.store.dynamo.request.WrittenMany;
import dev.keyloom.store.dynamo.table.TableSchema;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.IndexStatus;
import software.amazon.awssdk.services.dynamodb.model.ResourceNotFoundException;
import software.amazon.awssdk.services.dynamodb.model.TableDescription;
import software.amazon.awssdk.services.dynamodb.model.TableStatus;
import software.amazon.awssdk.services.dynamodb.model.TimeToLiveDescription;
import software.amazon.awssdk.services.dynamodb.model.TimeToLiveStatus;

/** The tables of one AWS account in one region. */
public final class AwsCloud implements Cloud, ItemService {
    private final Location location;
    private final DynamoDbClient client;

    /** As each was last described, which is needed to tell the keys of its items. */
    private final Map<String, TableSchema> schemas = new ConcurrentHashMap<>();

    public AwsCloud(Location location) {
        this.location = location;
        client = AwsClients.open(location);
    }

    @Override
    public List<String> tableNames() {
        return asking(() -> client.listTablesPaginator().tableNames().stream().toList());
    }

    @Override
    public Optional<Table> describe(String table) {
        Optional<Table> found = description(table).map(TableDefinitions::tableOf);
        found.flatMap(definition -> Schemas.of(definition, _ -> {})).ifPresent(schema -> schemas.put(table, schema));
        return found;
    }

    @Override
    public Optional<Table> describeInFull(String table) {
        return describe(table).map(found -> {
            TimeToLiveDescription ttl = asking(() -> client.describeTimeToLive(request -> request.tableName(table)))
                    .timeToLiveDescription();
            return ttl != null
                            && (ttl.timeToLiveStatus() == TimeToLiveStatus.ENABLED
                                    || ttl.timeToLiveStatus() == TimeToLiveStatus.ENABLING)
                    ? found.withTtl(ttl.attributeName())
                    : found;
        });
    }

    @Override
    public void create(Table table) {
        asking(() -> client.createTable(TableDefinitions.creating(table)));
    }

    @Override
    public void addIndex(Table table, Index index) {
        asking(() -> client.updateTable(TableDefinitions.adding(
                table,
                index,
                client.describeTable(request -> request.tableName(table.name())).table())));
    }

    /** A table that has just been made may not be described yet. */
    @Override
    public boolean isReady(String table) {
        return description(table)
                .filter(found -> found.tableStatus() == TableStatus.ACTIVE
                        && found.globalSecondaryIndexes().stream()
                                .allMatch(index -> index.indexStatus() == IndexStatus.ACTIVE))
                .isPresent();
    }

    @Override
    public Outcome run(Operation operation, boolean tracesKeys) {
        return asking(() -> new TableCalls(this).run(operation, tracesKeys));
    }

    @Override
    public TableSchema describeTable(String name) {
        return Optional.ofNullable(schemas.get(name))
                .or(() -> describe(name).map(_ -> schemas.get(name)))
                .orElseThrow(() -> new DynamoException(
                        ErrorType.RESOURCE_NOT_FOUND, "There is no table " + name + " at " + location.label()));
    }

    @Override
    public FoundMany batchGet(List<Get> requests) {
        var gets = new AwsGets(client, location);
        return requests.size() == 1 ? gets.one(requests.getFirst()) : gets.batch(requests);
    }

    @Override
    public FoundMany transactGet(List<Get> requests) {
        return new AwsGets(client, location).transaction(requests);
    }

    @Override
    public Page page(PagedRead request) {
        return new AwsPages(client, describeTable(request.source().table())).of(request);
    }

    @Override
    public Written write(Write request, Returning wanted) {
        return asking(() -> new AwsWrites(client, location).one(request, wanted));
    }

    @Override
    public WrittenMany batchWrite(List<Write> requests) {
        return new AwsWrites(client, location).batch(requests);
    }

    @Override
    public WrittenMany transactWrite(List<Write> requests) {
        return new AwsWrites(client, location).transaction(requests);
    }

    @Override
    public void close() {
        client.close();
    }

    private Optional<TableDescription> description(String table) {
        return asking(() -> {
            try {
                return Optional.of(client.describeTable(request -> request.tableName(table))
                        .table());
            } catch (ResourceNotFoundException _) {
                return Optional.empty();
            }
        });
    }

    private <T> T asking(Supplier<T> call) {
        try {
            return call.get();
        } catch (SdkException failure) {
            throw AwsFailures.of(failure, location);
        }
    }
}

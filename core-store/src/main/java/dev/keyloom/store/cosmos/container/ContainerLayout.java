package dev.keyloom.store.cosmos.container;

import dev.keyloom.store.cosmos.error.CosmosException;
import dev.keyloom.store.cosmos.value.JsonObject;
import dev.keyloom.store.cosmos.value.JsonString;
import dev.keyloom.store.cosmos.value.JsonValue;
import dev.keyloom.store.cosmos.value.OrderedBytes;
import dev.keyloom.store.storage.Layout;
import dev.keyloom.store.storage.Partitioning;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** A container as the store sees it. */
public final class ContainerLayout implements Layout {
    private final Container container;
    private final KeyHashing hashing;
    private final PropertyIndex properties;
    private final Optional<UniqueIndex> unique;
    private final Optional<ExpiryOrder> expiry;
    private final List<KeyIndex> indexes;

    public ContainerLayout(Container container) {
        this.container = container;
        hashing = new KeyHashing(container.partitionKey().size());
        properties = new PropertyIndex(container.indexing());
        unique = Optional.of(container.uniqueKeys())
                .filter(keys -> !keys.isEmpty())
                .map(keys -> new UniqueIndex(hashing, keys));
        expiry = container.defaultTtl().stream().mapToObj(ExpiryOrder::new).findFirst();
        indexes = Stream.of(Stream.of(properties, new WriteOrder()), unique.stream(), expiry.stream())
                .<KeyIndex>flatMap(some -> some)
                .toList();
    }

    public static ContainerLayout fromDefinition(byte[] definition) {
        return new ContainerLayout(ContainerJson.read(JsonMapper.shared().readTree(definition)));
    }

    public Container container() {
        return container;
    }

    public PropertyIndex properties() {
        return properties;
    }

    public Optional<UniqueIndex> unique() {
        return unique;
    }

    /** The key of a document that the container can hold. */
    public DocumentKey admit(JsonObject body) {
        expiry.ifPresent(order -> order.requireSound(body.get("ttl")));
        return container.keyOf(body);
    }

    /** Refuses a key that lacks a level. */
    public byte[] storedKeyOf(DocumentKey key) {
        if (key.partition().values().size() != hashing.levels()) {
            throw CosmosException.invalid("The partition key of %s needs a value for each of its %d paths"
                    .formatted(name(), hashing.levels()));
        }
        return key.bytes();
    }

    public DocumentKey keyOf(byte[] stored) {
        var values = new ArrayList<JsonValue>();
        for (int start = 0; start < stored.length; start = OrderedBytes.endOf(stored, start)) {
            values.add(OrderedBytes.valueAt(stored, start));
        }
        String id = ((JsonString) values.removeLast()).text();
        return new DocumentKey(new PartitionKey(values), id);
    }

    /** The document behind what is stored, unless it has expired. */
    public @Nullable Document living(byte @Nullable [] stored, InstantSource clock) {
        Document document = stored == null ? null : Document.fromStored(stored);
        boolean expired = document != null
                && expiry.isPresent()
                && expiry.get().expiryOf(document).orElse(Long.MAX_VALUE)
                        <= clock.instant().getEpochSecond();
        return expired ? null : document;
    }

    @Override
    public String name() {
        return container.name();
    }

    @Override
    public byte[] definition() {
        return JsonMapper.shared().writeValueAsBytes(ContainerJson.write(container));
    }

    @Override
    public Partitioning partitioning() {
        return hashing;
    }

    @Override
    public List<KeyIndex> indexes() {
        return indexes;
    }

    @Override
    public int sizeOf(byte[] value) {
        return Document.sizeOf(value);
    }

    @Override
    public boolean logsChanges() {
        return container.keepsAllVersions();
    }
}

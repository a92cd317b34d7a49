package dev.keyloom.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keyloom.store.cosmos.error.CosmosException;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.JsonText;
import dev.keyloom.store.dynamo.value.PlainJson;
import dev.keyloom.store.dynamo.value.ValueType;
import dev.keyloom.store.syntax.RefusedException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A table with its indexes and its sample. It may hold a definition or items that DynamoDB would refuse, so that a
 * half-finished design loses nothing.
 *
 * @param keyTypes the type of each key attribute that is not a string
 * @param ttl the attribute that holds when an item of DynamoDB expires, in seconds since 1970; empty for none
 * @param items those that are in no facet
 * @param container what it has as a Cosmos DB container, whose id serves as its sort key
 */
public record Table(
        String name,
        String description,
        Key key,
        Map<String, ValueType> keyTypes,
        String ttl,
        List<Index> indexes,
        List<Item> items,
        List<Facet> facets,
        Kept workbench,
        Optional<ContainerOptions> container) {
    public static final String ID = "id";

    public Table {
        key = container.isEmpty() ? key : key.withSort(key.partition().contains(ID) ? List.of() : List.of(ID));
        var otherThanStrings = new TreeMap<>(keyTypes);
        otherThanStrings.values().removeIf(ValueType.S::equals);
        otherThanStrings.keySet().retainAll(keyNames(key, indexes));
        keyTypes = Collections.unmodifiableMap(otherThanStrings);
        indexes = List.copyOf(indexes);
        items = List.copyOf(items);
        facets = List.copyOf(facets);
    }

    public Table(String name, Key key) {
        this(name, "", key, Map.of(), "", List.of(), List.of(), List.of(), Kept.NOTHING, Optional.empty());
    }

    public static Table container(String name, List<String> partitionKey) {
        return new Table(name, new Key(partitionKey, List.of())).withContainer(ContainerOptions.DEFAULT);
    }

    public Target target() {
        return container.isPresent() ? Target.COSMOS : Target.DYNAMODB;
    }

    /** A key attribute as its database writes it, which for a partition key of Cosmos DB is a path. */
    public String keyLabel(String attribute) {
        return container.isPresent() && key.partition().contains(attribute) ? "/" + attribute : attribute;
    }

    /** An attribute that every one of its items has. */
    public String presenceKey() {
        return container.isPresent() ? ID : key.partition().getFirst();
    }

    /** Gives an item as the database would give it back. One that it would refuse stays as it is. */
    public UnaryOperator<Item> storedForm() {
        return inDocumentForm(form -> item -> form.itemOf(form.documentOf(item)));
    }

    /** Gives the bytes of an item as its database counts them. */
    public ToIntFunction<Item> sizes() {
        UnaryOperator<Item> asWritten = inDocumentForm(form -> form::plain);
        return container.isEmpty()
                ? Item::size
                : item -> JsonText.of(json -> PlainJson.write(json, asWritten.apply(item)))
                        .getBytes(UTF_8)
                        .length;
    }

    /** An item as people write it. */
    public Item plain(Item item) {
        return inDocumentForm(form -> form::plain).apply(item);
    }

    public Table withContainer(ContainerOptions options) {
        return new Table(
                name, description, key, keyTypes, ttl, indexes, items, facets, workbench, Optional.of(options));
    }

    public ValueType keyType(String attribute) {
        return keyTypes.getOrDefault(attribute, ValueType.S);
    }

    /** The key attributes of the table, then those of its indexes. */
    public SequencedSet<String> keyNames() {
        return keyNames(key, indexes);
    }

    public Optional<Index> index(String indexName) {
        return indexes.stream().filter(index -> index.name().equals(indexName)).findFirst();
    }

    /** Its own items, then each facet's. */
    public List<Item> allItems() {
        return facets.isEmpty()
                ? items
                : Stream.concat(items.stream(), facets.stream().flatMap(facet -> facet.items().stream()))
                        .toList();
    }

    /** Its own items and its facets'. */
    public long ownItemCount() {
        return items.size()
                + facets.stream().mapToLong(facet -> facet.items().size()).sum();
    }

    /** The table itself, then its indexes. */
    public List<Source> sources() {
        return Stream.concat(Stream.of(Source.of(name)), indexes.stream().map(index -> new Source(name, index.name())))
                .toList();
    }

    /** The key of one of its {@link #sources}. */
    public Key keyOf(Source source) {
        return Optional.ofNullable(source.index())
                .flatMap(this::index)
                .map(Index::key)
                .orElse(key);
    }

    /** Every attribute that its items have, with the types of its values, both in the order met. */
    public Map<String, Set<ValueType>> typesByAttribute() {
        var types = new LinkedHashMap<String, Set<ValueType>>();
        allItems()
                .forEach(item -> item.toMap()
                        .forEach((attribute, value) -> types.computeIfAbsent(attribute, _ -> new LinkedHashSet<>())
                                .add(value.type())));
        return types;
    }

    public Table withName(String other) {
        return new Table(other, description, key, keyTypes, ttl, indexes, items, facets, workbench, container);
    }

    public Table withDescription(String other) {
        return new Table(name, other, key, keyTypes, ttl, indexes, items, facets, workbench, container);
    }

    /** The attribute by which an item says when it expires; empty for none. */
    public String expiryAttribute() {
        return container.map(options -> options.ttl().isPresent() ? "ttl" : "").orElse(ttl);
    }

    public Table withTtl(String attribute) {
        return new Table(name, description, key, keyTypes, attribute, indexes, items, facets, workbench, container);
    }

    /** Keys and their types change together, since a type is kept only for an attribute that some key uses. */
    public Table withKeys(Key otherKey, List<Index> otherIndexes, Map<String, ValueType> otherTypes) {
        return new Table(
                name, description, otherKey, otherTypes, ttl, otherIndexes, items, facets, workbench, container);
    }

    public Table withIndexes(List<Index> others) {
        return withKeys(key, others, keyTypes);
    }

    public Table withItems(List<Item> own, List<Facet> otherFacets) {
        return new Table(name, description, key, keyTypes, ttl, indexes, own, otherFacets, workbench, container);
    }

    public Table withWorkbench(Kept other) {
        return new Table(name, description, key, keyTypes, ttl, indexes, items, facets, other, container);
    }

    /** Changes the table's own list of items, and then each facet's. */
    public Table withEachList(UnaryOperator<List<Item>> change) {
        return withItems(
                change.apply(items),
                facets.stream()
                        .map(facet -> facet.withItems(change.apply(facet.items())))
                        .toList());
    }

    public Table withEachItem(UnaryOperator<Item> change) {
        return withEachList(list -> list.stream().map(change).toList());
    }

    private UnaryOperator<Item> inDocumentForm(Function<DocumentForm, UnaryOperator<Item>> conversion) {
        try {
            UnaryOperator<Item> convert = container.isEmpty() ? item -> item : conversion.apply(new DocumentForm(key));
            return item -> {
                try {
                    return convert.apply(item);
                } catch (RefusedException unfit) {
                    return item;
                }
            };
        } catch (CosmosException noPath) {
            return item -> item;
        }
    }

    private static SequencedSet<String> keyNames(Key key, List<Index> indexes) {
        var names = new LinkedHashSet<>(key.names());
        indexes.forEach(index -> names.addAll(index.key().names()));
        return names;
    }
}

package dev.keyloom.run.form;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.keyloom.model.EditRefusedException;
import dev.keyloom.model.Key;
import dev.keyloom.model.Table;
import dev.keyloom.run.PatchText;
import dev.keyloom.run.Sample;
import dev.keyloom.store.cosmos.container.DocumentKey;
import dev.keyloom.store.cosmos.container.PartitionKey;
import dev.keyloom.store.cosmos.error.CosmosException;
import dev.keyloom.store.cosmos.request.DocumentOperation;
import dev.keyloom.store.cosmos.request.QueryRequest;
import dev.keyloom.store.cosmos.sql.SqlQuery;
import dev.keyloom.store.cosmos.value.JsonCodec;
import dev.keyloom.store.cosmos.value.JsonObject;
import dev.keyloom.store.cosmos.value.JsonString;
import dev.keyloom.store.cosmos.value.JsonValue;
import dev.keyloom.store.cosmos.value.Undefined;
import dev.keyloom.store.dynamo.request.Source;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/** Between an action's texts and a request to Cosmos DB. */
final class DocumentActions {
    private DocumentActions() {}

    static QueryRequest query(Fields fields, Sample sample) {
        Action action = fields.action();
        String container = action.source().table();
        List<JsonValue> partition = sample.keyOf(container).partition().stream()
                .takeWhile(name -> !action.text(new Place.KeyValue(name)).isEmpty())
                .map(name -> keyValue(fields, name))
                .toList();
        String sql = fields.required(Slot.SQL, "the query", text -> {
            SqlQuery.parse(text);
            return text;
        });
        return new QueryRequest(container, sql)
                .withParameters(action.placeholders(fields.call()).stream()
                        .collect(toMap(
                                Place.Placeholder::text,
                                each -> fields.required(each, each.text(), DocumentActions::valueOf))))
                .within(new PartitionKey(partition))
                .withMaxItems(fields.wholeNumber(Slot.LIMIT, 1, Integer.MAX_VALUE));
    }

    static DocumentOperation operation(Fields fields, Sample sample) {
        Supplier<JsonObject> document = () -> fields.required(Slot.DOCUMENT, "the item", text -> {
            if (!(JsonCodec.parse(text) instanceof JsonObject object)) {
                throw new EditRefusedException("An item is written as {\"id\": \"1\"}");
            }
            return object;
        });
        Supplier<DocumentKey> key = () -> new DocumentKey(
                new PartitionKey(sample.keyOf(fields.action().source().table()).partition().stream()
                        .map(name -> keyValue(fields, name))
                        .toList()),
                fields.required(new Place.KeyValue(Table.ID), Table.ID, text -> text));
        // An ETag has quotes of its own, which are easily left out.
        String etag = fields.optional(
                        Slot.IF_MATCH,
                        text -> Optional.of('"' + text.strip().replaceAll("[\"\\\\]", "") + '"'),
                        Optional.<String>empty())
                .orElse(null);
        return switch (fields.action().verb()) {
            case READ -> new DocumentOperation.Read(key.get(), etag);
            case CREATE -> new DocumentOperation.Create(document.get());
            case REPLACE -> new DocumentOperation.Replace(document.get(), etag);
            case UPSERT -> new DocumentOperation.Upsert(document.get(), etag);
            case PATCH ->
                new DocumentOperation.Patch(
                        key.get(),
                        fields.required(Slot.PATCH, "the patch", PatchText::parse),
                        fields.optional(Slot.PREDICATE, text -> text, ""),
                        etag);
            case REMOVE -> new DocumentOperation.Delete(key.get(), etag);
            case SQL, GET, QUERY, SCAN, PUT, UPDATE, DELETE, CHECK ->
                throw new IllegalStateException(fields.action().verb() + " is about no one document");
        };
    }

    static Action actionOf(QueryRequest request, Key key) {
        Action action = within(Action.of(Verb.SQL, Source.of(request.container())), request.partition(), key)
                .with(Slot.SQL, request.text())
                .with(Slot.LIMIT, request.maxItems() == Integer.MAX_VALUE ? "" : Integer.toString(request.maxItems()));
        for (var parameter : request.parameters().entrySet()) {
            action = action.with(new Place.Placeholder(parameter.getKey()), textOf(parameter.getValue()));
        }
        return action;
    }

    static Action actionOf(String container, DocumentOperation operation, Key key) {
        BiFunction<Verb, DocumentKey, Action> keyed =
                (verb, own) -> within(Action.of(verb, Source.of(container)), own.partition(), key)
                        .with(new Place.KeyValue(Table.ID), own.id());
        BiFunction<Verb, JsonObject, Action> whole =
                (verb, body) -> Action.of(verb, Source.of(container)).with(Slot.DOCUMENT, JsonCodec.text(body));
        Action action = switch (operation) {
            case DocumentOperation.Read read -> keyed.apply(Verb.READ, read.key());
            case DocumentOperation.Create create -> whole.apply(Verb.CREATE, create.body());
            case DocumentOperation.Replace replace -> whole.apply(Verb.REPLACE, replace.body());
            case DocumentOperation.Upsert upsert -> whole.apply(Verb.UPSERT, upsert.body());
            case DocumentOperation.Delete delete -> keyed.apply(Verb.REMOVE, delete.key());
            case DocumentOperation.Patch patch ->
                keyed.apply(Verb.PATCH, patch.key())
                        .with(
                                Slot.PATCH,
                                patch.steps().stream().map(PatchText::of).collect(joining("; ")))
                        .with(Slot.PREDICATE, patch.predicate());
        };
        return action.with(Slot.IF_MATCH, requireNonNullElse(operation.ifMatch(), ""));
    }

    private static Action within(Action action, PartitionKey partition, Key key) {
        Action result = action;
        for (int level = 0; level < partition.values().size(); level++) {
            String name = key.partition().get(level);
            JsonValue value = partition.values().get(level);
            result = result.with(
                    new Place.KeyValue(name),
                    name.equals(Table.ID) && value instanceof JsonString(var id) ? id : textOf(value));
        }
        return result;
    }

    private static JsonValue keyValue(Fields fields, String name) {
        return fields.required(
                new Place.KeyValue(name),
                "/" + name,
                text -> name.equals(Table.ID) ? JsonValue.of(text) : valueOf(text));
    }

    /** JSON, or failing that the text itself as a string. */
    private static JsonValue valueOf(String text) {
        try {
            return text.equals("undefined") ? Undefined.UNDEFINED : JsonCodec.parse(text);
        } catch (CosmosException notJson) {
            return JsonValue.of(text);
        }
    }

    private static String textOf(JsonValue value) {
        return value instanceof JsonString(var text)
                        && !text.isEmpty()
                        && valueOf(text).equals(value)
                ? text
                : value.isDefined() ? JsonCodec.text(value) : "undefined";
    }
}

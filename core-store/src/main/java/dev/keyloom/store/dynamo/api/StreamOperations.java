package dev.keyloom.store.dynamo.api;

import static dev.keyloom.store.dynamo.api.Shape.TEXT;
import static dev.keyloom.store.dynamo.api.Shape.choice;
import static dev.keyloom.store.dynamo.api.Shape.members;
import static dev.keyloom.store.dynamo.api.Shape.text;
import static dev.keyloom.store.dynamo.api.Shape.whole;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keyloom.store.dynamo.Dynamo;
import dev.keyloom.store.dynamo.Streams;
import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.error.ErrorType;
import dev.keyloom.store.dynamo.table.ChangeStream;
import dev.keyloom.store.dynamo.table.KeySchema;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** The DynamoDB Streams service. A stream has one shard, which closes when the stream is disabled. */
record StreamOperations(Dynamo engine) {
    private static final int MAX_LISTED = 100;
    private static final int MAX_RECORDS = 1000;
    private static final Shape ARN = text(37, 1024);
    private static final Shape SHARD = text(28, 65);

    private static final Shape.Structure ITERATOR = members()
            .required("StreamArn", ARN)
            .required("ShardId", SHARD)
            .required(
                    "ShardIteratorType",
                    choice("AFTER_SEQUENCE_NUMBER", "LATEST", "AT_SEQUENCE_NUMBER", "TRIM_HORIZON"))
            .optional("SequenceNumber", text(21, 40));

    List<Operation> all() {
        Shape.Structure listing = members().optional("Limit", whole(1, MAX_LISTED));
        return List.of(
                Operation.onTables(
                        "ListStreams",
                        listing.optional("TableName", TEXT).optional("ExclusiveStartStreamArn", ARN),
                        this::list),
                Operation.onTables(
                        "DescribeStream",
                        listing.required("StreamArn", ARN).optional("ExclusiveStartShardId", SHARD),
                        this::describe),
                Operation.onTables("GetShardIterator", ITERATOR, this::iterator),
                Operation.onTables(
                        "GetRecords",
                        members().required("ShardIterator", text(1, 2048)).optional("Limit", whole(1, MAX_RECORDS)),
                        this::records));
    }

    private Answer list(Input request) {
        List<Arns.StreamName> rest = (request.has("TableName") ? List.of(request.table()) : engine.listTables())
                .stream()
                        .flatMap(table -> engine.catalog().describe(table).settings().streams().stream()
                                .filter(stream -> stream.isReadableAt(now()))
                                .map(stream -> new Arns.StreamName(table, stream.created())))
                        .filter(stream -> stream.arn().compareTo(request.text("ExclusiveStartStreamArn")) > 0)
                        .sorted(Comparator.comparing(Arns.StreamName::arn))
                        .toList();
        List<Arns.StreamName> page = rest.subList(0, Math.min(rest.size(), request.count("Limit", MAX_LISTED)));
        return Answer.of(out -> out.structures("Streams", page, StreamOperations::name)
                .text(
                        "LastEvaluatedStreamArn",
                        page.size() < rest.size() ? page.getLast().arn() : null));
    }

    private Answer describe(Input request) {
        Arns.StreamName name = Arns.stream(request.text("StreamArn"));
        Streams.Window window = windowOf(name);
        ChangeStream stream = window.stream();
        KeySchema key = engine.describeTable(name.table()).key();
        List<String> shards = Stream.of(ShardPosition.shardOf(name))
                .filter(shard ->
                        shard.compareTo(request.text("ExclusiveStartShardId")) > 0 && !request.has("ShardFilter"))
                .toList();
        return Answer.of(out -> out.structure("StreamDescription", _ -> {
            name(out, name);
            TableDescription.writeKey(out, key);
            out.text("StreamStatus", stream.end() == null ? "ENABLED" : "DISABLED")
                    .text("StreamViewType", stream.images().name())
                    .time("CreationRequestDateTime", stream.created())
                    .structures(
                            "Shards",
                            shards,
                            (_, shard) -> out.text("ShardId", shard)
                                    .structure(
                                            "SequenceNumberRange",
                                            _ -> out.text(
                                                            "StartingSequenceNumber",
                                                            ShardPosition.sequenceNumber(stream.after() + 1))
                                                    .text(
                                                            "EndingSequenceNumber",
                                                            stream.end() == null
                                                                    ? null
                                                                    : ShardPosition.sequenceNumber(Math.max(
                                                                            window.last(), stream.after() + 1)))));
        }));
    }

    private Answer iterator(Input request) {
        Arns.StreamName name = Arns.stream(request.text("StreamArn"));
        Streams.Window window = windowOf(name);
        if (!request.text("ShardId").equals(ShardPosition.shardOf(name))) {
            throw new DynamoException(
                    ErrorType.RESOURCE_NOT_FOUND, "Requested resource not found: Shard does not exist");
        }
        String type = request.text("ShardIteratorType");
        if (type.endsWith("SEQUENCE_NUMBER") != request.has("SequenceNumber")) {
            throw DynamoException.invalid(
                    "A SequenceNumber goes with the iterator types AT_SEQUENCE_NUMBER and AFTER_SEQUENCE_NUMBER, and only with those");
        }
        long after = switch (type) {
            case "TRIM_HORIZON" -> window.after();
            case "LATEST" -> window.last();
            default -> ShardPosition.sequenceIn(request.text("SequenceNumber")) - (type.startsWith("AT") ? 1 : 0);
        };
        window.requireKept(after);
        return Answer.of(out -> out.text("ShardIterator", new ShardPosition(name, after).iterator(now())));
    }

    private Answer records(Input request) {
        ShardPosition from = ShardPosition.in(request.text("ShardIterator"), now());
        Arns.StreamName name = from.stream();
        Streams.Window window = windowOf(name);
        List<Streams.Event> events =
                engine.streams().read(name.table(), name.created(), from.after(), request.count("Limit", MAX_RECORDS));
        var next = new ShardPosition(name, from.after() + events.size());
        boolean ends = window.stream().end() != null && next.after() >= window.last();
        return Answer.of(out -> out.structures(
                        "Records", events, (_, event) -> record(out, event, name, window.stream()))
                .text("NextShardIterator", ends ? null : next.iterator(now())));
    }

    private static void record(Output out, Streams.Event event, Arns.StreamName name, ChangeStream stream) {
        out.text(
                        "eventID",
                        UUID.nameUUIDFromBytes((name.arn() + event.sequence()).getBytes(UTF_8))
                                .toString()
                                .replace("-", ""))
                .text("eventName", event.kind().name())
                .text("eventVersion", "1.1")
                .text("eventSource", "aws:dynamodb")
                .text("awsRegion", Arns.REGION)
                .structure(
                        "dynamodb",
                        _ -> out.whole(
                                        "ApproximateCreationDateTime",
                                        event.time().getEpochSecond())
                                .item("Keys", event.key())
                                .item("NewImage", event.after())
                                .item("OldImage", event.before())
                                .text("SequenceNumber", ShardPosition.sequenceNumber(event.sequence()))
                                .whole("SizeBytes", event.size())
                                .text("StreamViewType", stream.images().name()));
        if (event.expired()) {
            out.structure(
                    "userIdentity", _ -> out.text("Type", "Service").text("PrincipalId", "dynamodb.amazonaws.com"));
        }
    }

    private static void name(Output out, Arns.StreamName stream) {
        out.text("StreamArn", stream.arn()).text("StreamLabel", stream.label()).text("TableName", stream.table());
    }

    private Streams.Window windowOf(Arns.StreamName name) {
        return engine.streams().window(name.table(), name.created());
    }

    private Instant now() {
        return engine.clock().instant();
    }
}

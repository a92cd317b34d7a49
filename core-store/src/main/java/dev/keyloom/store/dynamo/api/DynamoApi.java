package dev.keyloom.store.dynamo.api;

import dev.keyloom.store.dynamo.Dynamo;
import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.error.ErrorType;
import dev.keyloom.store.storage.StorageException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** DynamoDB and DynamoDB Streams as JSON in and JSON out, on an engine. It is safe for any number of threads. */
public final class DynamoApi {
    private final Map<String, Operation> byTarget = new HashMap<>();

    public DynamoApi(Dynamo engine) {
        Stream.of(
                        new ItemOperations(engine).all(),
                        new PageOperations(engine).all(),
                        new BatchOperations(engine).all(),
                        new TransactionOperations(engine).all(),
                        new StatementOperations(engine).all(),
                        new StatementBatches(engine).all(),
                        new StatementTransactions(engine).all(),
                        new TableOperations(engine).all(),
                        new SettingOperations(engine).all())
                .flatMap(List::stream)
                .forEach(operation -> byTarget.put("DynamoDB_20120810." + operation.name(), operation));
        new StreamOperations(engine)
                .all()
                .forEach(operation -> byTarget.put("DynamoDBStreams_20120810." + operation.name(), operation));
    }

    /** Answers a request, given the value of its X-Amz-Target header, such as "DynamoDB_20120810.GetItem". */
    public Reply call(String target, byte[] body) {
        String table = "";
        try {
            Operation operation = byTarget.get(target);
            if (operation == null) {
                throw new DynamoException(ErrorType.UNKNOWN_OPERATION, "Unknown operation: " + target);
            }
            JsonNode request = RequestJson.read(body);
            table = request.path("TableName").stringValue("");
            Answer answer = operation.answer(request);
            return new Reply(RequestJson.write(answer.members()), table, answer.trace(), null);
        } catch (DynamoException refusal) {
            return Reply.refusing(refusal, table);
        } catch (StorageException failure) {
            return Reply.refusing(
                    new DynamoException(ErrorType.INTERNAL_SERVER_ERROR, String.valueOf(failure.getMessage())), table);
        }
    }
}

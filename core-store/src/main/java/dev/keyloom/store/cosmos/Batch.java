package dev.keyloom.store.cosmos;

import dev.keyloom.store.cosmos.container.Document;
import dev.keyloom.store.cosmos.container.PartitionKey;
import dev.keyloom.store.cosmos.error.CosmosException;
import dev.keyloom.store.cosmos.error.Status;
import dev.keyloom.store.cosmos.request.DocumentOperation;
import dev.keyloom.store.cosmos.request.Response;
import java.util.ArrayList;
import java.util.List;

/** The rules of a transactional batch, beyond those of its operations. */
record Batch(DocumentWriter writer, List<DocumentOperation> operations) {
    List<Response> apply() {
        List<PartitionKey> partitions = operations.stream()
                .map(operation -> operation.keyIn(writer.container()).partition())
                .distinct()
                .toList();
        if (partitions.size() > 1) {
            throw CosmosException.invalid(
                    "A transactional batch stays in one logical partition, and this has both %s and %s"
                            .formatted(
                                    partitions.get(0).text(), partitions.get(1).text()));
        }
        var responses = new ArrayList<Response>();
        long sent = 0;
        for (DocumentOperation operation : operations) {
            try {
                responses.add(writer.apply(operation));
            } catch (CosmosException refusal) {
                throw refusal.inBatch(responses.size(), operations.size());
            }
            boolean hasBody =
                    !(operation instanceof DocumentOperation.Read || operation instanceof DocumentOperation.Patch);
            sent += hasBody && responses.getLast().document() instanceof Document document ? document.size() : 0;
            if (sent > Document.MAX_BYTES) {
                throw new CosmosException(Status.TOO_LARGE, "A transactional batch has at most 2 MB");
            }
        }
        return responses;
    }
}

package dev.keyloom.store.dynamo.request;

import java.util.List;

/** The answer to a batch or transaction of writes, in the order asked. */
public record WrittenMany(List<Written> written, Trace trace) {}

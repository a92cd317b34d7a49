package dev.keyloom.store.wire;

import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpRequest;

/** What a {@link LoopbackServer} speaks. */
interface Protocol {
    ClassicHttpResponse answer(HttpRequest request, byte[] body);

    boolean onlyReads(HttpRequest request);

    /** The reply to a request that the server did not let through. */
    ClassicHttpResponse refuse(Refusal refusal);

    /** Called every few seconds, on a thread of its own. */
    void keepHouse();
}

package dev.keyloom.store.wire;

import org.apache.hc.core5.http.HttpStatus;

/** Why the server answers a request itself, and then ends the connection. */
final class Refusal extends Exception {
    private final int status;

    private Refusal(int status, String reason) {
        super(reason, null, false, false);
        this.status = status;
    }

    static Refusal malformed(String reason) {
        return new Refusal(HttpStatus.SC_BAD_REQUEST, "The request is not valid HTTP: " + reason);
    }

    static Refusal foreign(String header) {
        return new Refusal(
                HttpStatus.SC_FORBIDDEN,
                "This endpoint serves only programs on this machine, and the request has a foreign " + header);
    }

    static Refusal stalled() {
        return new Refusal(HttpStatus.SC_REQUEST_TIMEOUT, "The rest of the request did not arrive");
    }

    static Refusal tooLarge(int limit) {
        return new Refusal(HttpStatus.SC_REQUEST_TOO_LONG, "Request size exceeded " + limit + " bytes");
    }

    static Refusal busy() {
        return new Refusal(HttpStatus.SC_SERVICE_UNAVAILABLE, "Too many large requests are under way. Try again");
    }

    int status() {
        return status;
    }
}

package dev.keyloom.store.wire;

import java.util.regex.Pattern;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpHeaders;
import org.apache.hc.core5.http.HttpRequest;

/**
 * Keeps web pages out. A browser names the page in Origin, and a page whose own name was made to resolve to this machine
 * still sends that name as Host.
 */
final class Guard {
    private static final Pattern LOOPBACK = Pattern.compile("(?i)(localhost|127\\.0\\.0\\.1|\\[::1])(:\\d{1,5})?");

    private Guard() {}

    static void check(HttpRequest request) throws Refusal {
        Header[] hosts = request.getHeaders(HttpHeaders.HOST);
        if (hosts.length != 1 || !LOOPBACK.matcher(hosts[0].getValue()).matches()) {
            throw Refusal.foreign(HttpHeaders.HOST);
        }
        for (Header origin : request.getHeaders("Origin")) {
            if (!origin.getValue().equalsIgnoreCase("http://" + hosts[0].getValue())) {
                throw Refusal.foreign("Origin");
            }
        }
    }
}

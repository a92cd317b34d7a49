package dev.keyloom.store.benchmark;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.EOFException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A connection on loopback, kept for as long as the server keeps it. It does as little as HTTP allows, so that the time is the server's. */
final class LightClient implements AutoCloseable {
    private static final Pattern LENGTH = Pattern.compile("\r\n[Cc]ontent-[Ll]ength: (\\d+)");

    private final int port;
    private Socket socket = new Socket();
    private byte[] buffer = new byte[1 << 16];

    /** A request, with the status and a piece of the body that its reply must have. */
    record Request(String line, String headers, String body, int status, String expected) {}

    LightClient(int port) {
        this.port = port;
    }

    void send(Request request) throws IOException {
        if (!socket.isConnected()) {
            socket.setTcpNoDelay(true);

            socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
        }
        socket.getOutputStream()
                .write((request.line() + " HTTP/1.1\r\nHost: localhost\r\nContent-Length: "
                                + request.body().length() + "\r\n" + request.headers() + "\r\n" + request.body())
                        .getBytes(ISO_8859_1));
        String reply = reply();
        if (!reply.startsWith("HTTP/1.1 " + request.status()) || !reply.contains(request.expected())) {
            throw new IllegalStateException(request + " was answered with " + reply);
        }
        if (reply.contains("\r\nconnection: close")) {
            socket.close();
            socket = new Socket();
        }
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }

    private String reply() throws IOException {
        for (int filled = 0; ; ) {
            buffer = filled == buffer.length ? Arrays.copyOf(buffer, 2 * filled) : buffer;
            int count = socket.getInputStream().read(buffer, filled, buffer.length - filled);
            if (count < 0) {
                throw new EOFException("The server closed the connection");
            }
            filled += count;
            String reply = new String(buffer, 0, filled, ISO_8859_1);
            int headEnd = reply.indexOf("\r\n\r\n");
            Matcher length = LENGTH.matcher(reply);
            if (headEnd >= 0 && length.find() && filled >= headEnd + 4 + Integer.parseInt(length.group(1))) {
                return reply;
            }
        }
    }
}

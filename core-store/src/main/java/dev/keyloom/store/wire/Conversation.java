package dev.keyloom.store.wire;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.HttpHeaders;
import org.apache.hc.core5.http.HttpStatus;
import org.apache.hc.core5.http.MalformedChunkCodingException;
import org.apache.hc.core5.http.MessageConstraintException;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.DefaultConnectionReuseStrategy;
import org.apache.hc.core5.http.impl.io.DefaultBHttpServerConnection;
import org.apache.hc.core5.http.impl.io.SocketHolder;
import org.apache.hc.core5.http.message.BasicClassicHttpResponse;
import org.apache.hc.core5.http.protocol.HttpCoreContext;
import org.apache.hc.core5.io.Closer;
import org.apache.hc.core5.util.Timeout;

/** One client's connection, served on a thread of its own so that it holds up no other. */
final class Conversation implements Runnable {
    private static final int BUFFER_BYTES = 16 << 10;
    private static final Http1Config LIMITS = Http1Config.custom()
            .setBufferSize(BUFFER_BYTES)
            .setChunkSizeHint(BUFFER_BYTES)
            .setMaxLineLength(BUFFER_BYTES)
            .setMaxHeaderCount(64)
            .build();

    private static final int MILLIS_OF_SILENCE = 5000;

    /** What a conversation is doing, and for how long a client may keep it at that. */
    enum Phase {
        /** Longer than the SDKs keep an unused connection, so that they are the ones who close it. */
        IDLE(Duration.ofMinutes(5)),
        RECEIVING(Duration.ofSeconds(20)),
        WORKING(Duration.ofDays(1)),
        SENDING(Duration.ofSeconds(20)),
        ENDING(Duration.ofSeconds(2));

        private final Duration patience;

        Phase(Duration patience) {
            this.patience = patience;
        }
    }

    private final Socket socket;
    private final Protocol protocol;
    private final Bodies bodies;
    private final Connection connection = new Connection();
    private volatile Phase phase = Phase.IDLE;
    private volatile long since = System.nanoTime();

    Conversation(Socket socket, Protocol protocol, Bodies bodies) {
        this.socket = socket;
        this.protocol = protocol;
        this.bodies = bodies;
    }

    @Override
    public void run() {
        try (socket) {
            socket.setTcpNoDelay(true);
            connection.open();
            try {
                boolean goesOn = true;
                while (goesOn && connection.isDataAvailable(Timeout.DISABLED)) {
                    goesOn = exchange();
                }
            } catch (Refusal refusal) {
                refuse(refusal);
            }
        } catch (IOException | HttpException _) {
            // The client has gone, or was cut off. There is nobody to tell.
        }
    }

    /** How long it has been waiting for the client to do anything, which is zero while the work is ours. */
    Duration waited() {
        return phase == Phase.WORKING ? Duration.ZERO : Duration.ofNanos(System.nanoTime() - since);
    }

    /** A socket's own timeout notices neither a trickle nor a reply that is not read. */
    boolean isOverdue() {
        return phase.patience.compareTo(waited()) < 0;
    }

    /** Its thread is never interrupted, since that would close a store's file. */
    void cutOff() {
        Closer.closeQuietly(socket);
    }

    /** Says whether another request may follow. */
    private boolean exchange() throws IOException, HttpException, Refusal {
        enter(Phase.RECEIVING);
        try (Bodies.Lease lease = bodies.new Lease()) {
            ClassicHttpRequest request;
            byte[] body;
            try {
                request = connection.receiveRequestHeader();
                if (request == null) {
                    return false;
                }
                Guard.check(request);
                body = bodyOf(request, lease);
            } catch (SocketTimeoutException _) {
                throw Refusal.stalled();
            } catch (HttpException | MessageConstraintException | MalformedChunkCodingException fault) {
                throw Refusal.malformed(String.valueOf(fault.getMessage()));
            }
            enter(Phase.WORKING);
            ClassicHttpResponse response = lease.inTurn(() -> protocol.answer(request, body));
            lease.hold(response.getEntity().getContentLength(), protocol.onlyReads(request));
            boolean goesOn =
                    DefaultConnectionReuseStrategy.INSTANCE.keepAlive(request, response, new HttpCoreContext());
            send(response, goesOn);
            return goesOn;
        }
    }

    private byte[] bodyOf(ClassicHttpRequest request, Bodies.Lease lease) throws IOException, HttpException, Refusal {
        connection.receiveRequestEntity(request);
        HttpEntity entity = request.getEntity();
        if (entity == null) {
            return new byte[0];
        }
        if (entity.getContentLength() > Bodies.LARGEST) {
            throw Refusal.tooLarge(Bodies.LARGEST);
        }
        if (request.containsHeader(HttpHeaders.EXPECT)) {
            connection.sendResponseHeader(new BasicClassicHttpResponse(HttpStatus.SC_CONTINUE));
            connection.flush();
        }
        return lease.read(entity.getContent(), entity.getContentLength());
    }

    private void send(ClassicHttpResponse response, boolean goesOn) throws IOException, HttpException {
        enter(Phase.SENDING);
        if (!goesOn) {
            response.addHeader(HttpHeaders.CONNECTION, "close");
        }
        connection.sendResponseHeader(response);
        connection.sendResponseEntity(response);
        connection.flush();
        enter(Phase.IDLE);
    }

    /** Closing on bytes that are still coming would reset the connection, and the client would never see why. */
    private void refuse(Refusal refusal) throws IOException, HttpException {
        send(protocol.refuse(refusal), false);
        enter(Phase.ENDING);
        socket.shutdownOutput();
        socket.getInputStream().transferTo(OutputStream.nullOutputStream());
    }

    private void enter(Phase next) {
        since = System.nanoTime();
        phase = next;
    }

    /** A read with a timeout takes three system calls and one without takes one, so only the rest of a request has a timeout. */
    private final class Connection extends DefaultBHttpServerConnection {
        Connection() {
            super("http", LIMITS);
        }

        void open() throws IOException {
            bind(new SocketHolder(socket) {
                @Override
                protected InputStream getInputStream(Socket source) throws IOException {
                    return new FilterInputStream(source.getInputStream()) {
                        @Override
                        public int read(byte[] buffer, int offset, int length) throws IOException {
                            source.setSoTimeout(phase == Phase.IDLE ? 0 : MILLIS_OF_SILENCE);
                            return in.read(buffer, offset, length);
                        }
                    };
                }
            });
        }
    }
}

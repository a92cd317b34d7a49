package dev.keyloom.store.wire;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;

/** Shares out the memory for large bodies, so that no number of clients can use up the heap. Small ones never wait. */
final class Bodies {
    static final int LARGEST = 16 << 20;
    private static final int SMALL = 64 << 10;

    private final AtomicLong free =
            new AtomicLong(Math.clamp(Runtime.getRuntime().maxMemory() / 8, 2 * LARGEST, 16 * LARGEST));

    /** A body takes many times its size once it is parsed, so the large ones take turns. */
    private final ReentrantLock turn = new ReentrantLock(true);

    /** What one exchange holds. Memory is taken as bytes arrive, not as they are announced. */
    final class Lease implements AutoCloseable {
        private long held;

        byte[] read(InputStream content, long announced) throws IOException, Refusal {
            if (announced >= 0 && announced <= SMALL) {
                byte[] body = new byte[(int) announced];
                content.readNBytes(body, 0, body.length);
                return body;
            }
            var body = new ByteArrayOutputStream();
            for (byte[] part = content.readNBytes(SMALL); part.length > 0; part = content.readNBytes(SMALL)) {
                if (body.size() + part.length > LARGEST) {
                    throw Refusal.tooLarge(LARGEST);
                }
                if (body.size() > 0) {
                    take(part.length, true);
                }
                body.writeBytes(part);
            }
            return body.toByteArray();
        }

        /** For a reply, which is held until the client has read it. That of a write is never refused: the write is done. */
        void hold(long length, boolean mayRefuse) throws Refusal {
            close();
            if (length > SMALL) {
                take(Math.min(length, LARGEST), mayRefuse);
            }
        }

        <T> T inTurn(Supplier<T> work) {
            if (held < 4 * SMALL) {
                return work.get();
            }
            turn.lock();
            try {
                return work.get();
            } finally {
                turn.unlock();
            }
        }

        @Override
        public void close() {
            if (held > 0) {
                free.addAndGet(held);
                held = 0;
            }
        }

        private void take(long more, boolean mayRefuse) throws Refusal {
            held += more;
            if (free.addAndGet(-more) < 0 && mayRefuse) {
                throw Refusal.busy();
            }
        }
    }
}

package dev.keyloom.store.wire;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;

/** Shares out the memory for large bodies, so that no number of clients can use up the heap. Small ones never wait. */
final class Bodies {
    static final int LARGEST = 16 << 20;
    private static final int SMALL = 64 << 10;

    private final Semaphore bytes =
            new Semaphore(Math.clamp(Runtime.getRuntime().maxMemory() / 8, 2 * LARGEST, 16 * LARGEST));

    /** A body takes many times its size once it is parsed, so the large ones take turns. */
    private final ReentrantLock turn = new ReentrantLock(true);

    /** What one exchange holds. Memory is taken as bytes arrive, not as they are announced. */
    final class Lease implements AutoCloseable {
        private int held;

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
                    take(part.length);
                }
                body.writeBytes(part);
            }
            return body.toByteArray();
        }

        /** For a reply, which is held until the client has read it. */
        void hold(long length) throws Refusal {
            close();
            if (length > SMALL) {
                take((int) Math.min(length, LARGEST));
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
                bytes.release(held);
                held = 0;
            }
        }

        private void take(int more) throws Refusal {
            if (!bytes.tryAcquire(more)) {
                throw Refusal.busy();
            }
            held += more;
        }
    }
}

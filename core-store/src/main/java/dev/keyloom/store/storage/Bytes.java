package dev.keyloom.store.storage;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.CRC32C;
import org.h2.mvstore.DataUtils;
import org.h2.mvstore.MVStoreException;
import org.h2.mvstore.WriteBuffer;
import org.h2.mvstore.type.BasicDataType;

/** MVStore's view of our keys and values: unsigned order, and on file a checksum, since MVStore keeps none. */
final class Bytes extends BasicDataType<byte[]> {
    static final Bytes TYPE = new Bytes();

    private static final int ARRAY_OVERHEAD = 24;

    private Bytes() {}

    @Override
    public int compare(byte[] one, byte[] other) {
        return Arrays.compareUnsigned(one, other);
    }

    @Override
    public int getMemory(byte[] bytes) {
        return bytes.length + ARRAY_OVERHEAD;
    }

    @Override
    public boolean isMemoryEstimationAllowed() {
        return false;
    }

    @Override
    public byte[][] createStorage(int size) {
        return new byte[size][];
    }

    @Override
    public void write(WriteBuffer buffer, byte[] bytes) {
        buffer.putVarInt(bytes.length).put(bytes);
    }

    @Override
    public byte[] read(ByteBuffer buffer) {
        int length = DataUtils.readVarInt(buffer);
        if (length < 0 || length > buffer.remaining()) {
            throw damaged();
        }
        byte[] bytes = new byte[length];
        buffer.get(bytes);
        return bytes;
    }

    @Override
    public void write(WriteBuffer buffer, Object page, int count) {
        super.write(buffer, page, count);
        buffer.putInt(checksum(cast(page), count));
    }

    @Override
    public void read(ByteBuffer buffer, Object page, int count) {
        super.read(buffer, page, count);
        if (buffer.getInt() != checksum(cast(page), count)) {
            throw damaged();
        }
    }

    private static int checksum(byte[][] arrays, int count) {
        var checksum = new CRC32C();
        for (int i = 0; i < count; i++) {
            checksum.update(arrays[i]);
        }
        return (int) checksum.getValue();
    }

    private static MVStoreException damaged() {
        return DataUtils.newMVStoreException(DataUtils.ERROR_FILE_CORRUPT, "A page fails its checksum");
    }
}

package dev.keyloom.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.keyloom.model.ItemChange;
import dev.keyloom.store.dynamo.value.Item;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Writes as a note of a sandbox, so that a kill halfway through them loses none. */
final class PendingWrites {
    private PendingWrites() {}

    /** The note that the sandbox is to have afterwards, and the writes. */
    record Plan(byte[] model, List<ItemChange> writes) {}

    static byte[] encode(Plan plan) {
        var bytes = new ByteArrayOutputStream();
        Consumer<byte[]> field = content -> {
            bytes.writeBytes(
                    ByteBuffer.allocate(Integer.BYTES).putInt(content.length).array());
            bytes.writeBytes(content);
        };
        field.accept(plan.model());
        plan.writes()
                .forEach(write -> Stream.of(
                                write.table().getBytes(UTF_8),
                                requireNonNull(write.before()).stored(),
                                write.after() instanceof Item item ? item.stored() : new byte[0])
                        .forEach(field));
        return bytes.toByteArray();
    }

    static Plan decode(byte[] note) {
        var bytes = ByteBuffer.wrap(note);
        Supplier<byte[]> field = () -> {
            byte[] content = new byte[bytes.getInt()];
            bytes.get(content);
            return content;
        };
        var plan = new Plan(field.get(), new ArrayList<>());
        while (bytes.hasRemaining()) {
            plan.writes()
                    .add(new ItemChange(
                            new String(field.get(), UTF_8),
                            Item.fromStored(field.get()),
                            Optional.of(field.get())
                                    .filter(item -> item.length > 0)
                                    .map(Item::fromStored)
                                    .orElse(null)));
        }
        return plan;
    }
}

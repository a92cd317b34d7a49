package dev.keyloom.ui.kit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.keyloom.exchange.sheet.Clipping;
import java.nio.ByteBuffer;
import java.util.Map;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;

/** The system's clipboard. */
public final class Clipboards {
    private static final DataFormat ITEMS = new DataFormat("application/x-keyloom-items");

    private Clipboards() {}

    public static void put(Clipping clipping) {
        Clipboard.getSystemClipboard()
                .setContent(Map.of(
                        DataFormat.PLAIN_TEXT,
                        clipping.text(),
                        ITEMS,
                        ByteBuffer.wrap(clipping.items().getBytes(UTF_8))));
    }

    public static Clipping take() {
        Clipboard clipboard = Clipboard.getSystemClipboard();
        // Bytes rather than a string, which JavaFX would pass through Java serialization.
        String items = clipboard.getContent(ITEMS) instanceof ByteBuffer bytes
                ? UTF_8.decode(bytes.duplicate().rewind()).toString()
                : "";
        return new Clipping(requireNonNullElse(clipboard.getString(), ""), items);
    }
}

package dev.keyloom.workspace;

import dev.keyloom.exchange.Origin;
import dev.keyloom.model.file.Disk;
import java.nio.file.Files;

/** What has become of a model's file since Keyloom last read or wrote it. */
enum OnDisk {
    AS_LEFT,
    CHANGED,
    GONE;

    static OnDisk stateOf(Origin.ModelFile own) {
        if (!Files.exists(own.file())) {
            return GONE;
        }
        return Origin.ModelFile.holding(own.file(), Disk.read(own.file())).equals(own) ? AS_LEFT : CHANGED;
    }
}

package dev.keyloom.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keyloom.model.file.Disk;
import dev.keyloom.model.file.ModelText;
import dev.keyloom.model.file.ModelWriter;
import java.nio.file.Path;

/** Whole designs, written as people write them by hand and not as Keyloom saves them. */
public enum Design {
    PHOTO_SHARING,
    HELPDESK,
    ARCADE,
    FORUM,
    TRACKER;

    public String text() {
        String name = Wording.word(this).replace('_', '-') + ModelWriter.EXTENSION;
        return new String(Disk.read(Path.of("src/test/resources/designs", name)), UTF_8);
    }

    public Model model() {
        return ModelText.read(text());
    }
}

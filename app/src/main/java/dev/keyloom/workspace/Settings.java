package dev.keyloom.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keyloom.model.file.Disk;
import dev.keyloom.model.file.FileException;
import dev.keyloom.model.file.Json;
import dev.keyloom.model.file.JsonAt;
import dev.keyloom.model.file.JsonFile;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** What is remembered between starts. */
public record Settings(Theme theme, List<Path> recentFiles) {
    public static final Settings DEFAULT = new Settings(Theme.SYSTEM, List.of());

    private static final String FILE_NAME = "settings.json";
    private static final int MAX_RECENT_FILES = 8;

    /** The colours of the window. */
    public enum Theme {
        SYSTEM,
        LIGHT,
        DARK
    }

    /** Where settings and recovery copies live: KEYLOOM_HOME, or the platform's place for them. */
    public static Path userFolder(Map<String, String> variables) {
        // An empty variable counts as unset, or the files would land in the working folder.
        var environment = new HashMap<>(variables);
        environment.values().removeIf(String::isEmpty);
        if (environment.get("KEYLOOM_HOME") instanceof String chosen) {
            return Path.of(chosen);
        }
        String home = System.getProperty("user.home");
        String system = System.getProperty("os.name");
        if (system.startsWith("Windows")) {
            return Path.of(environment.getOrDefault("LOCALAPPDATA", home), "Keyloom");
        }
        return system.startsWith("Mac")
                ? Path.of(home, "Library", "Application Support", "Keyloom")
                : Path.of(environment.getOrDefault("XDG_STATE_HOME", home + "/.local/state"), "keyloom");
    }

    /** The stored settings, or the defaults if there are none that can be read: they are not worth a refusal to start. */
    public static Settings load(Path folder) {
        try {
            JsonAt root = JsonFile.parse(FILE_NAME, Disk.read(folder.resolve(FILE_NAME)))
                    .root();
            return new Settings(
                    Theme.valueOf(root.member("theme").text()),
                    root.member("recentFiles").texts().stream().map(Path::of).toList());
        } catch (FileException | IllegalArgumentException unreadable) {
            return DEFAULT;
        }
    }

    public void store(Path folder) {
        ObjectNode root = Json.MAPPER.createObjectNode().put("theme", theme.name());
        ArrayNode recent = root.putArray("recentFiles");
        recentFiles.forEach(file -> recent.add(file.toString()));
        Disk.writeInFolder(folder, FILE_NAME, Json.indented(root).getBytes(UTF_8));
    }

    public Settings withTheme(Theme other) {
        return new Settings(other, recentFiles);
    }

    public Settings withRecent(Path file) {
        return new Settings(
                theme,
                Stream.concat(Stream.of(file), recentFiles.stream())
                        .distinct()
                        .limit(MAX_RECENT_FILES)
                        .toList());
    }
}

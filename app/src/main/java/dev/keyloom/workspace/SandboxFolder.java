package dev.keyloom.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.keyloom.model.file.Disk;
import dev.keyloom.model.file.FileException;
import dev.keyloom.model.file.Json;
import dev.keyloom.model.file.JsonAt;
import dev.keyloom.model.file.JsonFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** Where the window keeps sandboxes, each beside a note of whose it is, so that nothing is added to a model's file or folder. */
public record SandboxFolder(Path folder) {
    private static final String OWNER = ".owner.json";

    private record Owner(Path sandbox, String name, String path) {}

    /**
     * The sandbox of the model in this file. Failing that, it is the one of a model of this name that has no file any
     * more, as after a move, or never had one. Failing that too, it is new.
     */
    public Path fileFor(String name, Optional<Path> modelFile) {
        List<Owner> owners = owners();
        Path sandbox = owners.stream()
                .filter(owner -> modelFile
                        .filter(file -> owner.path().equals(file.toString()))
                        .isPresent())
                .findFirst()
                .or(() -> owners.stream()
                        .filter(owner -> owner.name().equals(name)
                                && (owner.path().isEmpty()
                                        || (modelFile.isPresent() && !Files.exists(Path.of(owner.path())))))
                        .findFirst())
                .map(Owner::sandbox)
                .orElseGet(() -> folder.resolve(UUID.randomUUID() + ".sandbox"));
        assign(sandbox, name, modelFile);
        return sandbox;
    }

    public void assign(Path sandbox, String name, Optional<Path> modelFile) {
        ObjectNode owner = Json.MAPPER
                .createObjectNode()
                .put("name", name)
                .put("path", modelFile.map(Path::toString).orElse(""));
        Disk.writeInFolder(
                folder, sandbox.getFileName() + OWNER, Json.indented(owner).getBytes(UTF_8));
    }

    /** Leaves a file that cannot be opened where it is, as nobody's. */
    public void disown(Path sandbox) {
        Disk.delete(folder.resolve(sandbox.getFileName() + OWNER));
    }

    private List<Owner> owners() {
        return Stream.of(requireNonNullElse(folder.toFile().list(), new String[0]))
                .filter(file -> file.endsWith(OWNER))
                .sorted()
                .flatMap(file -> ownerIn(file).stream())
                .toList();
    }

    private Optional<Owner> ownerIn(String file) {
        try {
            JsonAt owner = JsonFile.parse(file, Disk.read(folder.resolve(file))).root();
            return Optional.of(new Owner(
                    folder.resolve(file.substring(0, file.length() - OWNER.length())),
                    owner.member("name").text(),
                    owner.member("path").text()));
        } catch (FileException unreadable) {
            return Optional.empty();
        }
    }
}

package dev.keyloom.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.keyloom.exchange.Origin;
import dev.keyloom.model.Model;
import dev.keyloom.model.file.Disk;
import dev.keyloom.model.file.FileException;
import dev.keyloom.model.file.Json;
import dev.keyloom.model.file.JsonAt;
import dev.keyloom.model.file.JsonFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** Where the window keeps sandboxes, each beside a note of whose it is, so that nothing is added to a model's file or folder. */
public record SandboxFolder(Path folder) {
    private static final String OWNER = ".owner.json";

    /** A model, with the path of its file or an empty one. */
    public record Owner(String name, String target, String path) {
        public static Owner of(Model model, Origin origin) {
            return new Owner(
                    model.name(),
                    model.target().id(),
                    origin.path().map(Path::toString).orElse(""));
        }

        private boolean hasFileOf(Owner other) {
            return target.equals(other.target) && !path.isEmpty() && path.equals(other.path);
        }

        /** Neither has a file, or this one's has moved. */
        private boolean mayBe(Owner other) {
            return name.equals(other.name)
                    && target.equals(other.target)
                    && (path.isEmpty() ? other.path.isEmpty() : !other.path.isEmpty() && !Files.exists(Path.of(path)));
        }
    }

    /** The sandbox of the model's file, or else that of a namesake that it may be, or else a new one. */
    public Path fileFor(Owner model) {
        Path sandbox = find(model).orElseGet(() -> folder.resolve(UUID.randomUUID() + ".sandbox"));
        assign(sandbox, model);
        return sandbox;
    }

    public boolean hasOneFor(Owner model) {
        return find(model).filter(Files::exists).isPresent();
    }

    private Optional<Path> find(Owner model) {
        Map<Path, Owner> owners = owners();
        return Stream.<Predicate<Owner>>of(owner -> owner.hasFileOf(model), owner -> owner.mayBe(model))
                .flatMap(test -> owners.entrySet().stream().filter(each -> test.test(each.getValue())))
                .map(Map.Entry::getKey)
                .findFirst();
    }

    /** A model that was saved over another takes its own sandbox along, and that one's becomes nobody's. */
    public void assign(Path sandbox, Owner model) {
        ObjectNode note = Json.MAPPER
                .createObjectNode()
                .put("name", model.name())
                .put("target", model.target())
                .put("path", model.path());
        Disk.writeInFolder(
                folder, sandbox.getFileName() + OWNER, Json.indented(note).getBytes(UTF_8));
        owners().forEach((other, owner) -> {
            if (owner.hasFileOf(model) && !other.equals(sandbox)) {
                disown(other);
            }
        });
    }

    /** Leaves a file where it is, as nobody's. */
    public void disown(Path sandbox) {
        Disk.delete(folder.resolve(sandbox.getFileName() + OWNER));
    }

    private Map<Path, Owner> owners() {
        var owners = new TreeMap<Path, Owner>();
        for (String file : requireNonNullElse(folder.toFile().list(), new String[0])) {
            if (file.endsWith(OWNER)) {
                ownerIn(file)
                        .ifPresent(owner ->
                                owners.put(folder.resolve(file.substring(0, file.length() - OWNER.length())), owner));
            }
        }
        return owners;
    }

    private Optional<Owner> ownerIn(String file) {
        try {
            JsonAt note = JsonFile.parse(file, Disk.read(folder.resolve(file))).root();
            return Optional.of(new Owner(
                    note.member("name").text(),
                    note.member("target").text(),
                    note.member("path").text()));
        } catch (FileException unreadable) {
            return Optional.empty();
        }
    }
}

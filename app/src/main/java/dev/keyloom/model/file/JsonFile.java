package dev.keyloom.model.file;

import dev.keyloom.store.dynamo.value.JsonText;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonPointer;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.databind.JsonNode;

/** A user's file, parsed. Its tree holds no positions, so a line and column are looked up only for an error. */
public final class JsonFile {
    private final String name;
    private final byte[] content;
    private final JsonNode tree;

    private JsonFile(String name, byte[] content, JsonNode tree) {
        this.name = name;
        this.content = content;
        this.tree = tree;
    }

    /** Reads JSON, calling the file by the name that the user gave it. */
    public static JsonFile parse(String name, byte[] content) {
        try (JsonParser parser = Json.MAPPER.createParser(content)) {
            return new JsonFile(name, content, read(name, parser));
        } catch (JacksonException failure) {
            throw new FileException(name, "is not JSON text: " + JsonText.cause(failure));
        }
    }

    public JsonAt root() {
        return new JsonAt(this, null, "", tree);
    }

    FileException errorAt(JsonPointer pointer, String path, String cause) {
        try (JsonParser parser = Json.MAPPER.createParser(content)) {
            // A container's start already belongs to the context inside it, whose pointer is its own.
            while (parser.nextToken() != null) {
                if (parser.streamReadContext().pathAsPointer().equals(pointer)) {
                    break;
                }
            }
            return new FileException(
                    name,
                    placeOf(parser.currentTokenLocation()) + (path.isEmpty() ? "" : " (" + path + ")") + ": " + cause);
        }
    }

    private static JsonNode read(String name, JsonParser parser) {
        try {
            if (parser.nextToken() == null) {
                throw new FileException(name, "is empty");
            }
            return Json.MAPPER.readTree(parser);
        } catch (JacksonException failure) {
            TokenStreamLocation place =
                    failure.getLocation() instanceof TokenStreamLocation known && known.getLineNr() > 0
                            ? known
                            : parser.currentLocation();
            throw new FileException(name, placeOf(place) + ": " + causeOf(failure));
        } catch (NumberFormatException failure) {
            throw new FileException(name, placeOf(parser.currentTokenLocation()) + ": the number is out of range");
        }
    }

    private static String causeOf(JacksonException failure) {
        String cause = JsonText.cause(failure);
        if (cause.startsWith("Unexpected end-of-input")) {
            return "the file ends in the middle of its JSON; it may have been cut off";
        }
        return cause.startsWith("Trailing token")
                ? "there is more after the end of the JSON"
                : "not valid JSON: " + cause;
    }

    private static String placeOf(TokenStreamLocation location) {
        return "line %d, column %d".formatted(location.getLineNr(), location.getColumnNr());
    }
}

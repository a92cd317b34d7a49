package dev.keyloom.model.file;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonPointer;
import tools.jackson.core.JsonToken;

/** Finds the members that an object has twice. A tree keeps only the last, so this has to read the text. */
final class RepeatedMembers {
    private RepeatedMembers() {}

    static List<JsonPointer> in(byte[] content) {
        var repeats = new ArrayList<JsonPointer>();
        var objects = new ArrayDeque<Set<String>>();
        try (JsonParser parser = Json.MAPPER.createParser(content)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token == JsonToken.START_OBJECT) {
                    objects.push(new HashSet<>());
                } else if (token == JsonToken.END_OBJECT) {
                    objects.pop();
                } else if (token == JsonToken.PROPERTY_NAME
                        && !objects.getFirst().add(parser.currentName())) {
                    repeats.add(parser.streamReadContext().pathAsPointer());
                }
            }
        }
        return repeats;
    }
}

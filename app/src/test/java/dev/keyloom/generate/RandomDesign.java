package dev.keyloom.generate;

import static java.util.stream.Collectors.joining;

import dev.keyloom.model.file.Json;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** A model file of a few entities with random identities and relations, each of which has a copy and a count. */
final class RandomDesign {
    record Kind(String name, List<String> identity, List<Reference> references, ObjectNode attributes) {}

    record Reference(String name, Kind parent, List<String> by) {
        String copy() {
            return name + "Label";
        }

        String count() {
            return name + "Count";
        }
    }

    private static final List<String> OWN_IDENTITIES = List.of(
            "\"string\"", "\"uuid\"", "\"number\"", "\"date\"", "\"timestamp\"", "{\"values\": [\"a\", \"b\", \"c\"]}");

    private final RandomGenerator random;
    private final List<Kind> kinds = new ArrayList<>();
    private final ObjectNode file = (ObjectNode) Json.MAPPER.readTree("""
            {"keyloom": 1, "name": "Random", "target": "dynamodb", "tables": [{"name": "Things", "partitionKey": ["PK"]}]}
            """);

    RandomDesign(long seed) {
        random = new SplittableRandom(seed);
        ArrayNode entities = file.putArray("entities");
        for (int left = random.nextInt(2, 6); left > 0; left--) {
            kinds.add(fill(entities.addObject(), "E" + kinds.size()));
        }
        int from = random.nextInt(kinds.size());
        referBack((ObjectNode) entities.get(from), kinds.get(from), kinds.get(random.nextInt(from, kinds.size())));
    }

    List<Kind> kinds() {
        return kinds;
    }

    String text() {
        return file.toString();
    }

    private Kind fill(ObjectNode entity, String name) {
        ObjectNode attributes = entity.put("name", name).putObject("attributes");
        attributes.putObject("label").put("type", "uuid");
        var identity = new LinkedHashSet<String>();
        var references = new ArrayList<Reference>();
        for (int left = kinds.isEmpty() ? 0 : random.nextInt(4); left > 0; left--) {
            Reference reference = refer(entity, name + "r" + left, kinds.get(random.nextInt(kinds.size())));
            references.add(reference);
            if (random.nextInt(3) == 0) {
                identity.addAll(reference.by());
            }
        }
        if (identity.isEmpty() || random.nextInt(3) > 0) {
            identity.add("id" + name);
            attributes.set(
                    "id" + name, Json.MAPPER.readTree(OWN_IDENTITIES.get(random.nextInt(OWN_IDENTITIES.size()))));
        }
        identity.forEach(entity.putArray("identity")::add);
        entity.put("count", random.nextInt(3, 100));
        entity.putObject("keys")
                .put("PK", identity.stream().map(part -> "#{" + part + "}").collect(joining("", name, "")));
        if (random.nextInt(4) == 0) {
            entity.putObject("hottest").put("share", 0.5);
        }
        return new Kind(name, List.copyOf(identity), references, attributes);
    }

    /** Most go by the parent's own names, so that relations come to share attributes. */
    private Reference refer(ObjectNode child, String name, Kind parent) {
        String role = random.nextInt(3) == 0 ? name : "";
        var reference = new Reference(
                name,
                parent,
                parent.identity().stream().map(part -> role + part).toList());
        return add(child, reference, !role.isEmpty() && random.nextBoolean());
    }

    /** To its own kind or a later one, as a tenant refers to the one of its users who owns it. */
    private void referBack(ObjectNode entity, Kind child, Kind parent) {
        String last = parent.identity().getLast();
        List<String> by = parent.identity().stream()
                .map(part -> child.identity().contains(part) && !part.equals(last) ? part : "back" + part)
                .toList();
        child.references().add(add(entity, new Reference("back", parent, by), random.nextBoolean()));
    }

    private static Reference add(ObjectNode child, Reference reference, boolean isOptional) {
        String name = reference.name();
        Kind parent = reference.parent();
        ObjectNode attributes = child.withObjectProperty("attributes");
        reference.by().stream()
                .filter(part -> !attributes.has(part))
                .forEach(part -> attributes.putObject(part).put("optional", isOptional));
        attributes.putObject(reference.copy()).put("copies", name + ".label").put("optional", isOptional);
        parent.attributes()
                .putObject(reference.count())
                .put("type", "number")
                .put("counts", child.get("name").asString() + "." + name);
        reference
                .by()
                .forEach(child.withObjectProperty("relations")
                        .putObject(name)
                        .put("to", parent.name())
                        .putArray("by")::add);
        return reference;
    }
}

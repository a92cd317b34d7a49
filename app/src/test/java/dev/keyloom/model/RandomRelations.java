package dev.keyloom.model;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyloom.model.file.Json;
import dev.keyloom.model.file.ModelText;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** A model of a few entities with random identities and relations, each of which has a copy and a count. */
public final class RandomRelations {
    public record Kind(String name, List<String> identity, List<Reference> references, ObjectNode attributes) {}

    public record Reference(String name, Kind parent, List<String> by) {
        /** Checks the copies and counts by a plain join, and gives the number of children whose parent is not there. */
        public long checkIn(List<Item> children, List<Item> parents) {
            Map<List<Value>, Item> byIdentity =
                    parents.stream().collect(toMap(each -> row(each, parent.identity()), each -> each));
            Map<List<Value>, Long> counts =
                    children.stream().filter(this::isIn).collect(groupingBy(child -> row(child, by), counting()));
            byIdentity.forEach((identity, each) ->
                    assertThat(each.get(count())).as(count()).isEqualTo(Value.of(counts.getOrDefault(identity, 0L))));
            long orphans = 0;
            for (Item child : children) {
                if (!isIn(child)) {
                    assertThat(child.get(copy())).as(copy()).isNull();
                } else if (byIdentity.get(row(child, by)) instanceof Item original) {
                    assertThat(child.get(copy())).as(copy()).isEqualTo(original.get("label"));
                } else {
                    orphans++;
                }
            }
            return orphans;
        }

        public boolean leads(Item child, Item to) {
            return isIn(child) && row(child, by).equals(row(to, parent.identity()));
        }

        private boolean isIn(Item child) {
            return by.stream().allMatch(child::has);
        }

        private String copy() {
            return name + "Label";
        }

        private String count() {
            return name + "Count";
        }
    }

    private static final List<String> OWN_IDENTITIES = List.of(
            "\"string\"", "\"uuid\"", "\"number\"", "\"date\"", "\"timestamp\"", "{\"values\": [\"a\", \"b\", \"c\"]}");

    private final RandomGenerator random;
    private final List<Kind> kinds = new ArrayList<>();
    private final ObjectNode file = (ObjectNode) Json.MAPPER.readTree("""
            {"keyloom": 1, "name": "Random", "target": "dynamodb", "tables": [{"name": "Things", "partitionKey": ["PK"], "indexes": [
              {"name": "By1", "partitionKey": ["G1"]}, {"name": "By2", "partitionKey": ["G2"]},
              {"name": "By3", "partitionKey": ["G3"]}, {"name": "By4", "partitionKey": ["G4"]}]}]}
            """);

    public RandomRelations(long seed) {
        random = new SplittableRandom(seed);
        ArrayNode entities = file.putArray("entities");
        for (int left = random.nextInt(2, 6); left > 0; left--) {
            kinds.add(fill(entities.addObject(), "E" + kinds.size()));
        }
        int from = random.nextInt(kinds.size());
        referBack((ObjectNode) entities.get(from), kinds.get(from), kinds.get(random.nextInt(from, kinds.size())));
    }

    public List<Kind> kinds() {
        return kinds;
    }

    public Model model() {
        return ModelText.read(file.toString());
    }

    public static List<Value> row(Item item, List<String> names) {
        return names.stream().map(name -> requireNonNull(item.get(name))).toList();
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
        entity.withObjectProperty("keys").put("PK", template(name, identity));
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
        child.withObjectProperty("keys").put("G" + child.get("relations").size(), template(name, reference.by()));
        return reference;
    }

    private static String template(String prefix, Collection<String> parts) {
        return parts.stream().map(part -> "#{" + part + "}").collect(joining("", prefix, ""));
    }
}

package dev.keyloom.exchange.workbench;

import dev.keyloom.exchange.report.Note;
import dev.keyloom.exchange.report.Report;
import dev.keyloom.model.file.Json;
import dev.keyloom.model.file.JsonAt;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The members of one Workbench object that the model has no field for. */
final class Leftovers {
    /** Holds what the import could not make into an item or a value. An export does not write it. */
    static final String SET_ASIDE = "setAside";

    static final String ON_DEMAND = "PAY_PER_REQUEST";

    /** Every table and facet has this, and an export writes it again. */
    static final JsonNode NO_DATA_ACCESS = Json.MAPPER.readTree("{\"MySql\": {}}");

    /** These have no use in Keyloom either, but they are no surprise, and so are kept without a note. */
    private static final Set<String> ROUTINE = Set.of(
            "Author",
            "DateCreated",
            "BillingMode",
            "ProvisionedCapacitySettings",
            "KeyAttributeAlias",
            "NonKeyAttributes");

    private static final Set<String> HINTS = Set.of("ModelSchema", "MapFunction");

    private Leftovers() {}

    /** A copy of the object's other members, each of them noted. */
    static ObjectNode of(JsonAt owner, Report report, String... placed) {
        ObjectNode rest = Json.MAPPER.createObjectNode();
        for (var member : owner.object().properties()) {
            String name = member.getKey();
            JsonNode value = member.getValue();
            if (!List.of(placed).contains(name) && !isDefault(name, value)) {
                rest.set(name, value.deepCopy());
                if (!ROUTINE.contains(name)) {
                    String place = owner.path().isEmpty() ? name : owner.path() + "." + name;
                    report.add(
                            Note.Kind.KEPT,
                            name
                                    + (HINTS.contains(name)
                                            ? " is read for entities, but does not follow their edits"
                                            : " is not used here")
                                    + ". It stays in the model file, and an export puts it back",
                            place);
                }
            }
        }
        return rest;
    }

    /** Whether an export writes this very value when the model has none. */
    private static boolean isDefault(String name, JsonNode value) {
        return switch (name) {
            case "DataAccess" -> value.equals(NO_DATA_ACCESS);
            case "BillingMode" -> value.asString("").equals(ON_DEMAND);
            case "Author", "DateCreated" ->
                value.isString() && value.stringValue().isEmpty();
            default -> false;
        };
    }

    /** Nests what is left of a member, if anything is. */
    static void nest(ObjectNode parent, String member, ObjectNode rest) {
        if (!rest.isEmpty()) {
            parent.set(member, rest);
        }
    }
}

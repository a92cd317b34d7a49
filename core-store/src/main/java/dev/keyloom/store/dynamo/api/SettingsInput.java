package dev.keyloom.store.dynamo.api;

import static dev.keyloom.store.dynamo.api.Shape.FLAG;
import static dev.keyloom.store.dynamo.api.Shape.choice;
import static dev.keyloom.store.dynamo.api.Shape.list;
import static dev.keyloom.store.dynamo.api.Shape.structure;
import static dev.keyloom.store.dynamo.api.Shape.text;

import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.table.ChangeStream;
import dev.keyloom.store.dynamo.table.TableSettings;
import java.util.HashSet;
import java.util.LinkedHashMap;
import org.jspecify.annotations.Nullable;

/** Reads the settings that CreateTable and UpdateTable share, and tags. */
final class SettingsInput {
    static final String STREAM = "StreamSpecification";
    static final Shape TAG_KEY = text(1, 128);
    static final Shape TAGS = list(structure("Tag").required("Key", TAG_KEY).required("Value", text(0, 256)));

    static final Shape.Structure SHAPE = BillingInput.MODE
            .optional(
                    STREAM,
                    structure(STREAM)
                            .required("StreamEnabled", FLAG)
                            .optional(
                                    "StreamViewType",
                                    choice("OLD_IMAGE", "KEYS_ONLY", "NEW_AND_OLD_IMAGES", "NEW_IMAGE")))
            .optional("SSESpecification", structure("SSESpecification").optional("Enabled", FLAG))
            .optional("TableClass", choice("STANDARD", "STANDARD_INFREQUENT_ACCESS"))
            .optional("DeletionProtectionEnabled", FLAG);

    private SettingsInput() {}

    /** What the request leaves out stays as it is. */
    static TableSettings withFeaturesOf(Input request, TableSettings old) {
        var protection = TableSettings.Feature.DELETION_PROTECTION;
        var encryption = TableSettings.Feature.KMS_ENCRYPTION;
        var infrequent = TableSettings.Feature.INFREQUENT_ACCESS;
        return old.with(protection, request.flag("DeletionProtectionEnabled", old.has(protection)))
                .with(encryption, request.structure("SSESpecification").flag("Enabled", old.has(encryption)))
                .with(
                        infrequent,
                        request.has("TableClass")
                                ? !request.text("TableClass").equals("STANDARD")
                                : old.has(infrequent));
    }

    static TableSettings withTagsOf(Input request, TableSettings old) {
        var tags = new LinkedHashMap<>(old.tags());
        var seen = new HashSet<String>();
        for (Input tag : request.list("Tags")) {
            String key = tag.text("Key");
            if (!seen.add(key)) {
                throw DynamoException.invalid("Duplicate Tag Keys provided as input: Duplicate Tag Key found " + key);
            }
            if (key.startsWith("aws:")) {
                throw DynamoException.invalid("Tag Key cannot be prefixed with aws:, Key: " + key);
            }
            tags.put(key, tag.text("Value"));
        }
        return old.withTags(tags);
    }

    /** What the stream that it asks for shows, or null if it asks for none. */
    static ChangeStream.@Nullable Images imagesOf(Input request) {
        Input stream = request.structure(STREAM);
        boolean enabled = stream.flag("StreamEnabled", false);
        if (enabled != stream.has("StreamViewType")) {
            throw DynamoException.invalidParameter(
                    enabled
                            ? "StreamViewType is required when StreamEnabled is true"
                            : "Table is being created with a stream disabled, UpdateViewType should not be specified");
        }
        return enabled ? ChangeStream.Images.valueOf(stream.text("StreamViewType")) : null;
    }
}

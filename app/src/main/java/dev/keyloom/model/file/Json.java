package dev.keyloom.model.file;

import dev.keyloom.model.Kept;
import dev.keyloom.store.dynamo.value.JsonText;
import java.io.StringWriter;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** The JSON settings of every file. Numbers keep all their digits. */
public final class Json {
    public static final int MAX_NESTING = 200;

    public static final JsonMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(MAX_NESTING)
                            .maxNameLength(JsonText.MAX_NAME_LENGTH)
                            .build())
                    .build())
            .enable(JsonNodeFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();

    private static final Separators SEPARATORS = Separators.createDefaultInstance()
            .withObjectNameValueSpacing(Separators.Spacing.AFTER)
            .withObjectEmptySeparator("")
            .withArrayEmptySeparator("");
    private static final DefaultIndenter INDENT = new DefaultIndenter("  ", "\n");

    private static final ObjectWriter INDENTED = MAPPER.writer()
            .with(new DefaultPrettyPrinter(SEPARATORS)
                    .withObjectIndenter(INDENT)
                    .withArrayIndenter(INDENT));
    private static final ObjectWriter ONE_LINE = MAPPER.writer()
            .with(new DefaultPrettyPrinter(SEPARATORS
                            .withObjectEntrySpacing(Separators.Spacing.AFTER)
                            .withArrayElementSpacing(Separators.Spacing.AFTER))
                    .withObjectIndenter(DefaultPrettyPrinter.NopIndenter.instance())
                    .withArrayIndenter(DefaultPrettyPrinter.NopIndenter.instance()));

    /** JSON can spell an unpaired surrogate, but UTF-8 would turn it into a question mark. */
    private static final Pattern HALF_A_CHARACTER = Pattern.compile("\\p{Cs}");

    private Json() {}

    /** A member or an element on each line, and a line end after the last. */
    public static String indented(Consumer<JsonGenerator> content) {
        return HALF_A_CHARACTER
                .matcher(text(INDENTED, content) + "\n")
                .replaceAll(half -> "\\\\u%04x".formatted((int) half.group().charAt(0)));
    }

    public static String indented(JsonNode tree) {
        return indented(json -> json.writeTree(tree));
    }

    public static String oneLine(Consumer<JsonGenerator> content) {
        return text(ONE_LINE, content);
    }

    public static ObjectNode treeOf(Kept kept) {
        return (ObjectNode) MAPPER.readTree(kept.json());
    }

    public static Kept keep(JsonNode members) {
        return members.isEmpty() ? Kept.NOTHING : new Kept(MAPPER.writeValueAsString(members));
    }

    private static String text(ObjectWriter layout, Consumer<JsonGenerator> content) {
        var text = new StringWriter();
        try (JsonGenerator json = layout.createGenerator(text)) {
            content.accept(json);
        }
        return text.toString();
    }
}

package dev.keyloom.exchange.code.layer;

import static java.util.stream.Collectors.joining;

import dev.keyloom.exchange.code.tree.Code;
import dev.keyloom.exchange.code.tree.Type;
import dev.keyloom.model.ValueText;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.model.entity.Domain;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Recogniser;
import dev.keyloom.model.template.Format;
import dev.keyloom.model.template.KeyTemplate;
import dev.keyloom.store.dynamo.value.Value;
import dev.keyloom.store.dynamo.value.ValueType;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;

/** The constants by which generated code tells an item's entity and reads its keys, as {@link Recogniser} does. */
final class Layouts {
    static final Type LAYOUT = Type.named("Layout");

    /** Regular expressions that mean the same in Java, JavaScript and Python: no flags, look-behind, properties or possessives. */
    private static final Pattern PORTABLE = Pattern.compile(
            "(?:\\\\[dws\\p{Punct}]|\\[(?:\\\\[dws\\p{Punct}]|[ -~&&[^\\\\\\[\\]&]])++]|\\((?:\\?:|(?!\\?))|(?:[*+?]|\\{\\d+(?:,\\d*)?})(?![+*{])|[ -~&&[^\\\\\\[\\]({}*+?]])++");

    private Layouts() {}

    static Code of(Mapping mapping, Code table) {
        Code layout = Code.start("Layout", "of", table);
        for (var constant : constantsOf(mapping).entrySet()) {
            layout = layout.then("constant", Code.text(constant.getKey()), Code.of(constant.getValue()));
        }
        for (var key : mapping.keys().templates().entrySet()) {
            if (mapping.keys().isBuilt(key.getKey())) {
                layout = layout.then(
                        "key",
                        Code.text(key.getKey()),
                        Code.list(
                                Type.ANY,
                                key.getValue().parts().stream()
                                        .map(part -> of(part, mapping))
                                        .toList()));
            }
        }
        return layout;
    }

    static Map<String, Value> constantsOf(Mapping mapping) {
        var constants = new LinkedHashMap<String, Value>();
        mapping.complete(Map.of()).forEach((name, value) -> {
            if (mapping.isStored(name)) {
                constants.put(name, mapping.target().holdsDocuments() ? AttributeType.toPlain(value) : value);
            }
        });
        return constants;
    }

    /** Whether one item could fit both: no constant and no start of a key sets them apart. */
    static boolean overlap(Mapping one, Mapping other) {
        Map<String, Value> theirs = constantsOf(other);
        boolean mayLackConstants = one.table().indexes().stream()
                .anyMatch(index -> !index.projection().all());
        return (mayLackConstants
                        || constantsOf(one).entrySet().stream()
                                .allMatch(own -> theirs.getOrDefault(own.getKey(), own.getValue())
                                        .equals(own.getValue())))
                && one.keyMayMeet(other);
    }

    private static Code of(KeyTemplate.Part part, Mapping mapping) {
        return switch (part) {
            case KeyTemplate.Text(var text) -> Code.text(text);
            case KeyTemplate.Placeholder(var name, var format) ->
                mapping.require(name)
                        .constant()
                        .map(format::render)
                        .map(Code::text)
                        .orElseGet(() -> slot(mapping.require(name), format));
        };
    }

    private static Code slot(Attribute attribute, Format format) {
        Code slot = Code.start("Slot", "of", Code.text(attribute.name()));
        ValueType type = attribute.type().stored();
        Code typed = type == ValueType.N
                ? slot.then("numeric")
                : type == ValueType.BOOL ? slot.then("shaped", Code.text("true|false")) : slot;
        return switch (format) {
            case Format.Plain _ ->
                domainOf(attribute)
                        .map(usual -> typed.then("usually", Code.text(usual)))
                        .orElse(typed);
            case Format.Padded(int width) -> typed.then("padded", Code.integer(width));
            case Format.Cased(boolean upper) ->
                slot.then("shaped", Code.text(upper ? "[^a-z]+" : "[^A-Z]+")).then("lossy");
            case Format.DateParts(var pattern) ->
                slot.then("shaped", Code.text(quoted(pattern).replaceAll("[yMdHmsS]", "\\\\d")))
                        .then("lossy");
        };
    }

    private static Optional<String> domainOf(Attribute attribute) {
        Domain domain = attribute.domain();
        if (!domain.values().isEmpty()) {
            return Optional.of(domain.values().stream()
                    .map(value -> quoted(ValueText.of(value)))
                    .collect(joining("|")));
        }
        return switch (attribute.type()) {
            case ULID -> Optional.of("[0-9A-Za-z]{26}");
            case KSUID -> Optional.of("[0-9A-Za-z]{27}");
            case UUID -> Optional.of("[0-9A-Fa-f]{8}(?:-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12}");
            case DATE -> Optional.of("\\d{4}-\\d\\d-\\d\\d");
            case TIMESTAMP -> Optional.of("\\d{4}-\\d\\d-\\d\\d[T ]\\d\\d[\\d:.]*(?:Z|[+-]\\d\\d:?\\d\\d)?");
            default ->
                Optional.of(domain.pattern())
                        .filter(pattern -> attribute.type() == AttributeType.STRING
                                && domain.hasSoundPattern()
                                && PORTABLE.matcher(pattern).matches());
        };
    }

    private static String quoted(String text) {
        return text.replaceAll("[\\\\^$.|?*+()\\[\\]{}]", "\\\\$0");
    }
}

package dev.keyloom.exchange.ddl;

import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.model.entity.Domain;
import dev.keyloom.store.dynamo.value.Value;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The attribute that a column becomes. A type that is not known is a string. */
final class ColumnTypes {
    private static final Map<AttributeType, Pattern> NAMES = new EnumMap<>(Map.of(
            AttributeType.NUMBER,
                    names(
                            "(tiny|small|medium|big)?(int(eger)?|serial)\\d?|dec(imal)?|numeric|number|float\\d?|real|double|(small)?money|year"),
            AttributeType.BOOLEAN, names("bool(ean)?|bit"),
            AttributeType.DATE, names("date"),
            AttributeType.TIMESTAMP, names("(small)?datetime(2|offset)?|timestamp(tz)?"),
            AttributeType.UUID, names("uuid|uniqueidentifier"),
            AttributeType.BINARY, names("bytea|(tiny|medium|long)?blob|(var)?binary|image|rowversion"),
            AttributeType.MAP, names("jsonb?"),
            AttributeType.STRING, names("n?(var)?char(acter)?|bpchar|(n|tiny|medium|long)?text|enum|set|time|xml")));

    private ColumnTypes() {}

    static boolean isKnown(Token type) {
        return typeOf(type).isPresent();
    }

    /** The definition starts with the type. */
    static Attribute attributeOf(String name, List<Token> definition) {
        Token first = definition.getFirst();
        boolean isArray = definition.stream()
                .takeWhile(token -> !token.is("DEFAULT"))
                .anyMatch(token -> token.is("ARRAY")
                        || (token.kind() == Token.Kind.QUOTED && token.text().isEmpty()));
        // Only SQL Server's tools quote a type, and there a timestamp is a row version.
        boolean isRowVersion = first.kind() == Token.Kind.QUOTED && first.text().equalsIgnoreCase("timestamp");
        AttributeType type = isArray
                ? AttributeType.LIST
                : isRowVersion ? AttributeType.BINARY : typeOf(first).orElse(AttributeType.STRING);
        List<Value> choices = first.is("ENUM") && definition.size() > 1
                ? definition.get(1).names().stream().<Value>map(Value::of).toList()
                : List.of();
        return Attribute.of(name, type)
                .withDomain(Domain.ANY.withValues(choices))
                .with(Attribute.Trait.OPTIONAL, !new Words(definition).holds("NOT", "NULL"));
    }

    private static Optional<AttributeType> typeOf(Token type) {
        return NAMES.entrySet().stream()
                .filter(known -> known.getValue().matcher(type.text()).matches())
                .map(Map.Entry::getKey)
                .findFirst();
    }

    private static Pattern names(String regex) {
        return Pattern.compile(regex, Pattern.CASE_INSENSITIVE);
    }
}

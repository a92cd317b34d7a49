package dev.keyloom.model.mapping;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.keyloom.model.Index;
import dev.keyloom.model.Key;
import dev.keyloom.model.Table;
import dev.keyloom.model.Wording;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.Entity;
import dev.keyloom.model.expression.Expression;
import dev.keyloom.model.expression.ExpressionReader;
import dev.keyloom.model.expression.Term;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.model.template.Format;
import dev.keyloom.model.template.KeyTemplate;
import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.value.Scalar;
import dev.keyloom.store.dynamo.value.Value;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An entity's templates and index conditions, read and held against its table. What cannot be read is left out, with the reason. */
public final class EntityKeys {
    private final Entity entity;
    private final Table table;
    private final Map<String, KeyTemplate> templates = new LinkedHashMap<>();
    private final Map<String, Expression> conditions = new LinkedHashMap<>();
    private final Map<String, String> templateFaults = new LinkedHashMap<>();
    private final Map<String, String> conditionFaults = new LinkedHashMap<>();
    private final Set<String> built = new HashSet<>();

    EntityKeys(Entity entity, Table table) {
        this.entity = entity;
        this.table = table;
        for (String key : table.keyNames()) {
            note(templateFaults, key, () -> readTemplate(key));
        }
        entity.keys().keySet().stream()
                .filter(key -> !table.keyNames().contains(key))
                .forEach(key ->
                        templateFaults.put(key, "No key of " + table.name() + " or its indexes is called " + key));
        entity.sparse().forEach((index, text) -> note(conditionFaults, index, () -> readCondition(index, text)));
    }

    /** By key attribute. An attribute that has a key's name, and no template, is that key. */
    public Map<String, KeyTemplate> templates() {
        return Collections.unmodifiableMap(templates);
    }

    public KeyTemplate template(String key) {
        if (templates.get(key) instanceof KeyTemplate template) {
            return template;
        }
        throw new DesignException(entity.name()
                + (templateFaults.containsKey(key) ? " has a faulty template for " : " has no template for ")
                + key);
    }

    public boolean covers(Key key) {
        return templates.keySet().containsAll(key.names());
    }

    /** Whether a key is made from other attributes, and is not itself one that items carry. */
    public boolean isBuilt(String key) {
        return built.contains(key);
    }

    /** The attributes that some keys are made from. */
    public List<String> attributesIn(List<String> keys) {
        return keys.stream()
                .filter(templates::containsKey)
                .flatMap(key -> template(key).attributes().stream())
                .distinct()
                .toList();
    }

    /** Some keys with their constants filled in and "{}" for all else. Entities that agree in it share collections. */
    public List<String> outlineOf(List<String> keys) {
        return keys.stream()
                .map(key -> template(key).parts().stream()
                        .map(part -> switch (part) {
                            case KeyTemplate.Text(var text) -> text;
                            case KeyTemplate.Placeholder(var name, var format) ->
                                entity.attribute(name)
                                        .flatMap(Attribute::constant)
                                        .map(format::render)
                                        .orElse("{}");
                        })
                        .collect(joining()))
                .toList();
    }

    /** What an item must meet to be in an index, beside having the attributes. */
    public Expression conditionOf(String index) {
        return conditions.getOrDefault(index, Expression.always());
    }

    /** What an item must meet to carry a key: the condition of any index that uses it. */
    public Expression conditionFor(String key) {
        if (conditions.isEmpty() || table.key().names().contains(key)) {
            return Expression.always();
        }
        List<Expression> any = table.indexes().stream()
                .filter(index -> index.key().names().contains(key) && covers(index.key()))
                .map(index -> conditionOf(index.name()))
                .toList();
        return any.isEmpty() || any.contains(Expression.always()) ? Expression.always() : Expression.anyOf(any);
    }

    /** A key's value for an entity's values, or null if they lack something that it needs. */
    public @Nullable Value render(String key, Map<String, Value> values) {
        if (!isBuilt(key)) {
            return values.get(key);
        }
        // A partition key of Cosmos DB has no type of its own, and takes that of the one attribute that it repeats.
        if (table.container().isPresent()
                && !key.equals(Table.ID)
                && template(key).parts().size() == 1
                && template(key).parts().getFirst() instanceof KeyTemplate.Placeholder(var attribute, Format.Plain _)) {
            return values.get(attribute);
        }
        String text = template(key).render(values);
        return text == null ? null : typed(key, text);
    }

    /** Text as the type of a key. What is not of that type stays text, for the engine to refuse by name. */
    public Value typed(String key, String text) {
        try {
            return Scalar.parse(table.keyType(key), text);
        } catch (DynamoException notOfThatType) {
            return Value.of(text);
        }
    }

    /** By key attribute. */
    public Map<String, String> templateFaults() {
        return Collections.unmodifiableMap(templateFaults);
    }

    /** By index. */
    public Map<String, String> conditionFaults() {
        return Collections.unmodifiableMap(conditionFaults);
    }

    private void readTemplate(String key) {
        KeyTemplate template = entity.keys().get(key) instanceof String text ? KeyTemplate.parse(text) : null;
        if (template == null && entity.attribute(key).isEmpty()) {
            return;
        }
        template = requireNonNullElse(template, KeyTemplate.of(key));
        requireAttributes(template.attributes());
        templates.put(key, template);
        if (!template.equals(KeyTemplate.of(key))
                || entity.attribute(key)
                        .filter(own -> own.is(Attribute.Trait.UNSTORED))
                        .isPresent()) {
            built.add(key);
        }
    }

    private void readCondition(String indexName, String text) {
        Index index = table.index(indexName)
                .orElseThrow(() -> new DesignException(table.name() + " has no index " + indexName));
        Expression condition = ExpressionReader.condition(text);
        requireAttributes(condition.attributes());
        if (condition.leaves().anyMatch(leaf -> leaf instanceof Term.Parameter || leaf instanceof Term.Earlier)) {
            throw new DesignException("Whether an item is in an index can depend only on its own attributes");
        }
        if (index.key().names().stream()
                .noneMatch(key -> isBuilt(key) && !table.key().names().contains(key))) {
            throw new DesignException("To leave items out, " + indexName + " needs a key of its own with a template");
        }
        conditions.put(indexName, condition);
    }

    private void requireAttributes(List<String> names) {
        for (String name : names) {
            if (entity.attribute(name).isEmpty()) {
                throw new DesignException(Wording.unknown(
                        entity.name() + " has no attribute",
                        name,
                        entity.attributes().stream().map(Attribute::name).toList()));
            }
        }
    }

    private static void note(Map<String, String> faults, String place, Runnable reading) {
        try {
            reading.run();
        } catch (DesignException fault) {
            faults.put(place, fault.getMessage());
        }
    }
}

package dev.keyloom.run.reshape;

import static java.util.stream.Collectors.joining;

import dev.keyloom.model.EditRefusedException;
import dev.keyloom.model.Lists;
import dev.keyloom.model.Model;
import dev.keyloom.model.Table;
import dev.keyloom.model.TableEdits;
import dev.keyloom.model.Target;
import dev.keyloom.model.edit.AttributeRename;
import dev.keyloom.model.edit.EntityEdits;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.Entity;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.model.template.KeyTemplate;
import dev.keyloom.run.pattern.Refactoring;
import dev.keyloom.store.dynamo.table.Names;
import dev.keyloom.store.dynamo.value.Value;
import dev.keyloom.store.dynamo.value.ValueType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Tables and keys for entities that are given a new place. */
public final class Layouts {
    /** The constant that tells the entities of one table apart. */
    public static final String TYPE = "type";

    private Layouts() {}

    /** Gives an entity a new table, in which each of its items is found by its identity. An id that is no part of that is renamed. */
    public static Model inOwnTable(Model original, String name) {
        Entity given = original.entity(name).orElseThrow();
        Model model = original.target().holdsDocuments()
                        && given.attribute(Table.ID).isPresent()
                        && !given.identity().contains(Table.ID)
                ? Refactoring.rename(original, new AttributeRename(name, Table.ID, otherNameForId(given)))
                : original;
        Entity entity = model.entity(name).orElseThrow();
        String stem = model.target() == Target.COSMOS
                ? lowerCamel(name).replaceAll("[/\\\\?#]", "_").strip()
                : (name.length() < Names.MIN_LENGTH ? name + "Table" : name)
                        .replaceAll("[^" + Names.CHARACTERS + "]", "_");
        Table table = model.target()
                .newTable(
                        model.table(stem).isEmpty()
                                ? stem
                                : TableEdits.freeName(
                                        stem, taken -> model.table(taken).isPresent()));
        List<String> identity = entity.identity();
        Entity placed = entity.withTable(table.name());
        Entity keyed = switch (model.target()) {
            case COSMOS -> withId(placed, "");
            case DYNAMODB ->
                withKeys(
                        placed,
                        table,
                        template(prefixOf(name), "#", identity.subList(0, 1)),
                        template(prefixOf(name), "#", identity.subList(identity.size() > 1 ? 1 : 0, identity.size())));
        };
        return model.withTables(Lists.plus(model.tables(), table)).withEntity(name, _ -> keyed);
    }

    /** Puts an entity in a table, which is made if there is none of that name. */
    public static Model movedTo(Model original, String entity, String table) {
        TableEdits.requireFree("", table, false, original.target().table());
        Model model = withTablesNamed(original).withEntity(entity, old -> old.withTable(table));
        return model.table(table).isPresent()
                ? model
                : model.withTables(Lists.plus(model.tables(), model.target().newTable(table)));
    }

    /** "salesOrder", for "SalesOrder". */
    public static String lowerCamel(String name) {
        return name.isEmpty() ? name : name.substring(0, 1).toLowerCase(Locale.ROOT) + name.substring(1);
    }

    /** For an attribute that is called id, and is not what a document's id is made from. */
    public static String otherNameForId(Entity entity) {
        String stem = lowerCamel(entity.name());
        return stem + (entity.attribute(stem + "Id").isEmpty() ? "Id" : "OwnId");
    }

    /** An id is text, so a number that is called id lives in the key. */
    static Entity withId(Entity entity, String prefix) {
        boolean isOwn = prefix.isEmpty() && entity.identity().equals(List.of(Table.ID));
        var keys = new LinkedHashMap<>(entity.keys());
        keys.put(Table.ID, isOwn ? "" : template(prefix, ":", entity.identity()));
        return (isOwn
                                && entity.attribute(Table.ID)
                                        .filter(id -> id.type().stored() != ValueType.S)
                                        .isPresent()
                        ? EntityEdits.change(entity, Table.ID, id -> id.with(Attribute.Trait.UNSTORED, true))
                        : entity)
                .withKeys(keys);
    }

    static Entity withKeys(Entity entity, Table table, String partition, String sort) {
        return EntityEdits.setKey(
                EntityEdits.setKey(entity, table, table.key().partition().getFirst(), partition),
                table,
                table.key().sort().getFirst(),
                sort);
    }

    public static String template(String prefix, String separator, List<String> attributes) {
        return Stream.concat(
                        Stream.of(prefix).filter(text -> !text.isEmpty()),
                        attributes.stream().map(name -> KeyTemplate.of(name).text()))
                .collect(joining(separator));
    }

    public static String prefixOf(String name) {
        return name.replaceAll("(?<=\\p{Ll})(?=\\p{Lu})", "_")
                .replaceAll("[^\\p{L}\\p{N}]+", "_")
                .toUpperCase(Locale.ROOT);
    }

    /** Gives it a constant with its own name, unless the attribute is a constant already. */
    static Entity withType(Entity entity, String attribute) {
        return entity.attribute(attribute)
                        .filter(own -> own.constant().isPresent())
                        .isPresent()
                ? entity
                : EntityEdits.add(
                        entity,
                        Attribute.named(attribute).withConstant(Optional.of(Value.of(lowerCamel(entity.name())))));
    }

    /** "type", unless one of some entities uses that for something else. */
    static String typeAttributeOf(List<Mapping> entities) {
        return entities.stream()
                        .allMatch(mapping -> mapping.attribute(TYPE)
                                .filter(own -> own.constant().isEmpty())
                                .isEmpty())
                ? TYPE
                : "entityType";
    }

    /** Removes a table in which nothing is left. */
    static Model withoutEmpty(Model model, String table) {
        boolean unused = Mappings.of(model).in(table).isEmpty()
                && model.table(table).filter(found -> found.ownItemCount() == 0).isPresent();
        return unused
                ? model.withTables(model.tables().stream()
                        .filter(each -> !each.name().equals(table))
                        .toList())
                : model;
    }

    /** Each entity names its table, so that none moves when the first table goes. */
    static Model withTablesNamed(Model model) {
        return model.withEachEntity(entity -> entity.embedding().isPresent()
                ? entity
                : entity.withTable(model.tableOf(entity).map(Table::name).orElse(entity.table())));
    }

    static Mapping requireOwnItems(Mappings mappings, String entity) {
        Mapping mapping = mappings.require(entity);
        if (mapping.entity().embedding().isPresent()) {
            throw new EditRefusedException(entity + " is embedded. Take it out first");
        }
        if (mapping.identity().isEmpty()) {
            throw new EditRefusedException(entity + " needs an identity first");
        }
        return mapping;
    }
}

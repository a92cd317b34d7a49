package dev.keyloom.model;

import dev.keyloom.model.entity.Entity;
import dev.keyloom.model.pattern.AccessPattern;
import dev.keyloom.store.dynamo.request.Source;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * A whole design. No two of its tables, entities or patterns have one name.
 *
 * @param schemaLink the file's "$schema" member, which editors use; empty if it has none
 */
@RecordBuilder
public record Model(
        String name,
        String description,
        Target target,
        Scale scale,
        List<Table> tables,
        List<Entity> entities,
        List<AccessPattern> patterns,
        List<Waiver> waivers,
        Kept workbench,
        String schemaLink)
        implements ModelBuilder.With {
    public Model {
        tables = List.copyOf(tables);
        entities = List.copyOf(entities);
        patterns = List.copyOf(patterns);
        waivers = List.copyOf(waivers);
    }

    public Model(String name, List<Table> tables) {
        this(name, "", Target.DYNAMODB, Scale.UNKNOWN, tables, List.of(), List.of(), List.of(), Kept.NOTHING, "");
    }

    public Optional<Table> table(String tableName) {
        return tables.stream().filter(table -> table.name().equals(tableName)).findFirst();
    }

    public Optional<Entity> entity(String entityName) {
        return entities.stream()
                .filter(entity -> entity.name().equals(entityName))
                .findFirst();
    }

    public Optional<AccessPattern> pattern(String patternName) {
        return patterns.stream()
                .filter(pattern -> pattern.name().equals(patternName))
                .findFirst();
    }

    /** That of an embedded entity is its host's. */
    public Optional<Table> tableOf(Entity entity) {
        Entity root = entity;
        for (int depth = 0; depth < entities.size() && root.embedding().isPresent(); depth++) {
            root = entity(root.embedding().get().to()).orElse(root);
        }
        return root.table().isEmpty() ? tables.stream().findFirst() : table(root.table());
    }

    public boolean isIn(Entity entity, String tableName) {
        return tableOf(entity).filter(table -> table.name().equals(tableName)).isPresent();
    }

    /** Those of its tables and of its entities, loaded or not. */
    public long itemCount() {
        return tables.stream().mapToLong(Table::ownItemCount).sum()
                + entities.stream().mapToLong(entity -> entity.items().size()).sum();
    }

    /** Every table, each followed by its indexes. */
    public List<Source> sources() {
        return tables.stream().flatMap(table -> table.sources().stream()).toList();
    }

    /** Replaces one table by a function of it. */
    public Model withTable(String tableName, UnaryOperator<Table> change) {
        return withTables(changing(tables, table(tableName), "table " + tableName, change));
    }

    public Model withEntity(String entityName, UnaryOperator<Entity> change) {
        return withEntities(changing(entities, entity(entityName), "entity " + entityName, change));
    }

    public Model withPattern(String patternName, UnaryOperator<AccessPattern> change) {
        return withPatterns(changing(patterns, pattern(patternName), "pattern " + patternName, change));
    }

    public Model withEachEntity(UnaryOperator<Entity> change) {
        return withEntities(entities.stream().map(change).toList());
    }

    public Model withEachPattern(UnaryOperator<AccessPattern> change) {
        return withPatterns(patterns.stream().map(change).toList());
    }

    /** With the waivers of an entity or a pattern following its new name. */
    public Model withWaiversRenamed(String from, String to) {
        return withWaivers(
                waivers.stream().map(waiver -> waiver.renamed(from, to)).toList());
    }

    private static <T> List<T> changing(List<T> all, Optional<T> one, String what, UnaryOperator<T> change) {
        T old = one.orElseThrow(() -> new EditRefusedException("There is no " + what + " any more"));
        return Lists.replacing(all, all.indexOf(old), change.apply(old));
    }
}

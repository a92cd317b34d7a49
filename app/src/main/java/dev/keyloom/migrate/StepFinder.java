package dev.keyloom.migrate;

import dev.keyloom.model.Target;
import dev.keyloom.model.ValueText;
import dev.keyloom.model.Wording;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.template.KeyTemplate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Sorts the differences between two versions into steps, and puts them into words. */
record StepFinder(Migration migration) {
    List<MigrationStep> steps() {
        return Stream.of(
                        migration.tables().stream().map(this::ofTable),
                        addedAndRemovedTables(),
                        migration.lineages().stream()
                                .filter(each -> !isCopiedWithTable(each))
                                .map(this::ofEntity),
                        addedEntities(),
                        removedEntities())
                .flatMap(each -> each)
                .filter(step -> !step.changes().isEmpty())
                .sorted(Comparator.comparing(MigrationStep::kind).reversed())
                .toList();
    }

    private MigrationStep ofTable(TableChange table) {
        if (!table.needsCopy()) {
            return MigrationStep.touchingNothing(table.now().name(), table.alterations());
        }
        Target target = migration.to().target();
        List<Lineage> staying = migration.lineages().stream()
                .filter(each -> isCopiedWithTable(each)
                        && each.was().table().name().equals(table.was().name()))
                .toList();
        Stream<String> inside = staying.stream()
                .flatMap(each ->
                        changesOf(each).stream().map(change -> each.now().name() + ": " + change));
        return new MigrationStep(
                MigrationStep.Kind.COPY,
                table.now().name(),
                Stream.of(
                                table.reasonsToCopy().stream(),
                                table.expiry().stream(),
                                Stream.of("That takes a new %s, and a copy of every %s"
                                        .formatted(target.table(), target.item())),
                                inside)
                        .flatMap(each -> each)
                        .toList(),
                table.was().name(),
                List.of(),
                staying.stream().map(each -> each.now().name()).toList());
    }

    private boolean isCopiedWithTable(Lineage lineage) {
        return !lineage.isRehoused()
                && migration
                        .changeOf(lineage.was().table().name())
                        .filter(table -> table.needsCopy()
                                && table.now()
                                        .name()
                                        .equals(lineage.now().table().name()))
                        .isPresent();
    }

    private Stream<MigrationStep> addedAndRemovedTables() {
        String table = migration.to().target().table();
        return Stream.concat(
                migration.newTables().stream()
                        .filter(now -> migration.tables().stream()
                                .noneMatch(each -> each.now().name().equals(now.name())))
                        .map(now -> MigrationStep.touchingNothing(now.name(), List.of("The " + table + " is new"))),
                migration.oldTables().stream()
                        .filter(was -> migration.changeOf(was.name()).isEmpty()
                                && migration.to().table(was.name()).isEmpty())
                        .map(was -> MigrationStep.touchingNothing(
                                was.name(),
                                List.of("The " + table
                                        + " is no longer used. It stays for as long as it holds anything"))));
    }

    private MigrationStep ofEntity(Lineage lineage) {
        Mapping was = lineage.was();
        Mapping now = lineage.now();
        var changes = new ArrayList<String>();
        if (lineage.isRehoused()) {
            changes.add(now.embedding()
                    .map(inside -> "It goes into %s.%s".formatted(inside.host().name(), inside.attribute()))
                    .orElse("It comes out of its parent, into " + now.table().name()));
        } else if (now.embedding().isEmpty()
                && !was.table().name().equals(now.table().name())) {
            changes.add("It goes from %s to %s"
                    .formatted(was.table().name(), now.table().name()));
        }
        changes.addAll(changesOf(lineage));
        boolean isWritten = lineage.changesItems()
                || lineage.removed().stream().map(Attribute::name).anyMatch(migration.surrendered(lineage)::contains);
        return !isWritten
                ? MigrationStep.touchingNothing(now.name(), changes)
                : new MigrationStep(
                        lineage.moves() ? MigrationStep.Kind.COPY : MigrationStep.Kind.BACKFILL,
                        now.name(),
                        changes,
                        was.table().name(),
                        List.of(was.name()),
                        List.of(now.name()));
    }

    private List<String> changesOf(Lineage lineage) {
        Mapping was = lineage.was();
        Mapping now = lineage.now();
        var changes = new ArrayList<String>();
        if (!was.name().equals(now.name())) {
            changes.add("It was called " + was.name());
        }
        if (now.embedding().isEmpty() && was.embedding().isEmpty()) {
            lineage.respelledKeys().forEach(key -> changes.add(keyChange(lineage, key)));
        }
        lineage.renamed().forEach((from, to) -> changes.add(from + " is now called " + to));
        lineage.retyped()
                .forEach(each -> changes.add("%s becomes %s"
                        .formatted(each.name(), Wording.one(each.type().label()))));
        now.entity().attributes().stream()
                .filter(each -> each.declaredType().isPresent()
                        && lineage.earlier(each)
                                .filter(old -> old.type() != each.type()
                                        && old.type().stored() == each.type().stored())
                                .isPresent())
                .forEach(each -> changes.add("%s becomes %s. Stored values stay as they are"
                        .formatted(each.name(), Wording.one(each.type().label()))));
        lineage.derived()
                .forEach(each -> changes.add(each.counts()
                        .map(count -> each.name() + " counts " + count.of())
                        .orElseGet(() -> each.name() + " copies "
                                + each.copies().orElseThrow().of())));
        List<Attribute> filled = was.embedding().isEmpty() ? lineage.filledIn() : List.of();
        filled.forEach(each -> changes.add(each.name()
                + each.constant()
                        .map(value -> " is set to " + ValueText.of(value))
                        .orElse(" is written into each item")));
        lineage.withdrawn().forEach(each -> changes.add(each.name() + " now lives only in keys"));
        List<Attribute> started = lineage.needed().stream()
                .filter(each -> Lineage.startOf(each).isPresent()
                        && (lineage.earlier(each).isEmpty() || lineage.isNewVersion(each)))
                .toList();
        started.forEach(each -> changes.add("%s is set to %s where an item lacks it"
                .formatted(each.name(), ValueText.of(Lineage.startOf(each).orElseThrow()))));
        lineage.added().stream()
                .filter(each -> Stream.of(lineage.derived(), filled, started)
                        .flatMap(List::stream)
                        .noneMatch(other -> other.name().equals(each.name())))
                .forEach(each -> changes.add(each.name()
                        + (each.is(Attribute.Trait.OPTIONAL) || lineage.moves()
                                ? " is new"
                                : " is new. Stored items lack it, so readers must allow for that")));
        List<String> surrendered = migration.surrendered(lineage);
        lineage.removed()
                .forEach(each -> changes.add(each.name()
                        + (surrendered.contains(each.name())
                                ? " is kept elsewhere"
                                : was.isStored(each.name()) && now.embedding().isEmpty() && !each.isComputed()
                                        ? " is no longer declared. Stored items keep it"
                                        : " is gone")));
        return changes;
    }

    private static String keyChange(Lineage lineage, String key) {
        Optional<String> was =
                Optional.ofNullable(lineage.was().keys().templates().get(key)).map(KeyTemplate::text);
        Optional<String> now =
                Optional.ofNullable(lineage.now().keys().templates().get(key)).map(KeyTemplate::text);
        return now.isEmpty()
                ? key + " is removed"
                : was.isEmpty()
                        ? key + " is set to " + now.get()
                        : was.equals(now)
                                ? key
                                        + " is worked out again, since its condition or something that it is made from has changed"
                                : "%s was %s, and is %s".formatted(key, was.get(), now.get());
    }

    private Stream<MigrationStep> addedEntities() {
        List<Mapping> born = migration.born();
        return migration.after().all().stream()
                .filter(now -> migration.lineageOf(now).isEmpty()
                        && (now.isKeyed() || migration.before().find(now.name()).isEmpty()))
                .map(now -> migration
                        .originOf(now)
                        .filter(_ -> born.contains(now))
                        .map(origin -> new MigrationStep(
                                MigrationStep.Kind.BACKFILL,
                                now.name(),
                                List.of((now.entity().viewOf().isEmpty()
                                                ? "It is new, and counts "
                                                : "It is new, and mirrors ")
                                        + origin.now().name()),
                                origin.was().table().name(),
                                List.of(origin.was().name()),
                                List.of(now.name())))
                        .orElseGet(() -> MigrationStep.touchingNothing(
                                now.name(), List.of("It is new, and has no stored items"))));
    }

    private Stream<MigrationStep> removedEntities() {
        return migration.before().all().stream()
                .filter(was ->
                        Counterparts.hasItems(was) && migration.lineageFrom(was).isEmpty())
                .map(was -> migration.isAbsorbed(was)
                        ? new MigrationStep(
                                MigrationStep.Kind.BACKFILL,
                                was.name(),
                                List.of("Its counts are kept elsewhere, and its items go"),
                                was.table().name(),
                                List.of(was.name()),
                                List.of())
                        : MigrationStep.touchingNothing(
                                was.name(), List.of("It is no longer in the model. Its stored items stay")));
    }
}

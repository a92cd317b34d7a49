package dev.keyloom.ui.inspector;

import static java.util.stream.Collectors.joining;

import dev.keyloom.forecast.PartitionLoad;
import dev.keyloom.forecast.Storage;
import dev.keyloom.model.ContainerOptions;
import dev.keyloom.model.DocumentForm;
import dev.keyloom.model.EditRefusedException;
import dev.keyloom.model.Figures;
import dev.keyloom.model.Key;
import dev.keyloom.model.Table;
import dev.keyloom.model.TableEdits;
import dev.keyloom.model.Wording;
import dev.keyloom.model.pattern.IntentText;
import dev.keyloom.store.cosmos.container.Throughput;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.ui.kit.Field;
import dev.keyloom.ui.session.Session;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** What a container of Cosmos DB has in place of a table's keys and indexes. */
record ContainerFields(Session session, Supplier<Table> table, BiConsumer<String, UnaryOperator<Table>> edit) {
    void addTo(Form form) {
        form.addHeading("Keys");
        form.addCode(
                "Partition key, up to three paths",
                () -> table.get().key().partition().stream()
                        .map(table.get()::keyLabel)
                        .collect(joining(", ")),
                text -> {
                    if (text.isEmpty()) {
                        throw new EditRefusedException("A container needs a partition key, such as /customerId");
                    }
                    edit.accept(
                            "Change partition key",
                            old -> TableEdits.setKey(
                                    old,
                                    new Key(
                                            IntentText.names(text).stream()
                                                    .map(DocumentForm::attributeOf)
                                                    .toList(),
                                            List.of())));
                });
        addGroups(form, "Unique keys", ContainerOptions::uniqueKeys, (old, keys) -> old.withUniqueKeys(keys))
                .prompting("none, or /email; /first, /last");
        addScale(form);
        form.addHeading("Indexing");
        form.add(form.checkBox("Index the items", () -> options().indexed(), on -> change(old -> old.withIndexed(on))));
        form.addSection(() -> options().indexed(), (section, indexed) -> {
            if (indexed) {
                section.addNames(
                                "Included", () -> options().included(), paths -> change(old -> old.withIncluded(paths)))
                        .prompting("everything");
                section.addNames(
                                "Excluded", () -> options().excluded(), paths -> change(old -> old.withExcluded(paths)))
                        .prompting("such as /notes/*");
                addGroups(
                                section,
                                "Composite indexes",
                                ContainerOptions::composites,
                                (old, keys) -> old.withComposites(keys))
                        .prompting("none, or /name, /price desc");
            }
        });
        form.addHeading("Changes");
        form.addChoice(
                "Feed",
                () -> List.of(false, true),
                all -> all ? "All versions, deletes" : "Latest version",
                () -> options().allVersions(),
                all -> change(old -> old.withAllVersions(all)));
        form.addText(
                        "TTL, in s",
                        () -> Figures.text(options().ttl()),
                        text -> change(old -> old.withTtl(
                                text.equals("-1")
                                        ? OptionalInt.of(-1)
                                        : Figures.wholeNumber(text, 1, Integer.MAX_VALUE))))
                .prompting("off; -1 for per item");
    }

    private void addScale(Form form) {
        form.addHeading("In production");
        form.addChoice(
                "Throughput",
                () -> List.of(Throughput.Mode.values()),
                mode -> Wording.capitalised(Wording.word(mode)),
                () -> options().throughput().mode(),
                mode -> change(old -> old.withThroughput(new Throughput(
                        mode,
                        mode == Throughput.Mode.SERVERLESS || !old.declaresUnits()
                                ? 0
                                : Math.max(old.throughput().unitsPerSecond(), new Throughput(mode, 0).floor(0))))));
        form.addSection(() -> options().throughput().mode(), (section, mode) -> {
            if (mode != Throughput.Mode.SERVERLESS) {
                section.addLimit(
                                mode == Throughput.Mode.MANUAL ? "RU/s" : "Max RU/s",
                                Integer.MAX_VALUE,
                                () -> options().declaresUnits()
                                        ? OptionalInt.of(
                                                (int) options().throughput().unitsPerSecond())
                                        : OptionalInt.empty(),
                                units -> change(old -> old.withThroughput(new Throughput(mode, units.orElse(0)))))
                        .prompting("enough for the peak");
            }
        });
        Supplier<Optional<Storage>> storage = () -> session.review()
                .get()
                .forecast()
                .storageOf(Source.of(table.get().name()));
        Supplier<Optional<PartitionLoad>> load = () ->
                session.review().get().forecast().loadOn(Source.of(table.get().name()));
        form.addFact(
                "Storage",
                () -> storage.get()
                        .filter(found -> found.bytes() > 0)
                        .map(Storage::bytesText)
                        .orElse(Wording.CANNOT_JUDGE));
        form.addFact(
                "Logical partitions",
                () -> storage.get().map(Storage::collectionsText).orElse(Wording.CANNOT_JUDGE));
        form.addFact(
                "Physical partitions",
                () -> "at least "
                        + Wording.number(
                                load.get().map(PartitionLoad::partitions).orElse(1)));
        form.addFact(
                "Patterns at peak",
                () -> load.get()
                        .map(PartitionLoad::peak)
                        .filter(units -> units.total() > 0)
                        .map(units -> "≈" + units.text(table.get().target(), "/s"))
                        .orElse(Wording.CANNOT_JUDGE));
        new MissingInputs(
                        session,
                        "Cannot judge all of it without ",
                        () -> storage.get().map(Storage::missing).orElse(List.of()))
                .addTo(form);
    }

    /** Lists of paths, with commas inside each and semicolons between them. */
    private Field addGroups(
            Form form,
            String label,
            Function<ContainerOptions, List<List<String>>> groups,
            BiFunction<ContainerOptions, List<List<String>>, ContainerOptions> with) {
        return form.addCode(
                label,
                () -> groups.apply(options()).stream()
                        .map(paths -> String.join(", ", paths))
                        .collect(joining("; ")),
                text -> change(old -> with.apply(
                        old,
                        Stream.of(text.split(";", -1))
                                .map(IntentText::names)
                                .filter(paths -> !paths.isEmpty())
                                .toList())));
    }

    private ContainerOptions options() {
        return table.get().container().orElseThrow();
    }

    private void change(UnaryOperator<ContainerOptions> change) {
        edit.accept(
                "Change container",
                old -> old.withContainer(change.apply(old.container().orElseThrow())));
    }
}

package dev.keyloom.ui.inspector;

import dev.keyloom.model.Index;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.model.entity.Entity;
import dev.keyloom.model.expression.Bindings;
import dev.keyloom.model.pattern.Assignments;
import dev.keyloom.model.pattern.Request;
import dev.keyloom.model.pattern.Tally;
import dev.keyloom.ui.session.Session;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** One request of a step, field by field. It shows only the fields that its kind has. */
record RequestFields(
        Session session,
        Supplier<Request> request,
        Consumer<UnaryOperator<Request>> change,
        Supplier<List<String>> earlierResults) {
    private static final int MAX_SEGMENTS = 1000;

    void addTo(Form form) {
        form.addSection(() -> request.get().kind(), (section, kind) -> {
            addEntities(
                    section,
                    session,
                    kind.isPaged(),
                    () -> request.get().entities(),
                    names -> change.accept(old -> old.withEntities(names)));
            section.addSection(
                    () -> earlierResults.get().isEmpty() && request.get().each().isEmpty(), (repeat, first) -> {
                        if (!first) {
                            repeat.addName(
                                    "For each",
                                    "Once",
                                    earlierResults,
                                    () -> request.get().each(),
                                    each -> change.accept(old -> old.withEach(each)));
                        }
                    });
            section.addCode(
                            "With",
                            () -> request.get().given().text(),
                            text -> change.accept(old -> old.withGiven(Bindings.parse(text))))
                    .prompting("parameters by attribute name");
            if (kind != Request.Kind.PUT) {
                section.addCode("Where", () -> request.get().where(), text -> change.accept(old -> old.withWhere(text)))
                        .prompting("such as price > :least");
            }
            if (kind.isRead()) {
                addReading(section, kind);
            } else {
                addWriting(section, kind);
            }
            section.addText("Only when", () -> request.get().when(), text -> change.accept(old -> old.withWhen(text)))
                    .prompting("always");
        });
    }

    static void addEntities(
            Form form, Session session, boolean several, Supplier<List<String>> names, Consumer<List<String>> accept) {
        Supplier<List<String>> others = () -> names.get().stream().skip(1).toList();
        form.addChoice(
                "Entity",
                () -> session.model().entities().stream().map(Entity::name).toList(),
                name -> name,
                () -> names.get().stream().findFirst().orElse(""),
                first -> accept.accept(Stream.concat(Stream.of(first), others.get().stream())
                        .distinct()
                        .toList()));
        if (several) {
            form.addNames(
                            "And also",
                            others,
                            more -> accept.accept(
                                    Stream.concat(names.get().stream().limit(1), more.stream())
                                            .distinct()
                                            .toList()))
                    .prompting("its children");
        }
    }

    static void addTally(Form form, Supplier<Optional<Entity>> entity, Supplier<Tally> tally, Consumer<Tally> accept) {
        form.addChoice(
                "Returns",
                () -> Stream.concat(
                                Stream.of(Tally.NONE, Tally.COUNT),
                                entity.get().stream()
                                        .flatMap(found -> found.attributes().stream())
                                        .filter(attribute -> attribute.type() == AttributeType.NUMBER)
                                        .map(attribute -> Tally.sumOf(attribute.name())))
                        .toList(),
                each -> each.isNone() ? "The items" : each.count() ? "Their count" : "The sum of " + each.sum(),
                tally,
                accept);
    }

    static void addAssignments(
            Form form, boolean ofUpdate, Supplier<Assignments> changes, Consumer<Assignments> accept) {
        form.addCode(
                        "Set",
                        () -> changes.get().set().text(),
                        text -> accept.accept(changes.get().withSet(Bindings.parse(text))))
                .prompting("such as status = 'paid'");
        if (ofUpdate) {
            form.addCode(
                            "Add",
                            () -> changes.get().add().text(),
                            text -> accept.accept(changes.get().withAdd(Bindings.parse(text))))
                    .prompting("such as likes = 1");
            form.addNames(
                            "Remove",
                            () -> changes.get().remove(),
                            names -> accept.accept(changes.get().withRemove(names)))
                    .prompting("nothing");
        }
    }

    private void addReading(Form form, Request.Kind kind) {
        if (kind.isPaged()) {
            if (session.model().target().hasIndexes()) {
                form.addName(
                        "On",
                        "The table",
                        () -> entity().flatMap(session.model()::tableOf).stream()
                                .flatMap(table -> table.indexes().stream())
                                .map(Index::name)
                                .toList(),
                        () -> request.get().index(),
                        index -> change.accept(old -> old.withIndex(index)));
            }
            form.addLimit(
                            "Limit",
                            Integer.MAX_VALUE,
                            () -> request.get().limit(),
                            limit -> change.accept(old -> old.withLimit(limit)))
                    .prompting("all");
        }
        if (kind == Request.Kind.QUERY) {
            form.addCode("Key condition", () -> request.get().key(), text -> change.accept(old -> old.withKey(text)))
                    .prompting("derived, or PK = 'USER#{name}'");
            form.add(form.checkBox(
                    "Descending",
                    () -> request.get().descending(),
                    on -> change.accept(old -> old.withDescending(on))));
        } else if (kind == Request.Kind.SCAN) {
            form.addLimit(
                            "Segments",
                            MAX_SEGMENTS,
                            () -> request.get().segments(),
                            segments -> change.accept(old -> old.withSegments(segments)))
                    .prompting("1");
        }
        form.add(form.checkBox(
                "Strongly consistent",
                () -> request.get().consistent(),
                on -> change.accept(old -> old.withConsistent(on))));
        form.addText("Then sort", () -> request.get().sort(), text -> change.accept(old -> old.withSort(text)))
                .prompting("as read");
        addTally(form, this::entity, () -> request.get().tally(), tally -> change.accept(old -> old.withTally(tally)));
        form.addNames(
                        "Attributes",
                        () -> request.get().attributes(),
                        names -> change.accept(old -> old.withAttributes(names)))
                .prompting("all");
        form.addText("Call it", () -> request.get().as(), name -> change.accept(old -> old.withAs(name)))
                .prompting("after its entity");
    }

    private void addWriting(Form form, Request.Kind kind) {
        if (kind == Request.Kind.UPDATE) {
            addAssignments(
                    form,
                    true,
                    () -> request.get().changes(),
                    changes -> change.accept(old -> old.withChanges(changes)));
        }
        form.addCode("If", () -> request.get().condition(), text -> change.accept(old -> old.withCondition(text)))
                .prompting("absent, exists, or stock >= :taken");
    }

    private Optional<Entity> entity() {
        return request.get().entities().stream().findFirst().flatMap(session.model()::entity);
    }
}

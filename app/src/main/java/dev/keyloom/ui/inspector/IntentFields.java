package dev.keyloom.ui.inspector;

import dev.keyloom.model.Wording;
import dev.keyloom.model.entity.Entity;
import dev.keyloom.model.entity.Relation;
import dev.keyloom.model.pattern.Intent;
import dev.keyloom.ui.session.Session;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** An intent, field by field. */
record IntentFields(Session session, Supplier<Optional<Intent>> current, Consumer<Optional<Intent>> accept) {
    void addTo(Form form) {
        form.addHeading("What is wanted");
        form.addChoice(
                "To",
                () -> Stream.concat(
                                Stream.of(Optional.<Intent.Kind>empty()),
                                Stream.of(Intent.Kind.values()).map(Optional::of))
                        .toList(),
                kind -> kind.map(Wording::word).orElse("not said yet"),
                () -> current.get().map(Intent::kind),
                kind -> accept.accept(kind.map(intent()::as)));
        form.addSection(
                () -> current.get().map(Intent::kind),
                (section, kind) -> kind.ifPresent(chosen -> addFields(section, chosen)));
    }

    private void addFields(Form form, Intent.Kind kind) {
        RequestFields.addEntities(
                form,
                session,
                kind == Intent.Kind.READ,
                () -> intent().entities(),
                names -> change(old -> old.withEntities(names)));
        if (kind != Intent.Kind.CREATE) {
            form.addCode("Where", () -> intent().where(), text -> change(old -> old.withWhere(text)))
                    .prompting(kind == Intent.Kind.READ ? "such as name = :name" : "its key is given");
        }
        if (kind == Intent.Kind.READ) {
            form.addText("Order by", () -> intent().orderBy(), text -> change(old -> old.withOrderBy(text)))
                    .prompting("any order");
            form.addLimit(
                            "Limit",
                            Integer.MAX_VALUE,
                            () -> intent().limit(),
                            limit -> change(old -> old.withLimit(limit)))
                    .prompting("all");
            form.addName(
                    "Hop along",
                    "No relation",
                    () -> entity().stream()
                            .flatMap(found -> found.allRelations().stream())
                            .map(Relation::name)
                            .toList(),
                    () -> intent().hop(),
                    hop -> change(old -> old.withHop(hop)));
            RequestFields.addTally(
                    form, this::entity, () -> intent().tally(), tally -> change(old -> old.withTally(tally)));
            form.addNames("Attributes", () -> intent().attributes(), names -> change(old -> old.withAttributes(names)))
                    .prompting("all");
            form.add(form.checkBox(
                    "Must see the latest write",
                    () -> intent().consistent(),
                    on -> change(old -> old.withConsistent(on))));
        } else if (kind != Intent.Kind.DELETE) {
            RequestFields.addAssignments(
                    form,
                    kind != Intent.Kind.CREATE,
                    () -> intent().changes(),
                    changes -> change(old -> old.withChanges(changes)));
        }
    }

    private Optional<Entity> entity() {
        return intent().entities().stream().findFirst().flatMap(session.model()::entity);
    }

    private Intent intent() {
        return current.get()
                .orElseGet(() -> Intent.to(
                        Intent.Kind.READ,
                        session.model().entities().stream()
                                .limit(1)
                                .map(Entity::name)
                                .toList()));
    }

    private void change(UnaryOperator<Intent> change) {
        accept.accept(Optional.of(change.apply(intent())));
    }
}

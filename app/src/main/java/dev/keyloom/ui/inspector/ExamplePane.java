package dev.keyloom.ui.inspector;

import static java.util.stream.Collectors.joining;

import dev.keyloom.check.Expectations;
import dev.keyloom.check.Trial;
import dev.keyloom.model.Figures;
import dev.keyloom.model.ItemEdits;
import dev.keyloom.model.Lists;
import dev.keyloom.model.ValueText;
import dev.keyloom.model.pattern.Example;
import dev.keyloom.model.pattern.Expectation;
import dev.keyloom.run.pattern.Parameter;
import dev.keyloom.run.pattern.PatternRun;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Value;
import dev.keyloom.ui.kit.Ui;
import dev.keyloom.ui.session.Address;
import dev.keyloom.ui.session.Session;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** One example: its parameters, what it expects, and what it gave. */
final class ExamplePane extends FormPane<Address.OfExample> {
    ExamplePane(Session session, Address.OfExample address) {
        super(session, address);
        addBackLink(address.pattern());
        form.addTitle(
                Ui.icon(Feather.CHECK_SQUARE),
                "Example",
                () -> example().name(),
                name -> change(old -> old.withName(name)));
        addFindings();
        form.addSection(() -> example().before(), (section, before) -> {
            for (int i = 0; i < before.size(); i++) {
                int position = i;
                section.add(Ui.row(
                        "fact",
                        Ui.paragraph(
                                "After " + before.get(i).pattern() + " with "
                                        + textOf(before.get(i).params()),
                                "muted",
                                "small"),
                        Ui.spacer(),
                        Ui.iconButton(
                                Feather.X,
                                "Do not run it first",
                                () -> change(old -> old.withBefore(Lists.without(old.before(), position))))));
            }
        });
        form.addHeading("Parameters");
        form.addSection(
                this::parameters,
                (section, parameters) -> parameters.forEach(parameter -> section.add(TryFields.field(
                        section,
                        parameter,
                        () -> example().params().get(parameter.name()) instanceof Value value
                                ? ValueText.inField(value)
                                : "",
                        text -> change(old -> old.withParams(ItemEdits.set(
                                old.params(),
                                parameter.name(),
                                text.isEmpty() ? null : parameter.read(ValueText.fromField(text))))),
                        session))));
        addExpectation();
        form.addSection(
                this::run,
                (section, run) -> run.ifPresent(found -> {
                    section.addHeading("It gives");
                    new RunTrace(
                                    session,
                                    session.model().pattern(address.pattern()).orElseThrow(),
                                    found)
                            .addTo(section);
                    section.add(Ui.named(
                            Ui.link(
                                    "Expect this from now on",
                                    () -> change(old ->
                                            old.withExpect(Expectations.of(found, old.params(), session.mappings())))),
                            "expect-this",
                            "Expect this"));
                }));
        form.addDelete(
                "Delete example",
                () -> session.edit(
                        "Delete example",
                        model -> model.withPattern(
                                address.pattern(),
                                old -> old.withExamples(Lists.without(old.examples(), address.position()))),
                        address.owner()));
    }

    private void addExpectation() {
        form.addHeading("Expects");
        form.addText("Failure", () -> example().expect().fails(), text -> expect(old -> old.withFails(text)))
                .prompting("none");
        form.addText(
                        "Count",
                        () -> Figures.text(example().expect().count()),
                        text -> expect(old -> old.withCount(Figures.wholeNumber(text, 0, Integer.MAX_VALUE))))
                .prompting("any");
        form.addSection(() -> example().expect(), (section, expected) -> {
            VBox card = Ui.column("step");
            BiConsumer<String, Optional<?>> add = (label, value) -> value.ifPresent(present -> card.getChildren()
                    .add(StepCards.line(
                            label,
                            present instanceof BigDecimal number ? number.toPlainString() : present.toString(),
                            false)));
            add.accept(
                    "reasons",
                    Optional.of(String.join(", ", expected.reasons())).filter(reasons -> !reasons.isEmpty()));
            expected.items()
                    .orElse(List.of())
                    .forEach(item -> add.accept("item", Optional.of(item.isEmpty() ? "any" : textOf(item))));
            add.accept("total", expected.total());
            add.accept("more", expected.more());
            add.accept("fans out", expected.fansOut());
            add.accept("requests", expected.requests().stream().boxed().findFirst());
            add.accept("RCU", expected.rcu());
            add.accept("WCU", expected.wcu());
            if (!card.getChildren().isEmpty()) {
                section.add(card);
            }
        });
    }

    /** Those of the pattern, then any that the example gives in vain, so that they can be cleared. */
    private List<Parameter> parameters() {
        List<Parameter> own = trial().map(trial -> trial.program().parameters()).orElse(List.of());
        return Stream.concat(
                        own.stream(),
                        example().params().names().stream()
                                .filter(name -> own.stream()
                                        .noneMatch(parameter -> parameter.name().equals(name)))
                                .map(name -> new Parameter(name, Optional.empty(), Optional.empty(), false)))
                .toList();
    }

    private static String textOf(Item values) {
        return values.toMap().entrySet().stream()
                .map(each -> each.getKey() + " " + ValueText.of(each.getValue()))
                .collect(joining(", "));
    }

    private Optional<Trial> trial() {
        return session.review().get().trial(address().pattern());
    }

    private Optional<PatternRun> run() {
        return trial().stream()
                .flatMap(trial -> trial.verdicts().stream())
                .skip(address().position())
                .findFirst()
                .flatMap(Trial.Verdict::run);
    }

    private Example example() {
        return session.model()
                .pattern(address().pattern())
                .orElseThrow()
                .examples()
                .get(address().position());
    }

    private void expect(UnaryOperator<Expectation> edit) {
        change(old -> old.withExpect(edit.apply(old.expect())));
    }

    private void change(UnaryOperator<Example> edit) {
        edits.inPattern(
                "Change example",
                address().pattern(),
                old -> old.withExamples(Lists.changing(old.examples(), address().position(), edit)));
    }
}

package dev.keyloom.ui.inspector;

import atlantafx.base.theme.Styles;
import dev.keyloom.model.Figures;
import dev.keyloom.model.Wording;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.run.pattern.Offers;
import dev.keyloom.run.pattern.Parameter;
import dev.keyloom.run.pattern.PatternRun;
import dev.keyloom.run.pattern.Program;
import dev.keyloom.run.pattern.Series;
import dev.keyloom.ui.kit.Field;
import dev.keyloom.ui.kit.Ui;
import dev.keyloom.ui.session.Attempt;
import dev.keyloom.ui.session.Edits;
import dev.keyloom.ui.session.Repetition;
import dev.keyloom.ui.session.Session;
import dev.keyloom.ui.session.Tryout;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import org.kordamp.ikonli.feather.Feather;

/** A pattern's parameters, and what it gave with them. */
record TryFields(Session session, Supplier<Optional<Program>> program) {
    void addTo(Form form) {
        Tryout tryout = session.tryout();
        form.addSection(
                () -> program.get().filter(Program::canRun).map(Program::parameters),
                (section, parameters) -> parameters.ifPresentOrElse(
                        all -> {
                            Button keep = Ui.named(
                                    Ui.button("Keep as example", tryout::keepAsExample),
                                    "keep-example",
                                    "Keep as example");
                            section.keep(() -> keep.setDisable(
                                    tryout.attempt().get().flatMap(Attempt::run).isEmpty()));
                            section.addHeading(all.isEmpty() ? "No parameters" : "Parameters");
                            all.forEach(parameter -> section.add(field(
                                    section,
                                    parameter,
                                    () -> program.get()
                                            .map(found -> tryout.text(found, parameter.name()))
                                            .orElse(""),
                                    text -> tryout.type(parameter.name(), text),
                                    session)));
                            addRepetition(section);
                            section.add(Ui.row(
                                    "actions",
                                    Ui.named(
                                            Ui.button(Feather.PLAY, "Run", tryout::run, Styles.ACCENT),
                                            "run-pattern",
                                            "Run the pattern"),
                                    keep));
                        },
                        () -> section.add(Ui.paragraph(
                                "It can be run once it has an intent that the keys serve, or steps.", "muted"))));
        form.addSection(
                () -> tryout.attempt()
                        .get()
                        .filter(attempt -> attempt.program().canRun()
                                && program.get()
                                        .filter(own -> own.name()
                                                .equals(attempt.program().name()))
                                        .isPresent()),
                (section, attempt) -> attempt.ifPresent(made -> made.run()
                        .ifPresentOrElse(run -> addOutcome(section, made, run), () -> section.add(whyNotRun(made)))));
    }

    /** A sandbox takes no seed, since its ids must differ from all that earlier runs left. */
    private void addRepetition(Form form) {
        Tryout tryout = session.tryout();
        Field times = form.showing(
                Field.line(
                        "run-times",
                        "Times to run",
                        text -> tryout.repeat(new Repetition(
                                Figures.wholeNumber(text, 1, Series.MOST_RUNS).orElse(1),
                                tryout.repetition().seed()))),
                () -> Wording.number(tryout.repetition().times()));
        Field seed = form.showing(
                Field.line(
                        "run-seed",
                        "Seed",
                        text -> tryout.repeat(new Repetition(
                                tryout.repetition().times(),
                                Figures.wholeNumber(text, 0, Integer.MAX_VALUE).orElse(0)))),
                () -> Integer.toString(tryout.repetition().seed()));
        Node seeding = ValueFields.of("Seed", "", seed, Optional.empty());
        GridPane fields = Ui.grid("repetition", 50, 50);
        fields.addRow(0, ValueFields.of("Times to run", "", times, Optional.empty()), seeding);
        form.keep(() -> {
            Ui.show(
                    fields,
                    program.get().filter(Program::writes).isPresent()
                            && !session.shown().get().isRemote());
            Ui.show(seeding, !session.shown().get().isLive());
        });
        form.add(fields);
    }

    private Node whyNotRun(Attempt attempt) {
        Label reason = attempt.refusal().isEmpty()
                ? Ui.paragraph(
                        session.shown().get().isRemote()
                                ? "Run sends it to the service, where it is paid for."
                                : "Run writes to the sandbox, which cannot be undone.",
                        "muted")
                : Ui.paragraph(attempt.refusal(), "refusal");
        return Ui.named(reason, "outcome", reason.getText());
    }

    static Node field(Form form, Parameter parameter, Supplier<String> text, Consumer<String> accept, Session session) {
        Field field = form.showing(Field.line("parameter-" + parameter.name(), parameter.name(), accept), text)
                .prompting(parameter.required() ? "" : parameter.isDrawn(session.mappings()) ? "made up" : "optional");
        return ValueFields.of(
                parameter.name(),
                parameter.type().map(AttributeType::label).orElse(""),
                field,
                parameter.source().map(origin -> () -> Offers.of(origin, session.mappings())));
    }

    private void addOutcome(Form form, Attempt attempt, PatternRun run) {
        boolean dry = attempt.program().writes() && !attempt.applied();
        Optional<Series> several =
                attempt.series().filter(series -> series.runs().size() > 1);
        several.map(Series::summary).ifPresent(summary -> {
            form.addHeading("Result");
            form.add(Ui.named(Ui.paragraph(summary, "strong"), "series", summary));
        });
        form.addHeading(
                several.isPresent()
                        ? "The last run"
                        : dry && run.failure().isEmpty()
                                ? (session.tryout().repetition().times() > 1
                                        ? "What the first run will do"
                                        : "What Run will do")
                                : attempt.page() > 1 ? "Page " + attempt.page() : "Result");
        new RunTrace(session, attempt.program().pattern(), run).addTo(form);
        if (run.trace().cost().isMeasured() && run.failure().isEmpty()) {
            BigDecimal units =
                    BigDecimal.valueOf(run.trace().cost().ru().units()).stripTrailingZeros();
            form.add(Ui.named(
                    Ui.link(
                            "Keep " + run.trace().cost().text() + " as measured",
                            () -> new Edits(session)
                                    .inPattern(
                                            "Keep measured charge",
                                            attempt.program().name(),
                                            old -> old.withMeasured(Optional.of(units)))),
                    "keep-charge",
                    "Keep the measured charge"));
        }
        if (run.next().isPresent()) {
            run.pageEnd()
                    .flatMap(last ->
                            session.model().table(last.table()).map(table -> Wording.keyOf(last.key(), table.key())))
                    .ifPresent(key -> form.add(Ui.paragraph("The next page starts after " + key, "muted", "small")));
            form.add(Ui.named(Ui.link("Next page", session.tryout()::nextPage), "next-page", "Next page"));
        }
    }
}

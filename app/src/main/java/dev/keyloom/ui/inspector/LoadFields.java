package dev.keyloom.ui.inspector;

import atlantafx.base.theme.Styles;
import dev.keyloom.forecast.HotKey;
import dev.keyloom.forecast.PatternForecast;
import dev.keyloom.forecast.call.Units;
import dev.keyloom.model.Target;
import dev.keyloom.model.Wording;
import dev.keyloom.model.pattern.AccessPattern;
import dev.keyloom.model.pattern.Rate;
import dev.keyloom.ui.kit.Ui;
import dev.keyloom.ui.session.Scaling;
import dev.keyloom.ui.session.Session;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import javafx.scene.layout.HBox;

/** A pattern in production: its rate, the cost of one call by step, and what would relieve its hottest key. */
record LoadFields(
        Session session, Supplier<AccessPattern> pattern, BiConsumer<String, UnaryOperator<AccessPattern>> edit) {
    private record Line(String label, String units) {}

    void addTo(Form form) {
        form.addHeading("Rate");
        form.addFigure("Peak /s", () -> rate().perSecond(), figure -> setRate(rate().withPerSecond(figure)));
        form.addFigure("Per month", () -> rate().perMonth(), figure -> setRate(rate().withPerMonth(figure)))
                .prompting("for rare work");
        form.addSection(() -> rate().perMonth().isPresent(), (section, isRare) -> {
            if (isRare) {
                section.addFigure(
                                "In minutes",
                                () -> rate().withinMinutes(),
                                figure -> setRate(rate().withWithinMinutes(figure)))
                        .prompting("spread evenly");
            }
        });
        if (target().hasThroughputPerTable()) {
            form.addFigure(
                            "Measured",
                            () -> pattern.get().measured(),
                            units -> edit.accept("Change measured charge", old -> old.withMeasured(units)))
                    .prompting("RU of one real call");
        }
        form.add(form.checkBox(
                "Cached by the application", () -> rate().cached(), on -> setRate(rate().withCached(on))));
        form.addSection(
                () -> session.scaling()
                        .advice()
                        .get()
                        .filter(advised ->
                                advised.key().patterns().contains(pattern.get().name())),
                (section, advice) -> advice.ifPresent(advised -> addAdvice(section, advised)));
        addCost(form);
    }

    private void addCost(Form form) {
        form.addSection(() -> List.of(lines(), kind()), (section, _) -> {
            section.addHeading("One call at scale, " + kind());
            lines().forEach(line -> section.add(Ui.row(
                    "fact",
                    Ui.paragraph(line.label(), "muted"),
                    Ui.spacer(),
                    Ui.unshrinkable(Ui.label(line.units())))));
        });
        new MissingInputs(
                        session,
                        "Cannot judge without ",
                        () -> forecast().flatMap(PatternForecast::missing).stream()
                                .toList())
                .addTo(form);
        form.addMessage(
                "muted",
                () -> forecast()
                        .filter(found -> found.missing().isEmpty())
                        .map(found -> String.join("\n", found.call().assumptions()))
                        .orElse(""));
        form.addSection(
                () -> forecast().filter(found -> found.missing().isEmpty()).isPresent(), (section, judged) -> {
                    if (judged) {
                        section.addHeading("In all");
                        section.addFact(
                                "At peak",
                                () -> forecast()
                                        .map(found -> found.atPeak().text(target(), "/s"))
                                        .orElse(""));
                        section.addFact(
                                "A month",
                                () -> Wording.dollars(session.scaling()
                                        .forecast()
                                        .bill()
                                        .of(pattern.get().name())));
                        section.addFact(
                                "Hottest key",
                                () -> session.scaling()
                                        .forecast()
                                        .hottestKeyOf(pattern.get().name())
                                        .filter(HotKey::matters)
                                        .map(key -> Wording.percent(key.load()) + " of its limit")
                                        .orElse("none stands out"));
                    }
                });
    }

    private void addAdvice(Form section, Scaling.Advised advised) {
        section.addHeading("Advice");
        section.add(Ui.named(
                Ui.paragraph(advised.shards()
                        .map(shards -> shards.explanation(target()))
                        .orElse("No shard would relieve %s. %s"
                                .formatted(
                                        advised.key().label(),
                                        otherRelief(advised.key().perSecond())))),
                "advice",
                "Advice"));
        HBox actions = Ui.row(
                "actions",
                Ui.spacer(),
                Ui.named(
                        Ui.link("Run experiment", () -> session.scaling().show(Scaling.Part.EXPERIMENTS)),
                        "run-experiment",
                        "Run the experiment"));
        advised.shards()
                .filter(shards -> !shards.isTaken())
                .ifPresent(shards -> actions.getChildren()
                        .addFirst(Ui.named(
                                Ui.button(
                                        "Use " + Wording.count(shards.recommended(), "shard"),
                                        () -> session.scaling().useShards(shards, shards.recommended()),
                                        Styles.ACCENT),
                                "take-advice",
                                "Use the recommended shards")));
        section.add(actions);
    }

    private static String otherRelief(Units load) {
        return load.write() > load.read()
                ? "Spread its writes over a longer time, or over a key with more values."
                : "Read less of it in each call, or cache what is read.";
    }

    private List<Line> lines() {
        return forecast().stream()
                .flatMap(found -> found.call().touches().stream())
                .map(touch -> new Line(
                        Wording.capitalised(touch.label()), touch.units().text(target())))
                .toList();
    }

    private String kind() {
        return pattern.get().measured().isPresent()
                ? "measured"
                : forecast().filter(PatternForecast::isExact).isPresent() ? "exact" : "estimated";
    }

    private Optional<PatternForecast> forecast() {
        return session.scaling().forecast().pattern(pattern.get().name());
    }

    private Target target() {
        return session.model().target();
    }

    private Rate rate() {
        return pattern.get().rate();
    }

    private void setRate(Rate rate) {
        edit.accept("Change rate", old -> old.withRate(rate));
    }
}

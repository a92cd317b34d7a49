package dev.keyloom.ui.scale;

import static java.util.stream.Collectors.joining;

import atlantafx.base.theme.Styles;
import dev.keyloom.forecast.Forecast;
import dev.keyloom.forecast.experiment.Race;
import dev.keyloom.forecast.experiment.Simulation;
import dev.keyloom.model.Wording;
import dev.keyloom.ui.kit.Bar;
import dev.keyloom.ui.kit.Busy;
import dev.keyloom.ui.kit.Ui;
import dev.keyloom.ui.session.Address;
import dev.keyloom.ui.session.Session;
import dev.keyloom.workspace.Latest;
import java.util.List;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The two kinds of load experiment. The simulation follows every edit, and the race runs on command. */
final class ExperimentsPane extends ScalePane {
    private record Races(List<Race.Result> ofMany, List<Race.Result> ofTwo) {}

    private final Latest simulating;
    private final VBox outcomes = Ui.column("stacked");
    private final VBox results = Ui.column("stacked");
    private final Busy replaying = new Busy();
    private final Busy racing = new Busy();
    private long seed;

    ExperimentsPane(Session session) {
        super(session);
        simulating = new Latest(session.threads());
        VBox simulation = Cards.card(
                "simulation-card",
                "Throttling and conflicts",
                "simulated",
                replaying,
                Ui.named(
                        Ui.button(Feather.REFRESH_CW, "Another draw", () -> {
                            seed++;
                            refresh();
                        }),
                        "simulate",
                        "Simulate with another seed"));
        simulation.getChildren().add(outcomes);
        Race race = Race.usual(session.model().target());
        var running = new Latest(session.threads());
        VBox lost = Cards.card(
                "race-card",
                "Lost updates",
                "measured",
                racing,
                Ui.named(
                        Ui.button(
                                Feather.PLAY,
                                "Run",
                                () -> {
                                    racing.start("Running");
                                    running.ask(
                                            () -> new Races(race.run(), Race.ofTwoWhoBothRead(race.target())),
                                            this::show);
                                },
                                Styles.ACCENT),
                        "race",
                        "Run the writers"));
        lost.getChildren()
                .addAll(
                        results,
                        Ui.paragraph(
                                "%s: %d writers raise one counter %d times each, in three ways. Your data is not touched."
                                        .formatted(Race.KIND, race.writers(), race.incrementsEach()),
                                "muted",
                                "small"));
        Ui.show(results, false);
        getChildren().addAll(simulation, lost);
    }

    @Override
    void refresh() {
        Forecast forecast = forecast();
        long drawn = seed;
        replaying.start("Simulating");
        simulating.ask(() -> Simulation.of(forecast, drawn), this::show);
    }

    private void show(Simulation simulation) {
        replaying.stop();
        List<Simulation.Outcome> called = simulation.outcomes().stream()
                .filter(outcome -> outcome.offered() > 0)
                .toList();
        GridPane table = Cards.table(2, 27, 17, 11, 11, 18, 16);
        Cards.addHeadings(table, "Access pattern", "Share served", "Offered", "Served", "Throttled", "Conflicts");
        called.forEach(outcome -> Cards.addRow(
                table,
                Cards.linkTo(session, outcome.pattern(), new Address.OfPattern(outcome.pattern())),
                new Bar(
                        (double) outcome.served() / outcome.offered(),
                        outcome.served() == outcome.offered() ? "cheapest" : "near"),
                Ui.label(Wording.number(outcome.offered())),
                Ui.label(Wording.number(outcome.served())),
                failures(outcome.textOf(outcome.throttled())),
                failures(outcome.textOf(outcome.conflicts()))));
        Cards.refill(
                outcomes,
                called.isEmpty()
                        ? Ui.paragraph("No pattern has a rate that can be judged. Inputs declares them.")
                        : table,
                Ui.paragraph(
                        "%s: %s seconds at the peak. No request is sent, and none is retried. A transaction is taken to hold its items for %d ms."
                                .formatted(
                                        Simulation.KIND,
                                        Wording.amount(simulation.seconds()),
                                        Math.round(1000 * Simulation.TRANSACTION_SECONDS)),
                        "muted",
                        "small"));
    }

    private void show(Races races) {
        racing.stop();
        GridPane table = Cards.table(2, 27, 17, 14, 14, 14, 14);
        Cards.addHeadings(table, "Way", "Share kept", "Increments", "Total", "Lost", "Retries");
        races.ofMany()
                .forEach(result -> Cards.addRow(
                        table,
                        Ui.label(result.way().label()),
                        new Bar((double) result.total() / result.expected(), result.lost() == 0 ? "cheapest" : "over"),
                        Ui.label(Wording.number(result.expected())),
                        Ui.label(Wording.number(result.total())),
                        failures(Wording.number(result.lost())),
                        Ui.label(Wording.number(result.retries()))));
        Cards.refill(
                results,
                table,
                Ui.paragraph(races.ofTwo().stream()
                        .map(result -> result.way().label() + " ends at " + result.total() + ".")
                        .collect(joining(" ", "Two writers both read 7 before either adds 1. ", ""))));
        Ui.show(results, true);
    }

    private static Label failures(String text) {
        return Ui.label(text, text.equals("0") ? "muted" : "over");
    }
}

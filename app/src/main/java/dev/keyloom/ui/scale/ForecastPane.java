package dev.keyloom.ui.scale;

import atlantafx.base.theme.Styles;
import dev.keyloom.forecast.Bill;
import dev.keyloom.forecast.Forecast;
import dev.keyloom.forecast.PartitionLoad;
import dev.keyloom.forecast.SizeLimit;
import dev.keyloom.forecast.Storage;
import dev.keyloom.forecast.experiment.ShardAdvice;
import dev.keyloom.model.Lists;
import dev.keyloom.model.Wording;
import dev.keyloom.ui.kit.Look;
import dev.keyloom.ui.kit.Ui;
import dev.keyloom.ui.session.Address;
import dev.keyloom.ui.session.InputPlaces;
import dev.keyloom.ui.session.Scaling;
import dev.keyloom.ui.session.Session;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.layout.VBox;

/** The four figures that matter most, over the heat of the partitions, the advice on shards, the bill and the storage. */
final class ForecastPane extends ScalePane {
    private static final int MONTHS_A_YEAR = 12;
    private static final int INPUTS_NAMED = 4;

    private final HeatCard heat;
    private final VBox above = Ui.column("stacked");
    private final VBox beneath = Ui.column("stacked");

    ForecastPane(Session session) {
        super(
                session,
                session.scaling().advice(),
                session.navigation().selection(),
                session.navigation().source());
        heat = new HeatCard(session);
        getChildren().addAll(above, heat, beneath);
    }

    @Override
    void refresh() {
        Forecast forecast = forecast();
        Ui.show(heat, forecast.hottestPartition().isPresent());
        if (!forecast.hasBill()) {
            Cards.refill(
                    above,
                    Ui.emptyState(
                            "No scale is declared yet",
                            "Say how many items there will be and how often each pattern runs, and the bill and the hot partitions follow.",
                            Ui.button("Declare the scale", this::showInputs, Styles.ACCENT)));
            Cards.refill(beneath);
            return;
        }
        var cards = new BillCards(session, forecast);
        Optional<VBox> shards = session.scaling()
                .advice()
                .get()
                .flatMap(Scaling.Advised::shards)
                .map(this::shardCard);
        Cards.refill(
                above,
                Stream.concat(Stream.of(tiles(forecast)), missing(forecast).stream())
                        .toArray(Node[]::new));
        heat.show(forecast);
        Cards.refill(
                beneath,
                shards.map(card -> new Node[] {
                            Cards.beside(card, cards.money()), Cards.beside(cards.storage(), cards.offers())
                        })
                        .orElseGet(() -> new Node[] {
                            Cards.beside(
                                    cards.money(), Ui.column("stacked", cards.offers(), Ui.growing(cards.storage())))
                        }));
    }

    private Node tiles(Forecast forecast) {
        Optional<Double> load = forecast.hottestPartition().map(PartitionLoad.Cell::load);
        Optional<Double> months = forecast.model().scale().horizonMonths().map(BigDecimal::doubleValue);
        Optional<Storage.Largest> largest = forecast.largestCollection();
        return Cards.beside(
                tile(
                        "monthly",
                        "Monthly cost",
                        Optional.of(Wording.dollars(forecast.bill().monthly())),
                        forecast.bill().servesPeak() ? forecast.bill().plan() : Bill.TOO_LITTLE,
                        forecast.bill().servesPeak() ? "calm" : "over"),
                tile(
                        "hottest",
                        "Hottest partition",
                        load.map(Wording::percent),
                        load.isPresent() ? "of its limit at peak" : "no pattern has a rate",
                        HeatCard.levelOf(load.orElse(0.0))),
                tile(
                        "storage",
                        months.filter(horizon -> horizon > MONTHS_A_YEAR)
                                .map(horizon -> "Storage, month " + Wording.amount(horizon))
                                .orElse("Storage"),
                        Optional.of(forecast.bytes())
                                .filter(bytes -> bytes > 0)
                                .map(bytes -> Wording.bytes(bytes.longValue())),
                        months.map(horizon -> horizon <= MONTHS_A_YEAR
                                        ? "in " + Wording.amount(horizon) + " months"
                                        : Wording.bytes((long) (forecast.bytes() * MONTHS_A_YEAR / horizon))
                                                + " after a year")
                                .orElse("at the declared counts"),
                        "calm"),
                tile(
                        "largest",
                        "Largest " + target().collection(),
                        largest.map(found -> Wording.bytes((long) found.bytes())),
                        largest.map(found -> Wording.list(found.entities())).orElse("an input is missing"),
                        HeatCard.levelOf(forecast.limits().stream()
                                .mapToDouble(SizeLimit::share)
                                .max()
                                .orElse(0))));
    }

    private static VBox tile(String id, String name, Optional<String> figure, String detail, String level) {
        return Ui.named(
                Ui.styled(
                        Ui.column(
                                "panel",
                                Ui.label(name, "muted"),
                                Ui.label(
                                        figure.orElse(Wording.CANNOT_JUDGE),
                                        figure.isPresent() ? "headline" : "no-headline",
                                        level),
                                Ui.paragraph(detail, "muted")),
                        "figure-tile"),
                "tile-" + id,
                name);
    }

    private Optional<Node> missing(Forecast forecast) {
        List<String> inputs = forecast.missing();
        List<String> named = inputs.size() <= INPUTS_NAMED
                ? inputs
                : Lists.plus(inputs.subList(0, INPUTS_NAMED - 1), inputs.size() - INPUTS_NAMED + 1 + " more");
        return Optional.of(named)
                .filter(_ -> !inputs.isEmpty())
                .map(_ -> Ui.named(
                        Ui.row(
                                "actions",
                                Look.mark("status-unserved"),
                                Ui.paragraph("Something is left out, for want of " + Wording.list(named) + "."),
                                Ui.unshrinkable(Ui.link("Inputs", () -> showPlaceOf(inputs.getFirst())))),
                        "forecast-missing",
                        "Missing inputs"));
    }

    private VBox shardCard(ShardAdvice advice) {
        VBox card = Cards.card("shard-card", "How many shards for " + advice.subject() + "?", "simulated");
        card.getChildren()
                .addAll(
                        Ui.growing(new ShardChart(
                                advice, target(), count -> session.scaling().useShards(advice, count))),
                        Ui.row(
                                "actions",
                                Ui.growing(Ui.paragraph(advice.summary(target()), "muted", "small")),
                                advice.isTaken()
                                        ? Ui.unshrinkable(Ui.listed(
                                                "status-passing",
                                                Ui.label(Wording.count(advice.recommended(), "shard") + " in use")))
                                        : Ui.named(
                                                Ui.button(
                                                        "Use " + Wording.count(advice.recommended(), "shard"),
                                                        () -> session.scaling().useShards(advice, advice.recommended()),
                                                        Styles.ACCENT),
                                                "use-shards",
                                                "Use the recommended shards")));
        advice.caveats().forEach(caveat -> card.getChildren().add(Ui.paragraph(caveat, "small")));
        return card;
    }

    /** The values of an attribute are the one input that only the inspector takes. */
    private void showPlaceOf(String input) {
        InputPlaces.of(input, session.model())
                .filter(Address.OfAttribute.class::isInstance)
                .ifPresentOrElse(session.navigation()::select, this::showInputs);
    }

    private void showInputs() {
        session.scaling().show(Scaling.Part.INPUTS);
    }
}

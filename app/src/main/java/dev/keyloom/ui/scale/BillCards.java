package dev.keyloom.ui.scale;

import dev.keyloom.forecast.Bill;
import dev.keyloom.forecast.Forecast;
import dev.keyloom.forecast.PatternForecast;
import dev.keyloom.forecast.SizeLimit;
import dev.keyloom.forecast.Storage;
import dev.keyloom.model.Wording;
import dev.keyloom.ui.kit.Bar;
import dev.keyloom.ui.kit.Ui;
import dev.keyloom.ui.session.Address;
import dev.keyloom.ui.session.Session;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.VBox;

/** Where the money goes, what other ways of paying would cost, and what is stored. */
record BillCards(Session session, Forecast forecast) {
    private static final int MOST_LISTED = 12;
    private static final int LIMITS_LISTED = 3;

    VBox money() {
        List<Bill.Line> lines = forecast.bill().lines().stream()
                .filter(line -> forecast.pattern(line.name())
                        .filter(_ -> line.isPattern())
                        .flatMap(PatternForecast::missing)
                        .isEmpty())
                .toList();
        List<Bill.Line> rest =
                lines.stream().filter(Bill.Line::isPattern).skip(MOST_LISTED).toList();
        GridPane table = Cards.table(2, 36, 14, 31, 19);
        double most = lines.stream().mapToDouble(Bill.Line::dollars).max().orElse(0);
        lines.stream()
                .filter(line -> !rest.contains(line))
                .forEach(line -> Cards.addRow(
                        table,
                        line.isPattern()
                                ? Cards.linkTo(session, line.name(), new Address.OfPattern(line.name()))
                                : Ui.label(line.name()),
                        new Bar(line.dollars() / most, line.isPattern() ? "accent" : "kind-none"),
                        Ui.label(
                                forecast.pattern(line.name())
                                        .filter(_ -> line.isPattern())
                                        .map(PatternForecast::perCall)
                                        .orElse(""),
                                "muted",
                                "small"),
                        Ui.label(Wording.dollars(line.dollars()))));
        double others = rest.stream().mapToDouble(Bill.Line::dollars).sum();
        if (!rest.isEmpty()) {
            Cards.addRow(
                    table,
                    Ui.label(Wording.count(rest.size(), "other pattern")),
                    new Bar(others / most, "accent"),
                    Ui.label(""),
                    Ui.label(Wording.dollars(others)));
        }
        return with(Cards.card("money-card", "Where the money goes", "a call, a month"), table);
    }

    VBox offers() {
        GridPane table = Cards.table(2, 28, 48, 24);
        List<Bill.Offer> offers = forecast.bill().offers();
        DoubleSummaryStatistics range =
                offers.stream().mapToDouble(Bill.Offer::dollars).summaryStatistics();
        offers.forEach(offer -> {
            Cards.addRow(
                    table,
                    Ui.label(offer.name()),
                    new Bar(
                            offer.dollars() / range.getMax(),
                            offer.dollars() == range.getMin() ? "cheapest" : "accent"),
                    Ui.label(Wording.dollars(offer.dollars())));
            if (!offer.note().isEmpty()) {
                table.add(
                        Ui.styled(Ui.paragraph(offer.note(), "muted", "small"), "offer-note"),
                        0,
                        table.getRowCount(),
                        3,
                        1);
            }
        });
        return with(
                Cards.card("offers-card", "Ways to pay", ""),
                table,
                Ui.paragraph("The monthly cost is " + forecast.basis() + ".", "muted", "small"));
    }

    VBox storage() {
        GridPane table = Cards.table(2, 38, 38, 24);
        double most =
                forecast.storage().stream().mapToDouble(Storage::bytes).max().orElse(0);
        forecast.storage().stream()
                .sorted(Comparator.comparingDouble(Storage::bytes).reversed())
                .limit(MOST_LISTED)
                .forEach(storage -> Cards.addRow(
                        table,
                        Cards.linkTo(session, storage.source().label(), new Address.OfSource(storage.source())),
                        new Bar(storage.bytes() / most, "accent"),
                        Ui.label(
                                storage.bytes() == 0 && !storage.missing().isEmpty()
                                        ? Wording.CANNOT_JUDGE
                                        : Wording.bytes((long) storage.bytes()))));
        List<SizeLimit> near = forecast.limits().stream()
                .filter(SizeLimit::matters)
                .limit(LIMITS_LISTED)
                .toList();
        return with(
                Cards.card("storage-card", "Storage", "at the horizon"),
                Stream.concat(
                                Stream.of(table),
                                near.isEmpty()
                                        ? Stream.of(
                                                Ui.paragraph("Nothing grows near a limit of size.", "muted", "small"))
                                        : near.stream()
                                                .map(limit -> Ui.listed(
                                                        limit.share() > 1 ? "status-failing" : "status-waiting",
                                                        Ui.paragraph(limit.what() + ": " + limit.text()))))
                        .toArray(Node[]::new));
    }

    private static VBox with(VBox card, Node... content) {
        card.getChildren().addAll(content);
        return card;
    }
}

package dev.keyloom.ui.inspector;

import dev.keyloom.check.FixPreview;
import dev.keyloom.check.finding.Finding;
import dev.keyloom.check.finding.Fix;
import dev.keyloom.check.finding.Rule;
import dev.keyloom.ui.kit.Look;
import dev.keyloom.ui.kit.Ui;
import dev.keyloom.ui.session.Address;
import dev.keyloom.ui.session.Marks;
import dev.keyloom.ui.session.Session;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** The findings about one place. Each unfolds to all its evidence, and its fix with what that would change. */
record FindingFields(Session session, Supplier<Address> address) {
    private static final int MOST_CHANGES = 5;

    private record Card(
            String rule,
            String mark,
            String message,
            List<String> details,
            Optional<String> fix,
            Optional<FixPreview> preview,
            boolean isUnfolded) {}

    void addTo(Form form) {
        form.addSection(() -> findings().stream().map(this::cardOf).toList(), (section, cards) -> {
            for (int i = 0; i < cards.size(); i++) {
                section.add(nodeOf(cards.get(i), i));
            }
        });
    }

    /** A pattern also shows those of its steps. */
    private List<Finding> findings() {
        return session.review().get().findings().stream()
                .filter(finding -> {
                    Address place = Address.of(finding.subject());
                    // The card of a step says why it cannot run.
                    boolean isOnItsCard =
                            address.get() instanceof Address.OfStep && finding.rule() == Rule.INVALID_PATTERN;
                    return !isOnItsCard
                            && (place.equals(address.get())
                                    || (place instanceof Address.OfStep
                                            && place.owner().equals(address.get())));
                })
                .toList();
    }

    /** The panes of entities and patterns have much else to show. */
    private boolean folds() {
        return address.get() instanceof Address.OfEntity || address.get() instanceof Address.OfPattern;
    }

    private Card cardOf(Finding finding) {
        return new Card(
                finding.rule().id(),
                Marks.of(finding),
                finding.message(),
                finding.details(),
                finding.fix().map(Fix::label),
                session.mending().previewOf(finding),
                !folds() || session.mending().isUnfolded(finding));
    }

    private Node nodeOf(Card card, int position) {
        Button fold = Ui.named(
                Ui.styled(
                        Ui.link(
                                card.isUnfolded() ? "Less" : "Details",
                                () -> session.mending().foldOrUnfold(findings().get(position))),
                        "small",
                        "fold"),
                "finding-details-" + position,
                "Details of " + card.rule());
        Ui.show(fold, folds() && (!card.details().isEmpty() || card.fix().isPresent()));
        VBox box = Ui.column(
                "finding-card",
                Ui.row("listed", Look.mark(card.mark()), Ui.label(card.rule(), "muted", "small"), Ui.spacer(), fold),
                Ui.paragraph(Ui.oneLine(card.message()), "finding-message"));
        if (card.isUnfolded()) {
            addDetails(box, card, position);
        }
        return box;
    }

    private void addDetails(VBox box, Card card, int position) {
        card.details().forEach(line -> box.getChildren().add(Ui.paragraph(Ui.oneLine(line), "muted", "small")));
        card.fix()
                .filter(_ -> card.preview().map(FixPreview::isPossible).orElse(true))
                .ifPresent(label -> {
                    Button fix = Ui.named(
                            Ui.link(label, () -> findings().get(position).fix().ifPresent(session.mending()::fix)),
                            "apply-fix-" + position,
                            "Fix: " + label);
                    fix.setWrapText(true);
                    fix.setMinSize(0, Region.USE_PREF_SIZE);
                    box.getChildren().add(fix);
                    card.preview().stream()
                            .flatMap(preview -> preview.details().isEmpty()
                                    ? Stream.of("No cost changes")
                                    : preview.details().stream().limit(MOST_CHANGES))
                            .forEach(line -> box.getChildren().add(Ui.paragraph(Ui.oneLine(line), "muted", "small")));
                });
    }
}

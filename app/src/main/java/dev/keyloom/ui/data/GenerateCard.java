package dev.keyloom.ui.data;

import atlantafx.base.theme.Styles;
import dev.keyloom.generate.Census;
import dev.keyloom.model.Figures;
import dev.keyloom.model.Wording;
import dev.keyloom.ui.kit.Changes;
import dev.keyloom.ui.kit.Editing;
import dev.keyloom.ui.kit.Field;
import dev.keyloom.ui.kit.Ui;
import java.util.OptionalLong;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.event.ActionEvent;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.VBox;

/** Asks how many items to make, and shows how far that has come. */
public final class GenerateCard extends VBox {
    private final Field items;

    public GenerateCard(GenerateViewModel model, Runnable close) {
        ObjectProperty<GenerateViewModel.Order> order = model.order();
        items = Field.line(
                "generate-items",
                "Items",
                text -> order.set(new GenerateViewModel.Order(
                        Figures.wholeNumber(text, 1, (int) Census.MOST_ITEMS).orElse(1),
                        order.get().seed())));
        Field seed = Field.line(
                "generate-seed",
                "Seed",
                text -> order.set(new GenerateViewModel.Order(
                        order.get().items(),
                        Figures.wholeNumber(text, 0, Integer.MAX_VALUE).orElse(0))));
        Label proportions = Ui.named(Ui.paragraph("", "muted"), "generate-proportions", "Items of each entity");
        order.subscribe(asked -> {
            items.show(Wording.number(asked.items()));
            seed.show(Integer.toString(asked.seed()));
            proportions.setText(Ui.oneLine(model.proportions()));
        });
        Button cancel = Ui.named(Ui.button("Cancel", close), "cancel-generate", "Cancel");
        Button sample = Ui.named(
                Ui.link("Add a few to the sample instead", model::fillSample),
                "generate-sample",
                "Add a few items to the sample");
        Button generate = Ui.named(
                Ui.button(
                        "",
                        () -> {
                            if (Editing.finishIn(getScene())) {
                                cancel.requestFocus();
                                model.fillSandbox();
                            }
                        },
                        Styles.ACCENT),
                "confirm-generate",
                "Generate into the sandbox");
        GridPane fields = Ui.grid("generate-fields", 60, 40);
        // Enter starts it, unless something would be lost.
        fields.addEventHandler(ActionEvent.ACTION, _ -> {
            if (!model.replaces().get()) {
                generate.fire();
            }
        });
        fields.addRow(0, Ui.heading("Items"), Ui.heading("Seed"));
        fields.addRow(1, Ui.styled(items, "mono"), Ui.styled(seed, "mono"));
        ProgressBar bar = Ui.growing(new ProgressBar());
        Label state = Ui.named(Ui.paragraph(""), "generate-state", "Progress");
        Runnable showState = () -> {
            OptionalLong made = model.made().get();
            boolean replaces = model.replaces().get();
            generate.setText(replaces ? "Replace the sandbox" : "Generate");
            Stream.of(fields, sample, generate).forEach(part -> part.setDisable(made.isPresent()));
            Ui.show(bar, made.isPresent());
            bar.setProgress((double) made.orElse(0) / order.get().items());
            state.setText(
                    made.isEmpty()
                            ? (replaces
                                    ? "Once they are all made, they replace what the sandbox holds. That cannot be undone."
                                    : "They go into a new sandbox. The model and its sample stay as they are.")
                            : Wording.number(made.getAsLong()) + " of "
                                    + Wording.count(order.get().items(), "item")
                                    + (made.getAsLong() < order.get().items() ? " made" : " made, and being indexed"));
        };
        Changes.listen(showState, model.made(), model.replaces());
        showState.run();
        VBox remarks = Ui.named(Ui.column("legend"), "generate-remarks", "Where the items fall short");
        model.remarks().subscribe(all -> {
            remarks.getChildren()
                    .setAll(all.stream()
                            .map(remark -> Ui.listed("status-unserved", Ui.paragraph(remark)))
                            .toList());
            Ui.show(remarks, !all.isEmpty());
            cancel.setText(all.isEmpty() ? "Cancel" : "Close");
            cancel.setAccessibleText(cancel.getText());
        });
        model.done().subscribe((_, _) -> {
            if (getScene() != null) {
                close.run();
            }
        });
        sceneProperty().subscribe((_, scene) -> {
            if (scene == null) {
                model.cancel();
            }
        });
        Ui.named(Ui.styled(this, "card", "question"), "generate-card", "Generate data");
        setAccessibleRole(AccessibleRole.DIALOG);
        getChildren()
                .addAll(
                        Ui.label("Generate data", "title"),
                        fields,
                        proportions,
                        remarks,
                        bar,
                        state,
                        Ui.row("actions", sample, Ui.spacer(), cancel, generate));
    }

    public Node firstControl() {
        return items.getChildren().getFirst();
    }
}

package dev.keyloom.ui.workbench;

import dev.keyloom.model.Wording;
import dev.keyloom.ui.kit.Ui;
import dev.keyloom.ui.session.Session;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** Says that Partitions shows a scratch copy or a counterexample, and offers to keep or reset it. */
final class ScratchBar extends HBox {
    ScratchBar(Session session) {
        Ui.named(Ui.styled(this, "scratch-bar"), "scratch", "Scratch copy");
        Label text = Ui.label("");
        Button keep = Ui.named(
                Ui.link("Keep in the sample", session.scratching()::keep), "keep-scratch", "Keep the scratch copy");
        Button reset = Ui.named(Ui.link("", session.scratching()::reset), "reset-scratch", "Reset the scratch copy");
        // The bar goes with a click, and would drop the keyboard into some field. The menu has both commands.
        keep.setFocusTraversable(false);
        reset.setFocusTraversable(false);
        getChildren().addAll(Ui.icon(Feather.COPY), text, Ui.spacer(), keep, reset);
        session.scratching().copy().subscribe(scratch -> {
            Ui.show(this, scratch.isPresent());
            scratch.ifPresent(copy -> {
                boolean isMadeUp = !copy.counterexample().isEmpty();
                Ui.show(keep, !isMadeUp);
                reset.setText(isMadeUp ? "Back to the sample" : "Reset");
                text.setText((isMadeUp
                                ? "Made-up items that show " + copy.counterexample()
                                : "Scratch copy, after "
                                        + Wording.count(copy.writes().size(), "run"))
                        + ". The model is unchanged.");
            });
        });
    }
}

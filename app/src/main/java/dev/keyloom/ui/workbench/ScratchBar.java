package dev.keyloom.ui.workbench;

import dev.keyloom.model.Wording;
import dev.keyloom.ui.kit.Ui;
import dev.keyloom.ui.session.Session;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** Says that Partitions shows a scratch copy, and offers to keep or reset it. */
final class ScratchBar extends HBox {
    ScratchBar(Session session) {
        Ui.named(Ui.styled(this, "scratch-bar"), "scratch", "Scratch copy");
        Label text = Ui.label("");
        getChildren()
                .addAll(
                        Ui.icon(Feather.COPY),
                        text,
                        Ui.spacer(),
                        Ui.named(
                                Ui.link("Keep in the sample", session::keepScratch),
                                "keep-scratch",
                                "Keep the scratch copy"),
                        Ui.named(Ui.link("Reset", session::resetScratch), "reset-scratch", "Reset the scratch copy"));
        session.scratch().subscribe(scratch -> {
            Ui.show(this, scratch.isPresent());
            text.setText("Scratch copy, after "
                    + Wording.count(scratch.map(copy -> copy.writes().size()).orElse(0), "run")
                    + ". The model is unchanged.");
        });
    }
}

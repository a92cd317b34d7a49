package dev.keyloom.ui.scale;

import dev.keyloom.forecast.Forecast;
import dev.keyloom.model.Target;
import dev.keyloom.ui.kit.Ui;
import dev.keyloom.ui.session.Session;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;

/** One part of the Scale view. It follows the design only while it is shown. */
abstract class ScalePane extends VBox {
    final Session session;

    ScalePane(Session session, ObservableValue<?>... others) {
        this.session = session;
        getStyleClass().add("scale-pane");
        Ui.whileShown(
                this,
                () -> Stream.of(others)
                        .map(other -> other.subscribe((_, _) -> refresh()))
                        .reduce(session.review().subscribe(_ -> refresh()), Subscription::and));
    }

    abstract void refresh();

    Forecast forecast() {
        return session.scaling().forecast();
    }

    Target target() {
        return forecast().model().target();
    }
}

package dev.keyloom.installer;

import java.util.stream.IntStream;
import javafx.animation.PauseTransition;
import javafx.application.Application;
import javafx.application.Platform;
import javafx.beans.property.SimpleStringProperty;
import javafx.scene.Scene;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.stage.Stage;
import javafx.util.Duration;

/** The least that a window like Keyloom's could do: its theme and one table of text, with no model behind it. */
public final class TableWindow extends Application {
    /** Makes it quit by itself, as the run that makes its cache must. */
    static final String REHEARSE = "rehearse";

    @Override
    public void start(Stage stage) {
        setUserAgentStylesheet("/atlantafx/base/theme/primer-light.css");
        var table = new TableView<Integer>();
        table.setFixedCellSize(30);
        IntStream.range(0, 28).forEach(table.getItems()::add);
        for (int number = 0; number < 6; number++) {
            var column = new TableColumn<Integer, String>("Column " + number);
            column.setPrefWidth(200);
            column.setCellValueFactory(cell -> new SimpleStringProperty("Row " + cell.getValue()));
            table.getColumns().add(column);
        }
        stage.setScene(new Scene(table, 1440, 860));
        stage.show();
        if (getParameters().getRaw().contains(REHEARSE)) {
            var moment = new PauseTransition(Duration.seconds(1));
            moment.setOnFinished(_ -> Platform.exit());
            moment.play();
        }
    }
}

package dev.keyloom.ui.patterns;

import dev.keyloom.ui.chart.ChartGrid;
import dev.keyloom.ui.code.CodeMenu;
import dev.keyloom.ui.kit.Ui;
import dev.keyloom.ui.session.Session;
import javafx.scene.control.MenuButton;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The Patterns view: its toolbar, and the access-pattern table. */
public final class PatternsView extends VBox {
    private final ChartGrid chart;

    public PatternsView(Session session) {
        var model = new PatternsViewModel(session);
        chart = Ui.growing(new ChartGrid(session, model, "pattern-table", "Access patterns"));
        TextField filter = Ui.named(Ui.styled(new TextField(), "jump"), "pattern-filter", "Filter patterns");
        filter.setPromptText("Filter patterns");
        filter.textProperty().subscribe((_, text) -> {
            model.filter(text);
            chart.refresh();
        });
        filter.setOnAction(_ -> chart.focus());
        MenuButton copy = chart.copyButton();
        copy.getItems().add(new SeparatorMenuItem());
        copy.getItems().addAll(new CodeMenu(session).items("This pattern in ", model::code));
        getChildren()
                .addAll(
                        Ui.row(
                                "toolbar",
                                Ui.growing(filter),
                                Ui.label("Examples run after every edit", "muted"),
                                Ui.spacer(),
                                copy,
                                Ui.named(
                                        Ui.button(Feather.PLUS, "Pattern", chart::startRow),
                                        "add-pattern",
                                        "New pattern")),
                        chart);
        setMinHeight(120);
    }

    public ChartGrid chart() {
        return chart;
    }
}

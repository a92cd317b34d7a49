package dev.keyloom.ui.kit;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.Property;
import javafx.scene.control.ToggleButton;
import org.controlsfx.control.SegmentedButton;
import org.jspecify.annotations.Nullable;

/** A row of buttons of which exactly one is chosen. */
public final class Segments<T> extends SegmentedButton {
    private final Function<T, String> labels;
    private final Consumer<T> chosen;
    private List<T> choices = List.of();
    private @Nullable T current;

    public Segments(Function<T, String> labels, Consumer<T> chosen) {
        this.labels = labels;
        this.chosen = chosen;
        setMinWidth(USE_PREF_SIZE);
    }

    /** Segments that show and set a property. */
    public static <T> Segments<T> of(List<T> choices, Function<T, String> labels, Property<T> property) {
        var segments = new Segments<T>(labels, property::setValue);
        property.subscribe(value -> segments.show(choices, value));
        return segments;
    }

    public void show(List<T> options, @Nullable T value) {
        if (!options.equals(choices)) {
            choices = options;
            getButtons().setAll(options.stream().map(this::button).toList());
        }
        current = value;
        showCurrent();
    }

    private ToggleButton button(T choice) {
        var button = new ToggleButton(labels.apply(choice));
        button.setMnemonicParsing(false);
        // A toggle group moves the selection with the arrow keys, without an action event.
        button.selectedProperty().subscribe((_, selected) -> {
            if (selected && !choice.equals(current)) {
                chosen.accept(choice);
            }
        });
        button.setOnAction(_ -> showCurrent());
        return button;
    }

    private void showCurrent() {
        for (int i = 0; i < choices.size(); i++) {
            getButtons().get(i).setSelected(choices.get(i).equals(current));
        }
    }
}

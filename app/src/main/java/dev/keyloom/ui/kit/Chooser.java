package dev.keyloom.ui.kit;

import dev.keyloom.store.dynamo.value.ValueType;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.scene.control.MenuButton;

/** A button that shows one choice, and drops down the others. */
public final class Chooser<T> extends MenuButton {
    private final Function<T, String> labels;
    private final Consumer<T> chosen;
    private List<T> choices = List.of();

    public Chooser(Function<T, String> labels, Consumer<T> chosen) {
        this.labels = labels;
        this.chosen = chosen;
        getStyleClass().add("chooser");
        setMnemonicParsing(false);
    }

    /** A small chooser of attribute types. */
    public static Chooser<ValueType> ofTypes(Consumer<ValueType> chosen) {
        return Ui.unshrinkable(Ui.styled(new Chooser<>(ValueType::label, chosen), "type-chooser"));
    }

    public Chooser<T> show(List<T> options, T value) {
        if (!options.equals(choices)) {
            choices = options;
            getItems()
                    .setAll(options.stream()
                            .map(choice -> Ui.menuItem(labels.apply(choice), () -> chosen.accept(choice)))
                            .toList());
        }
        setText(labels.apply(value));
        return this;
    }
}

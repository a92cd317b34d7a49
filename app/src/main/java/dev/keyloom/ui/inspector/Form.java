package dev.keyloom.ui.inspector;

import atlantafx.base.theme.Styles;
import dev.keyloom.model.Figures;
import dev.keyloom.model.pattern.IntentText;
import dev.keyloom.ui.kit.Chooser;
import dev.keyloom.ui.kit.Field;
import dev.keyloom.ui.kit.Ui;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.event.ActionEvent;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** A column of controls that each know how to show the model again. */
final class Form extends VBox {
    private static final PseudoClass LONG = PseudoClass.getPseudoClass("long");

    private final List<Runnable> refreshers = new ArrayList<>();

    void add(Node... nodes) {
        getChildren().addAll(nodes);
    }

    /** Runs something now, and at every refresh. */
    void keep(Runnable refresher) {
        refreshers.add(refresher);
        refresher.run();
    }

    void refresh() {
        List.copyOf(refreshers).forEach(Runnable::run);
    }

    Field showing(Field field, Supplier<String> text) {
        keep(() -> field.show(text.get()));
        return field;
    }

    /** A part whose controls depend on something. While that stays equal they are only refreshed, and keep the keyboard. */
    <K> void addSection(Supplier<K> shape, BiConsumer<Form, K> builder) {
        Form section = Ui.styled(new Form(), "section");
        var builtFor = new AtomicReference<Optional<K>>(Optional.empty());
        add(section);
        keep(() -> {
            K now = shape.get();
            if (builtFor.getAndSet(Optional.of(now)).equals(Optional.of(now))) {
                section.refresh();
                return;
            }
            String focused =
                    section.isFocusWithin() ? getScene().getFocusOwner().getId() : null;
            List<Node> old = List.copyOf(section.getChildren());
            section.refreshers.clear();
            builder.accept(section, now);
            // The keyboard moves before the old field goes, or it would fall to some other control.
            section.getChildren().stream()
                    .skip(old.size())
                    .map(node -> focused == null ? null : node.lookup("#" + focused))
                    .filter(Objects::nonNull)
                    .findFirst()
                    .ifPresent(Node::requestFocus);
            section.getChildren().removeAll(old);
            Ui.show(section, !section.getChildren().isEmpty());
        });
    }

    /** A name to edit, after a mark or an icon. */
    void addTitle(Node mark, String kind, Supplier<String> name, Consumer<String> rename) {
        Field title = showing(
                Field.line("name", kind + " name", text -> rename.accept(text.strip()))
                        .prompting(kind),
                name);
        keep(() -> title.pseudoClassStateChanged(LONG, name.get().length() > 24));
        add(Ui.row("title-row", mark, Ui.growing(Ui.styled(title, "title-field"))));
    }

    void addDescription(Supplier<String> text, Consumer<String> describe) {
        int rows = Math.clamp(text.get().length() / 34 + text.get().lines().count(), 1, 10);
        add(showing(
                Ui.styled(
                        Field.lines("description", "Description", rows, describe)
                                .prompting("Add a description"),
                        "description"),
                text));
    }

    /** A heading with buttons at its end. */
    void addHeading(String title, Node... buttons) {
        HBox row = Ui.row("heading-row", Ui.heading(title), Ui.spacer());
        row.getChildren().addAll(buttons);
        add(row);
    }

    void addFact(String name, Supplier<String> value) {
        Label label = Ui.label("");
        keep(() -> label.setText(value.get()));
        add(Ui.fact(name, label));
    }

    /** A line that is there only while there is something to say. */
    void addMessage(String styleClass, Supplier<String> text) {
        Label label = Ui.paragraph("", styleClass);
        keep(() -> Ui.say(label, text.get()));
        add(label);
    }

    /** A short field beside its label. */
    Field addText(String label, Supplier<String> text, Consumer<String> accept) {
        Field field = showing(Field.line(idOf(label), label, typed -> accept.accept(typed.strip())), text);
        addBeside(label, Ui.styled(field, "mono"));
        return field;
    }

    /** A field for an expression, which needs the whole width, beneath its label. */
    Field addCode(String label, Supplier<String> text, Consumer<String> accept) {
        Field field = showing(Field.line(idOf(label), label, typed -> accept.accept(typed.strip())), text);
        add(Ui.column("labelled", Ui.label(label, "muted"), Ui.styled(field, "mono")));
        return field;
    }

    Field addNames(String label, Supplier<List<String>> names, Consumer<List<String>> accept) {
        return addText(label, () -> String.join(", ", names.get()), text -> accept.accept(IntentText.names(text)));
    }

    Field addFigure(String label, Supplier<Optional<BigDecimal>> figure, Consumer<Optional<BigDecimal>> accept) {
        return addText(label, () -> Figures.text(figure.get()), text -> accept.accept(Figures.parse(text)));
    }

    Field addLimit(String label, int most, Supplier<OptionalInt> limit, Consumer<OptionalInt> accept) {
        return addText(
                label, () -> Figures.text(limit.get()), text -> accept.accept(Figures.wholeNumber(text, 1, most)));
    }

    <T> void addChoice(
            String label,
            Supplier<List<T>> choices,
            Function<T, String> labels,
            Supplier<T> current,
            Consumer<T> chosen) {
        Chooser<T> chooser = Ui.named(new Chooser<>(labels, chosen), idOf(label), label);
        keep(() -> chooser.show(choices.get(), current.get()));
        addBeside(label, chooser);
    }

    /** A choice of names, or of none, which is the empty string. */
    void addName(
            String label,
            String none,
            Supplier<List<String>> names,
            Supplier<String> current,
            Consumer<String> chosen) {
        addChoice(
                label,
                () -> Stream.concat(Stream.of(""), names.get().stream()).toList(),
                name -> name.isEmpty() ? none : name,
                current,
                chosen);
    }

    CheckBox checkBox(String label, BooleanSupplier on, Consumer<Boolean> turn) {
        CheckBox box = Ui.named(new CheckBox(label), idOf(label), label);
        box.setOnAction(_ -> turn.accept(box.isSelected()));
        keep(() -> box.setSelected(on.getAsBoolean()));
        return box;
    }

    /** A field that hands over each text that is entered, and is then empty for the next. */
    void addEntry(String id, String prompt, Consumer<String> accept) {
        Field field = Field.line(
                        id,
                        prompt,
                        text -> Optional.of(text.strip())
                                .filter(entered -> !entered.isEmpty())
                                .ifPresent(accept))
                .prompting(prompt);
        field.addEventHandler(ActionEvent.ACTION, _ -> field.reset(""));
        keep(() -> field.show(""));
        add(Ui.styled(field, "entry"));
    }

    void addDelete(String label, Runnable delete) {
        add(Ui.row(
                "pane-footer",
                Ui.named(
                        Ui.button(Feather.TRASH_2, label, delete, Styles.DANGER, Styles.BUTTON_OUTLINED),
                        "delete",
                        label)));
    }

    private void addBeside(String label, Region control) {
        control.setMinWidth(0);
        HBox row = Ui.row("setting", Ui.label(label, "muted", "setting-label"), Ui.growing(control));
        row.setAlignment(Pos.TOP_LEFT);
        add(row);
    }

    private static String idOf(String label) {
        return "set-" + label.toLowerCase(Locale.ROOT).replaceAll("\\W+", "-");
    }
}

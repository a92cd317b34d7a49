package dev.keyloom.ui.playground;

import atlantafx.base.theme.Styles;
import dev.keyloom.model.Key;
import dev.keyloom.model.Table;
import dev.keyloom.run.form.Action;
import dev.keyloom.run.form.Call;
import dev.keyloom.run.form.Place;
import dev.keyloom.run.form.Slot;
import dev.keyloom.run.form.SortTest;
import dev.keyloom.run.form.Verb;
import dev.keyloom.store.dynamo.value.ValueType;
import dev.keyloom.ui.kit.Chooser;
import dev.keyloom.ui.kit.Ui;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import javafx.geometry.VPos;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.TextField;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The fields of one action of the request form. A field keeps its node while others come and go around it. */
final class ActionFields extends FlowPane {
    private static final double CHARACTER_WIDTH = 7.3;
    private static final double WIDEST = 720;
    private static final double WIDE = 250;
    private static final double MEDIUM = 170;
    private static final double NARROW = 84;

    private final Consumer<UnaryOperator<Action>> change;
    private final Map<Place, TextField> inputs = new HashMap<>();
    private final Map<Place, Node> boxes = new HashMap<>();
    private final Chooser<SortTest> sortTest;
    private final VBox sortTestBox;
    private final HBox switches = Ui.row("switches");
    private UnaryOperator<String> keyLabels = name -> name;

    ActionFields(Consumer<UnaryOperator<Action>> change) {
        this.change = change;
        getStyleClass().add("action-fields");
        setRowValignment(VPos.BOTTOM);
        sortTest = Ui.named(
                new Chooser<>(SortTest::label, test -> change.accept(action -> action.withSortTest(test))),
                "sort-test",
                "Sort key test");
        sortTestBox = Ui.column("labelled", Ui.label("Sort key", "caption"), sortTest);
    }

    void show(Call call, Action action, Table table) {
        var wanted = new ArrayList<Node>();
        if (action.verb().hasKey()) {
            Key key = table.keyOf(action.source());
            keyLabels = table::keyLabel;
            key.partition().forEach(name -> wanted.add(box(new Place.KeyValue(name), action)));
            boolean tested = action.verb() == Verb.QUERY && !key.sort().isEmpty();
            if (tested) {
                ValueType type = table.keyType(key.sort().getLast());
                sortTest.show(SortTest.choicesFor(type), action.sortTest().forType(type));
                wanted.add(sortTestBox);
            }
            key.sort().stream()
                    .filter(_ -> action.verb() != Verb.SQL)
                    .forEach(name -> wanted.add(box(new Place.KeyValue(name), action)));
            if (tested && action.sortTest() == SortTest.BETWEEN) {
                wanted.add(box(Slot.UPPER_BOUND, action));
            }
        }
        List<Slot> slots = call.slotsOf(action.verb());
        for (Slot slot : slots.stream().filter(each -> !each.isSwitch()).toList()) {
            wanted.add(box(slot, action));
            action.placeholdersIn(slot).stream()
                    .map(placeholder -> box(placeholder, action))
                    .filter(box -> !wanted.contains(box))
                    .forEach(wanted::add);
        }
        arrange(getChildren(), wanted);
        arrange(
                switches.getChildren(),
                slots.stream()
                        .filter(Slot::isSwitch)
                        .filter(slot -> slot != Slot.DESCENDING
                                || !table.keyOf(action.source()).sort().isEmpty())
                        .map(slot -> box(slot, action))
                        .toList());
    }

    /** Moves as few nodes as it can: taking one out of the scene would take the keyboard from it. */
    private static void arrange(List<Node> children, List<Node> wanted) {
        children.retainAll(wanted);
        for (int i = 0; i < wanted.size(); i++) {
            if (i == children.size() || !children.get(i).equals(wanted.get(i))) {
                children.remove(wanted.get(i));
                children.add(i, wanted.get(i));
            }
        }
    }

    /** The on-or-off fields, which have room beside the name of the call. */
    Node switches() {
        return switches;
    }

    void markWrong(@Nullable Place wrong) {
        inputs.forEach((place, input) -> input.pseudoClassStateChanged(Styles.STATE_DANGER, place.equals(wrong)));
    }

    private Node box(Place place, Action action) {
        Node box = boxes.computeIfAbsent(place, this::newBox);
        String text = action.text(place);
        if (box instanceof CheckBox check) {
            check.setSelected(!text.isEmpty());
        } else if (inputs.get(place) instanceof TextField input
                && !input.getText().equals(text)) {
            input.setText(text);
        }
        return box;
    }

    private Node newBox(Place place) {
        return switch (place) {
            case Place.KeyValue(var attribute) -> textBox(place, keyLabels.apply(attribute), "", MEDIUM);
            case Place.Placeholder placeholder ->
                textBox(
                        place,
                        placeholder.text(),
                        placeholder.isName() ? placeholder.text().substring(1) : "text, 5, \"5\"",
                        120);
            case Slot slot
            when slot.isSwitch() -> {
                var check = new CheckBox(slot.label());
                check.setOnAction(_ -> change.accept(action -> action.with(slot, check.isSelected() ? "on" : "")));
                yield check;
            }
            case Slot slot -> textBox(place, slot.label(), slot.example(), widthOf(slot));
        };
    }

    private static double widthOf(Slot slot) {
        return switch (slot) {
            case ITEM, DOCUMENT -> 2 * WIDE;
            case SQL -> WIDE + MEDIUM;
            case UPDATE, FILTER, CONDITION, PATCH, PREDICATE -> WIDE;
            case PROJECTION, IF_MATCH, UPPER_BOUND -> MEDIUM;
            case LIMIT, SEGMENT, TOTAL_SEGMENTS, DESCENDING, CONSISTENT -> NARROW;
        };
    }

    private Node textBox(Place place, String label, String example, double width) {
        TextField input = Ui.named(Ui.styled(new TextField(), "mono"), "form-" + label.replaceAll("\\W", ""), label);
        input.setPromptText(example);
        input.prefWidthProperty()
                .bind(input.textProperty()
                        .map(text -> Math.clamp(text.length() * CHARACTER_WIDTH + 24, width, WIDEST)));
        input.textProperty()
                .subscribe((_, text) ->
                        change.accept(action -> action.text(place).equals(text) ? action : action.with(place, text)));
        inputs.put(place, input);
        return Ui.column("labelled", Ui.label(label, "caption"), input);
    }
}

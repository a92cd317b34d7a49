package dev.keyloom.ui.inspector;

import static java.util.stream.Collectors.joining;

import dev.keyloom.model.Wording;
import dev.keyloom.model.pattern.Request;
import dev.keyloom.model.pattern.Step;
import dev.keyloom.run.Explanation;
import dev.keyloom.run.pattern.Instruction;
import dev.keyloom.run.pattern.ProgramText;
import dev.keyloom.ui.kit.CodeText;
import dev.keyloom.ui.kit.Ui;
import java.util.List;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;

/** Steps and requests as cards in the code face. */
final class StepCards {
    /** What fits across a card. A name beside a long verb would be broken in the middle. */
    private static final int LINE_LETTERS = 32;

    private StepCards() {}

    /** What a step will send. */
    static VBox of(Instruction instruction) {
        VBox card = Ui.column("step");
        if (instruction instanceof Instruction.Together) {
            card.getChildren().add(head(ProgramText.operation(instruction), ""));
            ProgramText.lines(instruction)
                    .forEach(line -> card.getChildren().add(line(line.label(), line.text(), true)));
        }
        for (Instruction part : instruction.parts()) {
            card.getChildren()
                    .add(
                            part.step() instanceof Request request
                                    ? head(
                                            part.equals(instruction)
                                                    ? ProgramText.call(part)
                                                    : Wording.word(request.kind()),
                                            String.join(", ", request.entities())
                                                    + (request.index().isEmpty() ? "" : " on " + request.index()))
                                    : head("Statement", ProgramText.action(part)));
            ProgramText.lines(part).forEach(line -> card.getChildren().add(line(line.label(), line.text(), true)));
        }
        return card;
    }

    /** What a request sent. */
    static VBox of(Explanation.Step step) {
        VBox card = Ui.column("step", head(step.verb(), step.source().label()));
        step.lines().forEach(line -> card.getChildren().add(line(line.label(), line.text(), false)));
        return card;
    }

    /** A written step that cannot run. */
    static VBox faulty(Step step, String reason) {
        String what = step.requests().stream()
                .map(request -> Wording.word(request.kind()) + " " + String.join(", ", request.entities()))
                .collect(joining(", "));
        return Ui.column("step", head("", what.isBlank() ? "Step" : what), Ui.paragraph(reason, "refusal"));
    }

    static Node line(String label, String text, boolean isTemplate) {
        String shown = Ui.oneLine(text);
        TextFlow flow = Ui.growing(Ui.styled(new TextFlow(), "code-text"));
        flow.getChildren()
                .setAll(isTemplate ? CodeText.stretches(shown) : List.of(Ui.styled(new Text(shown), "literal")));

        flow.setMinWidth(0);
        HBox row = Ui.row("step-line", Ui.unshrinkable(Ui.label(Ui.oneLine(label, 18), "step-label")), flow);
        row.setAlignment(Pos.BASELINE_LEFT);
        return row;
    }

    private static Node head(String verb, String subject) {
        if (verb.length() + subject.length() >= LINE_LETTERS && verb.length() > LINE_LETTERS / 2) {
            return new VBox(Ui.label(verb, "verb"), Ui.paragraph(subject));
        }
        HBox row = Ui.row("step-line", Ui.paragraph(subject));
        if (!verb.isEmpty()) {
            row.getChildren().addFirst(Ui.unshrinkable(Ui.label(verb, "verb")));
        }
        row.setAlignment(Pos.TOP_LEFT);
        return row;
    }
}

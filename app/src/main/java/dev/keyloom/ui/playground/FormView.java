package dev.keyloom.ui.playground;

import dev.keyloom.model.Lists;
import dev.keyloom.run.form.Action;
import dev.keyloom.run.form.Call;
import dev.keyloom.run.form.RequestForm;
import dev.keyloom.run.form.Verb;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.ui.kit.Changes;
import dev.keyloom.ui.kit.Chooser;
import dev.keyloom.ui.kit.Segments;
import dev.keyloom.ui.kit.Ui;
import dev.keyloom.ui.session.Session;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The request form: which call, on what, and the fields of one of its actions at a time. */
final class FormView extends VBox {
    private static final int MOST_SEGMENTS = 4;

    private final Session session;
    private final ObjectProperty<RequestForm> form;
    private final ReadOnlyObjectProperty<Result> result;
    private final Chooser<Call> call;
    private final Chooser<Verb> verb = Ui.named(
            new Chooser<>(Verb::label, chosen -> change(action -> action.withVerb(chosen))), "form-verb", "Action");
    private final Chooser<Source> source = Ui.named(
            new Chooser<>(Source::label, chosen -> change(action -> action.withSource(chosen))),
            "form-source",
            "Table or index");
    private final Segments<Integer> numbers = new Segments<>(number -> Integer.toString(number + 1), this::turnTo);
    private final Chooser<Integer> manyNumbers =
            Ui.named(new Chooser<>(number -> "Action " + (number + 1), this::turnTo), "form-action", "Action");
    private final Button remove = Ui.iconButton(Feather.TRASH_2, "Remove this action", this::removeAction);
    private final HBox actions = Ui.row(
            "actions",
            numbers,
            manyNumbers,
            Ui.named(Ui.iconButton(Feather.PLUS, "Add an action", this::addAction), "add-action", "Add an action"),
            remove);
    private final ActionFields fields = new ActionFields(this::change);
    private int current;

    FormView(Session session, PlaygroundViewModel model) {
        this.session = session;
        this.form = model.form();
        this.result = model.result();
        call = Ui.named(
                new Chooser<>(Call::label, chosen -> form.set(form.get().withCall(chosen))), "form-call", "Call");
        getStyleClass().add("request-form");
        getChildren()
                .addAll(
                        Ui.row("actions", call, actions, verb, Ui.label("on", "muted"), source, fields.switches()),
                        fields);
        Changes.listen(this::refresh, form, result, session.revision());
        refresh();
    }

    private void change(UnaryOperator<Action> edit) {
        List<Action> all = form.get().actions();
        Action changed = edit.apply(all.get(current));
        if (!changed.equals(all.get(current))) {
            form.set(form.get().withActions(Lists.replacing(all, current, changed)));
        }
    }

    private void turnTo(int number) {
        current = number;
        refresh();
    }

    private void addAction() {
        List<Action> all = form.get().actions();
        Action like = all.get(current);
        current = all.size();
        form.set(form.get()
                .withActions(Lists.plus(all, new Action(like.verb(), like.source(), like.sortTest(), Map.of()))));
    }

    private void removeAction() {
        form.set(form.get().withActions(Lists.without(form.get().actions(), current)));
    }

    private void refresh() {
        RequestForm request = form.get();
        if (!Call.allOf(session.model().target()).contains(request.call())) {
            form.set(RequestForm.querying(
                    PlaygroundViewModel.NO_SOURCE, session.model().target()));
            return;
        }
        current = Math.min(current, request.actions().size() - 1);
        Action action = request.actions().get(current);
        List<Source> sources = session.browsed().sources().stream()
                .filter(each -> each.index() == null || action.verb().readsIndexes())
                .toList();
        if (!sources.isEmpty() && action.source().equals(PlaygroundViewModel.NO_SOURCE)) {
            change(lost -> lost.withSource(sources.getFirst()));
            return;
        }
        call.show(Call.allOf(session.model().target()), request.call());
        verb.show(request.call().verbs(), action.verb());
        source.show(sources, action.source());
        List<Integer> positions =
                IntStream.range(0, request.actions().size()).boxed().toList();
        boolean isFew = positions.size() <= MOST_SEGMENTS;
        numbers.show(isFew ? positions : List.of(current), current);
        manyNumbers.show(positions, current);
        Ui.show(numbers, isFew);
        Ui.show(manyNumbers, !isFew);
        remove.setDisable(request.actions().size() == 1);
        Ui.show(verb, request.call().verbs().size() > 1);
        Ui.show(actions, request.call().hasManyActions());
        session.browsed().table(action.source().table()).ifPresent(table -> fields.show(request.call(), action, table));
        fields.markWrong(
                result.get() instanceof Result.Refused(var _, var _, var wrong)
                                && wrong != null
                                && wrong.action() == current
                        ? wrong.place()
                        : null);
    }
}

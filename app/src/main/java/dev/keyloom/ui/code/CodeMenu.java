package dev.keyloom.ui.code;

import dev.keyloom.exchange.code.Language;
import dev.keyloom.exchange.sheet.Clipping;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.run.form.FieldException;
import dev.keyloom.store.syntax.RefusedException;
import dev.keyloom.ui.kit.Clipboards;
import dev.keyloom.ui.kit.Ui;
import dev.keyloom.ui.session.Session;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;

/** "Copy as code", with the languages that suit the model. */
public record CodeMenu(Session session) {
    /** The supplier is asked when a language is chosen. What it gives runs on another thread. */
    public MenuButton button(String id, Supplier<Function<Language, String>> code) {
        MenuButton button = Ui.unshrinkable(Ui.named(new MenuButton("Copy as code"), id, "Copy as code"));
        button.getItems().addAll(items("", code));
        return button;
    }

    /** An item for each language, with some words before its name. */
    public List<MenuItem> items(String lead, Supplier<Function<Language, String>> code) {
        return Stream.of(Language.values())
                .filter(language -> language.suits(session.model().target()))
                .map(language -> Ui.menuItem(lead + language.label(), () -> copy(language, code.get())))
                .toList();
    }

    private void copy(Language language, Function<Language, String> code) {
        session.threads()
                .compute(
                        () -> code.apply(language),
                        text -> {
                            Clipboards.put(Clipping.ofText(text));
                            session.tell(
                                    "Copied as %s, for the data layer that Export writes".formatted(language.label()));
                        },
                        failure -> {
                            if (failure instanceof DesignException
                                    || failure instanceof RefusedException
                                    || failure instanceof FieldException) {
                                session.notice()
                                        .set(new Session.Notice("Nothing was copied. " + failure.getMessage(), true));
                            } else {
                                session.failed(failure);
                            }
                        });
    }
}

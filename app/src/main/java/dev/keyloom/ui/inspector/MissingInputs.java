package dev.keyloom.ui.inspector;

import dev.keyloom.ui.kit.Ui;
import dev.keyloom.ui.session.Address;
import dev.keyloom.ui.session.InputPlaces;
import dev.keyloom.ui.session.Session;
import java.util.List;
import java.util.function.Supplier;

/** What the forecast lacks for a figure, with a link to where each input is declared. */
record MissingInputs(Session session, String lead, Supplier<List<String>> inputs) {
    void addTo(Form form) {
        form.addSection(
                inputs,
                (section, missing) -> missing.forEach(input -> {
                    section.add(Ui.paragraph(lead + input + ".", "muted"));
                    InputPlaces.of(input, session.model())
                            .ifPresent(place -> section.add(Ui.named(
                                    Ui.link(
                                            place instanceof Address.OfAttribute
                                                    ? "List them, or mark it unique"
                                                    : "Declare it",
                                            () -> session.navigation().select(place)),
                                    "declare-input",
                                    "Declare " + input)));
                }));
    }
}

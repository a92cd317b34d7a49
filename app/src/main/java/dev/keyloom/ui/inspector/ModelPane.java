package dev.keyloom.ui.inspector;

import dev.keyloom.exchange.Origin;
import dev.keyloom.model.EditRefusedException;
import dev.keyloom.model.Footprint;
import dev.keyloom.model.Wording;
import dev.keyloom.ui.kit.Ui;
import dev.keyloom.ui.session.Address;
import dev.keyloom.ui.session.Session;
import javafx.scene.layout.Region;
import org.kordamp.ikonli.feather.Feather;

/** The model as a whole: its name and description, and where it lives. */
final class ModelPane implements Inspector.Pane {
    private final Form form = new Form();

    ModelPane(Session session) {
        form.addTitle(Ui.icon(Feather.LAYERS), "Model", () -> session.model().name(), name -> {
            if (name.isEmpty()) {
                throw new EditRefusedException("The model needs a name");
            }
            session.edit("Rename model", model -> model.withName(name));
        });
        form.addDescription(
                () -> session.model().description(),
                text -> session.edit("Describe model", model -> model.withDescription(text)));
        form.add(Ui.heading("Contents"));
        form.addFact("Target", () -> session.model().target().label());
        form.addFact(
                Wording.capitalised(session.model().target().table()) + "s",
                () -> Wording.number(session.model().tables().size()));
        if (session.model().target().hasIndexes()) {
            form.addFact(
                    "Indexes",
                    () -> Wording.number(session.model().sources().size()
                            - session.model().tables().size()));
        } else {
            form.addFact(
                    "Least throughput",
                    () -> Wording.number(session.model().tables().stream()
                                    .mapToLong(table ->
                                            Footprint.of(session.model(), table).leastUnitsPerSecond())
                                    .sum())
                            + " RU/s");
        }
        form.addFact("Entities", () -> Wording.number(session.model().entities().size()));
        form.addFact(
                "Access patterns",
                () -> Wording.number(session.model().patterns().size()));
        form.addFact("Sample items", () -> Wording.number(session.sample().get().itemCount()));
        form.addHeading("In production");
        form.addFigure(
                        "Months",
                        () -> session.model().scale().horizonMonths(),
                        months -> session.edit(
                                "Change horizon",
                                model -> model.withScale(model.scale().withHorizonMonths(months))))
                .prompting("until the counts hold");
        form.addFigure(
                        "Peak factor",
                        () -> session.model().scale().peakToAverage(),
                        factor -> session.edit(
                                "Change peak factor",
                                model -> model.withScale(model.scale().withPeakToAverage(factor))))
                .prompting("peak over average");
        form.addHeading("Findings");
        form.addFigure(
                        "Warn from",
                        () -> session.model().scale().warnFrom(),
                        share -> session.edit(
                                "Change warning line",
                                model -> model.withScale(model.scale().withWarnFrom(share))))
                .prompting("0.7 of a limit");
        form.addFigure(
                        "Frequent",
                        () -> session.model().scale().frequent(),
                        rate -> session.edit(
                                "Change what is frequent",
                                model -> model.withScale(model.scale().withFrequent(rate))))
                .prompting("1 call a second");
        form.add(Ui.heading("File"));
        form.addMessage("muted", () -> switch (session.workspace().file().origin()) {
            case Origin.ModelFile(var file, var _) -> file.toString();
            case Origin.Imported(var file, var format) ->
                "Imported from the %s file %s, which stays as it is. Save makes a model file."
                        .formatted(format, file.getFileName());
            case Origin.Unsaved _ -> "None yet. Save makes a model file to keep in git.";
        });
    }

    @Override
    public Region node() {
        return form;
    }

    @Override
    public boolean update(Address address) {
        form.refresh();
        return address instanceof Address.WholeModel;
    }
}

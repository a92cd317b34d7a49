package dev.keyloom.ui.shell;

import dev.keyloom.exchange.Origin;
import dev.keyloom.exchange.data.DataFormat;
import dev.keyloom.exchange.data.Destination;
import dev.keyloom.model.Wording;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.model.file.FileException;
import dev.keyloom.run.Sample;
import dev.keyloom.ui.data.GenerateCard;
import dev.keyloom.ui.data.GenerateViewModel;
import dev.keyloom.ui.data.LoadCard;
import dev.keyloom.ui.data.LoadViewModel;
import dev.keyloom.ui.kit.Busy;
import dev.keyloom.ui.kit.Command;
import dev.keyloom.ui.kit.Overlay;
import dev.keyloom.ui.kit.Ui;
import dev.keyloom.ui.session.Session;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Loading a user's files into one window's data, and writing that data out. */
record DataActions(Session session, MainWindow window, FileDialogs dialogs, Overlay overlay, Busy writing) {
    List<Command> commands() {
        return Stream.concat(
                        Stream.of(Command.of("Load Data…", this::load)
                                .on("Shortcut+L")
                                .when(() -> session.navigation().table().isPresent())),
                        Stream.of(DataFormat.values()).map(this::exportAs))
                .toList();
    }

    /** Of the selected entity, or else of the table in view. */
    Command exportAs(DataFormat format) {
        return Command.of("Export Items as " + format.label() + "…", () -> export(format))
                .when(() -> session.navigation().destination().isPresent()
                        && !session.connecting().isConnected());
    }

    void generate() {
        var card = new GenerateCard(new GenerateViewModel(session), overlay::close);
        overlay.openForm(card, card.firstControl());
    }

    private void load() {
        List<Path> files = session.attempt(session.scratching()::requireNone)
                        && session.attempt(session::requireNoConnection)
                ? dialogs.chooseSeveral(window.stage(), "Load CSV, JSON, JSON Lines or DynamoDB JSON", window.file())
                : List.of();
        if (!files.isEmpty()) {
            var card = new LoadCard(new LoadViewModel(session, files), overlay::close);
            overlay.openForm(card, card.firstControl());
        }
    }

    private void export(DataFormat format) {
        Destination from = session.navigation().destination().orElseThrow();
        Sample data = session.shown().get();
        Origin origin = session.workspace().file().origin();
        dialogs.chooseToSave(
                        window.stage(), "Export the items of " + from.name(), window.file(), format.fileNameFor(from))
                .ifPresent(file -> {
                    writing.start("Exporting");
                    session.threads()
                            .compute(
                                    () -> {
                                        origin.requireSpared(file);
                                        return format.write(data, from, file);
                                    },
                                    count -> {
                                        writing.stop();
                                        session.tell("Exported %s of %s to %s"
                                                .formatted(Wording.count(count, "item"), from.name(), file));
                                    },
                                    failure -> {
                                        writing.stop();
                                        if (failure instanceof FileException || failure instanceof DesignException) {
                                            overlay.tell(
                                                    "The items were not exported",
                                                    Ui.paragraph(String.valueOf(failure.getMessage())));
                                        } else {
                                            session.failed(failure);
                                        }
                                    });
                });
    }
}

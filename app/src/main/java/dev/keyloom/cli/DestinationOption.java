package dev.keyloom.cli;

import dev.keyloom.exchange.data.Destination;
import dev.keyloom.model.Model;
import dev.keyloom.model.Table;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Lets a command name the table or the entity whose data it is about. */
final class DestinationOption {
    @Option(names = "--table", paramLabel = "T", description = "The table or container, whose rows are whole items.")
    private @Nullable String table;

    @Option(
            names = "--entity",
            paramLabel = "E",
            description = "The entity, whose rows are its values without the keys that are built from them.")
    private @Nullable String entity;

    /** What was named, or else the model's only table. */
    Optional<Destination> in(Model model) {
        return Optional.ofNullable(entity)
                .map(name -> Destination.of(model, name, true))
                .or(() -> Optional.ofNullable(table)
                        .or(() -> model.tables().stream()
                                .map(Table::name)
                                .findFirst()
                                .filter(_ -> model.tables().size() == 1))
                        .map(name -> Destination.of(model, name, false)));
    }
}

package dev.keyloom.cli;

import dev.keyloom.connect.Connection;
import dev.keyloom.model.Model;
import java.time.InstantSource;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Lets a command run on a real service in place of the sample. */
final class RemoteOption {
    @Mixin
    private ConnectionOption place = new ConnectionOption();

    @Option(names = "--unlock", description = "Let it write to the service, which is otherwise only read.")
    private boolean unlocks;

    @Option(names = "--scan", description = "Let it scan a table or ask every partition of the service.")
    private boolean allowsScans;

    boolean isGiven() {
        return place.isGiven() || unlocks || allowsScans;
    }

    boolean allowsScans() {
        return allowsScans;
    }

    Connection to(Model model, InstantSource clock) {
        Connection connection = place.to(model.target(), model.name(), clock);
        connection.setUnlocked(unlocks);
        return connection;
    }
}

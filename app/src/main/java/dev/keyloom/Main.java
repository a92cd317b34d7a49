package dev.keyloom;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keyloom.cli.Host;
import dev.keyloom.cli.Keyloom;
import dev.keyloom.ui.Gui;
import java.io.PrintWriter;
import java.time.InstantSource;
import java.util.List;

/** Starts the command line, which may open the window. It must not extend JavaFX's Application. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        var out = new PrintWriter(System.out, false, UTF_8);
        var err = new PrintWriter(System.err, true, UTF_8);
        var host = new Host(models -> Gui.run(models, err), InstantSource.system());
        System.exit(Keyloom.run(List.of(arguments), out, err, host));
    }
}

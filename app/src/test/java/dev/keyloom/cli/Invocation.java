package dev.keyloom.cli;

import dev.keyloom.exchange.Opened;
import dev.keyloom.model.file.Json;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** One run of the command line, with the models that it asked the window to open. */
public record Invocation(int status, String out, String err, List<Opened> shown) {
    public static Invocation keyloom(Object... arguments) {
        var out = new StringWriter();
        var err = new StringWriter();
        var shown = new ArrayList<Opened>();
        Keyloom.Window window = models -> {
            shown.addAll(models);
            return 0;
        };
        int status = Keyloom.run(
                Stream.of(arguments).map(String::valueOf).toList(),
                new PrintWriter(out),
                new PrintWriter(err),
                new Host(window, Clock.fixed(Instant.EPOCH, ZoneOffset.UTC)));
        return new Invocation(status, out.toString(), err.toString(), shown);
    }

    JsonNode tree() {
        return Json.MAPPER.readTree(out);
    }
}

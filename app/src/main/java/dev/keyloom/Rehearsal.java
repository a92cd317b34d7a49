package dev.keyloom;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keyloom.cli.Host;
import dev.keyloom.cli.Keyloom;
import dev.keyloom.ui.Gui;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PipedReader;
import java.io.PipedWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.net.Socket;
import java.net.URI;
import java.time.InstantSource;
import java.util.List;

/**
 * The runs from which the installer makes Java's ahead-of-time caches. Java loads all of a cache at every start, so a
 * run does what most starts do and no more: it neither generates data nor connects to a service.
 */
public final class Rehearsal {
    private static final String MODEL = "sample:instagram";
    private static final String REQUEST = """
            POST / HTTP/1.1\r
            Host: 127.0.0.1\r
            X-Amz-Target: DynamoDB_20120810.ListTables\r
            Content-Length: 2\r
            Connection: close\r
            \r
            {}""";

    private static final PrintWriter ERR = new PrintWriter(System.err, true, UTF_8);
    private static final Host HOST = new Host(models -> Gui.rehearse(models, ERR), InstantSource.system());

    private Rehearsal() {}

    /** Takes "window" or "commands". */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        if (arguments[0].equals("window")) {
            run(Writer.nullWriter(), MODEL);
        } else {
            run(Writer.nullWriter(), "query", "sample:shop", "SELECT * FROM Shop WHERE PK = 'ORDER#1042'");
            run(Writer.nullWriter(), "check", MODEL);
            serve();
        }
        System.exit(0);
    }

    private static void serve() throws IOException, InterruptedException {
        var output = new PipedReader();
        var pipe = new PipedWriter(output);
        Thread server = Thread.ofPlatform().start(() -> run(pipe, "serve", MODEL, "--port", "0"));
        URI endpoint = URI.create(new BufferedReader(output).readLine().replace("listening on ", ""));
        try (var client = new Socket(endpoint.getHost(), endpoint.getPort())) {
            client.getOutputStream().write(REQUEST.getBytes(UTF_8));
            client.getInputStream().readAllBytes();
        }
        HOST.stop().countDown();
        server.join();
    }

    private static void run(Writer out, String... arguments) {
        int status = Keyloom.run(List.of(arguments), new PrintWriter(out), ERR, HOST);
        if (status != 0) {
            System.exit(status);
        }
    }
}

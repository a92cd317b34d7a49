package dev.keyloom.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class LargeLoadTest {
    private static final int ROWS = 1_000_000;

    @Test
    void aMillionRowsLoadUnderAHeapOf512Megabytes(@TempDir Path folder) throws IOException, InterruptedException {
        Path rows = folder.resolve("orders.csv");
        try (BufferedWriter out = Files.newBufferedWriter(rows)) {
            out.write("id,customerId,orderDate,note\n");
            for (long row = 0; row < ROWS; row++) {
                long order = row * 7919 % ROWS;
                out.write("x" + order + ",k" + order / 25 + ",2026-07-01T10:30:00,\"a note, of "
                        + Long.toHexString(row * row) + "\"\n");
            }
        }
        Path sandbox = folder.resolve("orders.sandbox");

        Process load = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx512m",
                        "-cp",
                        System.getProperty("java.class.path"),
                        dev.keyloom.Main.class.getName(),
                        "load",
                        "sample:cosmicworks",
                        rows.toString(),
                        "--entity",
                        "SalesOrder",
                        "--sandbox",
                        sandbox.toString())
                .redirectErrorStream(true)
                .start();

        assertThat(new String(load.getInputStream().readAllBytes(), UTF_8))
                .isEqualToIgnoringNewLines("1,000,000 items loaded");
        assertThat(load.waitFor()).isZero();
        assertThat(Invocation.keyloom(
                                "query",
                                "sample:cosmicworks",
                                "SELECT c.id FROM customer c WHERE c.id = 'x777777'",
                                "--sandbox",
                                sandbox,
                                "--json")
                        .tree()
                        .get("scanned")
                        .asInt())
                .isEqualTo(1);
    }
}

package dev.keyloom.cli;

import static dev.keyloom.cli.Invocation.keyloom;
import static dev.keyloom.model.Examples.json;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UsageTest {
    @ParameterizedTest
    @ValueSource(strings = {"info", "query", "import", "export"})
    void helpEndsWithAnExample(String command) {
        Invocation help = keyloom(command, "--help");
        assertThat(help.status()).isZero();
        assertThat(help.out()).contains("Usage: keyloom " + command).containsPattern("Example:\\s+keyloom " + command);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        info                                               | 2 | 'MODEL'. See 'keyloom info --help'
        info,sample:shop,--jsno                            | 2 | Unknown option
        inof,sample:shop                                   | 2 | inof: is neither a file nor a command
        info,missing.json                                  | 2 | missing.json: cannot be read
        missing.json                                       | 2 | missing.json: cannot be read
        info,sample:none                                   | 2 | there is sample:instagram, sample:shop
        export,sample:shop,--format,pdf,-o,x               | 2 | there is no format 'pdf'
        import,sample:shop,-o,missing/m.json               | 2 | m.json: cannot be written
        query,sample:shop,SELECT * FROM Shop,--table,Other | 2 | --table says Other
        query,sample:shop,                                 | 2 | sample:shop: ValidationException
        query,sample:shop,UPDATE Shop SET n = 1 WHERE PK = 'no' AND SK = 'such' | 1 | ConditionalCheckFailed
        """)
    void aFailureIsOneLineOnStderr(String arguments, int status, String message) {
        Invocation failed = keyloom((Object[]) arguments.split(",", -1));
        assertThat(failed.status()).isEqualTo(status);
        assertThat(failed.err()).startsWith("keyloom: ").contains(message).hasLineCount(1);
        assertThat(failed.out()).isEmpty();
    }

    @Test
    void aWrongStatementIsUnderlinedWhereItIsWrong() {
        Invocation failed = keyloom("query", "sample:shop", "SELECT *\nFORM Shop");
        assertThat(failed.status()).isEqualTo(2);
        assertThat(failed.err().lines())
                .hasSize(3)
                .endsWith("  FORM Shop", "  ^^^^")
                .first()
                .asString()
                .contains("line 2, column 1");
    }

    @Test
    void textQuotedFromAFileCannotBreakTheMessage(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("m.json"), json("{'keyloom': 1, 'two\\nlines': 1}"));
        assertThat(keyloom("info", file).err()).hasLineCount(1).contains("two\\u000alines");
    }

    @Test
    void aCommandLoadsNoJavaFxClass(@TempDir Path folder) throws IOException, InterruptedException {
        Path log = folder.resolve("classes.log");
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-verbose:class",
                        "-cp",
                        System.getProperty("java.class.path"),
                        "dev.keyloom.Main",
                        "query",
                        "sample:shop",
                        "SELECT * FROM Shop")
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertThat(process.waitFor(Duration.ofMinutes(1))).isTrue();
        } finally {
            process.destroy();
        }
        assertThat(process.exitValue()).isZero();
        assertThat(Files.readAllLines(log))
                .anyMatch(line -> line.contains("dev.keyloom.cli.QueryCommand"))
                .noneMatch(line -> line.contains("javafx."));
    }

    @Test
    void outputThatCannotBeWrittenIsAFailure() {
        var broken = new PrintWriter(Writer.nullWriter());
        broken.close();
        var err = new StringWriter();

        int status = Keyloom.run(
                List.of("info", "sample:shop"), broken, new PrintWriter(err), new Host(_ -> 0, Clock.systemUTC()));

        assertThat(status).isEqualTo(2);
        assertThat(err.toString()).contains("cannot be written");
    }
}

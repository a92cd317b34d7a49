package dev.keyloom.exchange.code;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import dev.keyloom.exchange.Models;
import dev.keyloom.exchange.Retarget;
import dev.keyloom.exchange.report.Report;
import dev.keyloom.model.Model;
import dev.keyloom.model.Target;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

/** Each project builds under its strict settings, and passes its own tests against the endpoint. */
@Tag("slow")
class GeneratedProjectsTest {
    private static final String PYTHON = "/usr/bin/python3";
    private static final String ON_COSMOS = "-on-cosmos";
    private static final List<String> ON_DYNAMODB =
            List.of("shop", "instagram", "counters", "library", "awkward-names", "helpdesk", "arcade", "tracker");
    static final List<String> DESIGNS = Stream.concat(
                    ON_DYNAMODB.stream(),
                    Stream.of(
                            "cosmicworks",
                            "cosmicworks-relational",
                            "library" + ON_COSMOS,
                            "awkward-names" + ON_COSMOS))
            .toList();

    @TempDir
    static Path typescript;

    @TempDir
    Path folder;

    @BeforeAll
    static void compileTheTypeScript() throws Exception {
        for (String design : DESIGNS) {
            Programs.write(
                    CodeExport.files(open(design), Language.TYPESCRIPT, new Report()), typescript.resolve(design));
        }
        Programs.compileTypeScript(typescript, DESIGNS.getFirst());
    }

    @ParameterizedTest
    @FieldSource("DESIGNS")
    void inTypeScript(String design) throws Exception {
        passes(design, Language.TYPESCRIPT);
    }

    @ParameterizedTest
    @FieldSource("DESIGNS")
    void inJava(String design) throws Exception {
        passes(design, Language.JAVA);
    }

    @ParameterizedTest
    @FieldSource("ON_DYNAMODB")
    void inPython(String design) throws Exception {
        passes(design, Language.PYTHON);
        assertThat(Programs.build(
                        folder,
                        PYTHON,
                        "-m",
                        "mypy",
                        "--cache-dir",
                        typescript.resolve("mypy").toString(),
                        "."))
                .startsWith("Success");
    }

    @ParameterizedTest
    @EnumSource
    void whatABatchLeavesUnprocessedIsSentAgain(Language language) throws Exception {
        try (Served served = Served.of(open("library"));
                var proxy = new StingyProxy(served.uri())) {
            assertThat(testsPassed("library", language, proxy.uri())).isGreaterThan(examplesOf(served.model()));
            assertThat(proxy.withheld()).isGreaterThanOrEqualTo(2);
        }
    }

    @Test
    void mavenBuildsAndTestsTheJavaProject() throws Exception {
        try (Served served = Served.of(open("instagram"))) {
            Programs.write(CodeExport.files(served.model(), Language.JAVA, new Report()), folder);
            assertThat(Programs.run(folder, served.uri(), 0, List.of("mvn", "-B", "test")))
                    .containsPattern("Tests run: [1-9]\\d+, Failures: 0, Errors: 0, Skipped: 0");
        }
    }

    private void passes(String design, Language language) throws Exception {
        try (Served served = Served.of(open(design))) {
            assertThat(testsPassed(design, language, served.uri())).isGreaterThanOrEqualTo(examplesOf(served.model()));
        }
    }

    /** None may fail. */
    private long testsPassed(String design, Language language, URI endpoint) throws Exception {
        return switch (language) {
            case TYPESCRIPT ->
                numberAfter(
                        "# pass ",
                        Programs.run(
                                typescript,
                                endpoint,
                                0,
                                List.of(
                                        "node",
                                        "--test",
                                        "--test-reporter=tap",
                                        "dist/" + design + "/test/examples.test.js")));
            case PYTHON -> {
                Programs.write(CodeExport.files(open(design), language, new Report()), folder);
                yield numberAfter("Ran ", Programs.run(folder, endpoint, 0, List.of(PYTHON, "-m", "unittest")));
            }
            case JAVA -> javaTestsPassed(open(design), endpoint);
        };
    }

    private long javaTestsPassed(Model model, URI endpoint) throws Exception {
        String property = model.target() == Target.COSMOS ? "COSMOS_ENDPOINT" : "DYNAMODB_ENDPOINT";
        System.setProperty(property, endpoint.toString());
        try (CompiledJava java = CompiledJava.of(model, folder)) {
            var listener = new SummaryGeneratingListener();
            LauncherFactory.create()
                    .execute(
                            LauncherDiscoveryRequestBuilder.request()
                                    .selectors(selectClass(java.type("ExamplesTest")))
                                    .build(),
                            listener);
            assertThat(listener.getSummary().getFailures())
                    .extracting(failure -> failure.getTestIdentifier().getDisplayName() + ": " + failure.getException())
                    .isEmpty();
            return listener.getSummary().getTestsSucceededCount();
        } finally {
            System.clearProperty(property);
        }
    }

    private static long numberAfter(String words, String printed) {
        return Pattern.compile("(?m)^" + words + "(\\d+)")
                .matcher(printed)
                .results()
                .mapToLong(found -> Long.parseLong(found.group(1)))
                .sum();
    }

    private static long examplesOf(Model model) {
        return model.patterns().stream()
                .mapToLong(pattern -> pattern.examples().size())
                .sum();
    }

    private static Model open(String design) {
        if (design.endsWith(ON_COSMOS)) {
            return Retarget.of(open(design.replace(ON_COSMOS, "")), new Report());
        }
        return Models.open(Stream.of("code", "designs")
                        .map(kind -> "src/test/resources/%s/%s.keyloom.json".formatted(kind, design))
                        .filter(file -> Files.exists(Path.of(file)))
                        .findFirst()
                        .orElse("sample:" + design))
                .model();
    }
}

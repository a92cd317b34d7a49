package dev.keyloom.cli;

import dev.keyloom.check.Finding;
import dev.keyloom.check.Review;
import dev.keyloom.model.Wording;
import dev.keyloom.model.file.Json;
import dev.keyloom.run.Sample;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "check",
        description = "Runs every example, and lists the findings. The status is 1 if any is an error.",
        footer = "  keyloom check sample:instagram")
final class CheckCommand extends Subcommand {
    private enum Style {
        TEXT,
        JSON
    }

    @Parameters(paramLabel = "MODEL", description = Keyloom.MODEL_HELP)
    private String model = "";

    @Option(names = "--format", paramLabel = "FORMAT", description = "text or json.")
    private Style format = Style.TEXT;

    @Option(names = "--json", description = "The same as --format json.")
    private boolean json;

    @Override
    int execute() {
        Review review = Review.of(Sample.of(open(model)));
        if (json || format == Style.JSON) {
            out().print(Json.indented(tree(review)));
        } else {
            print(review);
        }
        return review.errors() == 0 ? 0 : Keyloom.ANSWER_IS_NO;
    }

    private void print(Review review) {
        for (Finding finding : review.findings()) {
            out().println(Terminal.printable("%s [%s] %s: %s"
                    .formatted(
                            Wording.word(finding.severity()),
                            finding.rule().id(),
                            finding.subject().label(),
                            finding.message())));
            finding.evidence().forEach(line -> out().println("    " + Terminal.printable(line)));
        }
        out().printf(
                        "%s%s passed, %s failed. %s, %s%n",
                        review.findings().isEmpty() ? "" : System.lineSeparator(),
                        Wording.count(review.examplesPassed(), "example"),
                        Wording.number(review.examplesFailed()),
                        Wording.count(review.errors(), "error"),
                        Wording.count(review.findings().size() - review.errors(), "warning"));
    }

    private static ObjectNode tree(Review review) {
        ObjectNode root = Json.MAPPER.createObjectNode();
        root.putObject("examples").put("passed", review.examplesPassed()).put("failed", review.examplesFailed());
        ArrayNode findings = root.putArray("findings");
        for (Finding finding : review.findings()) {
            finding.evidence()
                    .forEach(findings.addObject()
                            .put("rule", finding.rule().id())
                            .put("severity", Wording.word(finding.severity()))
                            .put("subject", finding.subject().label())
                            .put("message", finding.message())
                            .putArray("evidence")::add);
        }
        return root;
    }
}

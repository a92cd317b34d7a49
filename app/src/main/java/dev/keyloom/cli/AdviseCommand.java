package dev.keyloom.cli;

import static java.util.stream.Collectors.joining;

import dev.keyloom.check.Review;
import dev.keyloom.check.advice.KeyAdvice;
import dev.keyloom.check.advice.Proposal;
import dev.keyloom.check.finding.Subject;
import dev.keyloom.exchange.ExportFormat;
import dev.keyloom.exchange.Opened;
import dev.keyloom.model.Wording;
import dev.keyloom.model.file.Json;
import dev.keyloom.run.Sample;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "advise",
        description =
                "Proposes keys for the entities that have none, and for the patterns that no key serves well. The best come first.",
        footer = "  keyloom advise draft.keyloom.json --take -o keyed.keyloom.json")
final class AdviseCommand extends Subcommand {
    @Parameters(paramLabel = "MODEL", description = Keyloom.MODEL_HELP)
    private String model = "";

    @Option(names = "--take", description = "Take the first advice each time, until there is none left.")
    private boolean take;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "MODEL",
            description = "With --take, the model file to write.")
    private Optional<Path> output = Optional.empty();

    @Option(names = "--json", description = "Print the advice as one JSON value.")
    private boolean json;

    @Override
    int execute() {
        if (output.isPresent() && !take) {
            throw badUsage("there is a model to write only with --take");
        }
        Opened opened = opened(model);
        Review review = Review.of(Sample.of(opened.model()));
        List<Proposal> proposals = take
                ? KeyAdvice.takeAll(review)
                : KeyAdvice.subjectsIn(review).stream()
                        .flatMap(subject -> KeyAdvice.on(subject, review).stream())
                        .toList();
        output.ifPresent(file -> {
            ExportFormat.KEYLOOM.requireOriginalSpared(opened.origin(), file);
            save(
                    proposals.isEmpty()
                            ? opened.model()
                            : proposals.getLast().outcome().model(),
                    file);
        });
        List<String> unhelped =
                KeyAdvice.subjectsIn(
                                take && !proposals.isEmpty()
                                        ? proposals.getLast().outcome().after()
                                        : review)
                        .stream()
                        .filter(subject -> take
                                || proposals.stream()
                                        .noneMatch(
                                                proposal -> proposal.subject().equals(subject)))
                        .map(Subject::label)
                        .toList();
        if (json) {
            out().print(Json.indented(tree(proposals, unhelped)));
        } else {
            print(proposals, unhelped);
        }
        return 0;
    }

    private void print(List<Proposal> proposals, List<String> unhelped) {
        for (Proposal proposal : proposals) {
            out().println(Terminal.printable(proposal.subject().label() + ": " + proposal.title()
                    + proposal.monthly().stream()
                            .mapToObj(dollars -> " (" + Wording.dollars(dollars) + " a month)")
                            .collect(joining())));
            Stream.concat(proposal.lines().stream(), proposal.outcome().notes().stream())
                    .forEach(line -> out().println("    " + Terminal.printable(line)));
        }
        unhelped.forEach(subject -> out().println(
                        Terminal.printable(subject + ": none of the keys that were tried serves it without an error")));
        if (proposals.isEmpty() && unhelped.isEmpty()) {
            out().println("There is no advice to give");
        }
    }

    private static ObjectNode tree(List<Proposal> proposals, List<String> unhelped) {
        ObjectNode root = Json.MAPPER.createObjectNode();
        ArrayNode all = root.putArray("advice");
        for (Proposal proposal : proposals) {
            ObjectNode node =
                    all.addObject().put("subject", proposal.subject().label()).put("title", proposal.title());
            proposal.monthly().ifPresent(dollars -> node.put("monthly", dollars));
            proposal.lines().forEach(node.putArray("reasons")::add);
            proposal.outcome().notes().forEach(node.putArray("notes")::add);
        }
        unhelped.forEach(root.putArray("withoutAdvice")::add);
        return root;
    }
}

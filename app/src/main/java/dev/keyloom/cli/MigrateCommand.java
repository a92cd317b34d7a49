package dev.keyloom.cli;

import static java.util.stream.Collectors.joining;

import dev.keyloom.exchange.Export;
import dev.keyloom.exchange.code.MigrationProgram;
import dev.keyloom.forecast.MigrationCost;
import dev.keyloom.migrate.Migration;
import dev.keyloom.migrate.MigrationStep;
import dev.keyloom.migrate.Migrator;
import dev.keyloom.model.Model;
import dev.keyloom.model.Target;
import dev.keyloom.model.Wording;
import dev.keyloom.model.file.FileException;
import dev.keyloom.model.file.Json;
import dev.keyloom.run.Sample;
import dev.keyloom.run.Sandbox;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "migrate",
        description =
                "Shows what stored items need when a model changes, and with --apply does it to a sandbox. After a kill, the same command goes on.",
        footer = "  keyloom migrate old.keyloom.json shop.keyloom.json --sandbox shop.sandbox --apply")
final class MigrateCommand extends Subcommand {
    @Parameters(
            index = "0",
            paramLabel = "OLD",
            description = "The version that the items follow. " + Keyloom.MODEL_HELP)
    private String older = "";

    @Parameters(index = "1", paramLabel = "NEW", description = "The version that they are to follow.")
    private String newer = "";

    @Option(
            names = "--sandbox",
            paramLabel = "FILE",
            description =
                    "The items to migrate. A new file is made from OLD's sample. Without one, the sample is tried in memory.")
    private @Nullable Path file;

    @Option(names = "--apply", description = "Carry the plan out.")
    private boolean applies;

    @Option(
            names = "--program",
            paramLabel = "DIR",
            description = "Write the plan to a folder, as a program for the real service.")
    private @Nullable Path program;

    @Mixin
    private ForceOption force = new ForceOption();

    @Option(names = "--json", description = "Print one JSON value.")
    private boolean json;

    @Override
    int execute() {
        Sample sample = load(older);
        Migration asked = Migration.between(sample.model(), open(newer));
        if (program != null) {
            Export export = Export.of(MigrationProgram.files(asked), program);
            force.requireFor(program, export::replaced);
            export.write();
            err().println(Terminal.printable(
                    "keyloom: the program is in " + program + ". Its README.md says how to run it"));
        }
        Target target = sample.model().target();
        try (Sandbox sandbox = file == null ? Sandbox.inMemory(target, clock()) : Sandbox.open(target, file, clock())) {
            if (sandbox.isNew()) {
                sandbox.rebuild(sample);
            }
            Migration migration = dueIn(sandbox, asked);
            Sample data = sandbox.seenBy(migration.from());
            Map<String, Long> counts = migration.touchesData() ? data.countByEntity() : Map.of();
            List<Line> lines = MigrationCost.of(migration).stream()
                    .map(estimate -> new Line(estimate, estimate.step().itemsIn(data, counts)))
                    .toList();
            OptionalLong written = applies ? OptionalLong.of(carryOut(migration, sandbox)) : OptionalLong.empty();
            out().print(json ? Json.indented(treeOf(migration, lines, written)) : textOf(migration, lines, written));
            return migration.obstacles().isEmpty() ? 0 : 1;
        }
    }

    /** A step with the items that it concerns here. */
    private record Line(MigrationCost.Estimate estimate, long items) {}

    private Migration dueIn(Sandbox sandbox, Migration asked) {
        Model built = sandbox.builtFrom().orElse(asked.from());
        if (!Migration.between(built, asked.from()).isDue()) {
            return asked;
        }
        if (Migration.between(built, asked.to()).isDue()) {
            throw new FileException(
                    String.valueOf(file),
                    "was built with other keys than those of %s and of %s. Give the version that it was built from, or migrate it in the window, which knows that version"
                            .formatted(older, newer));
        }
        err().println(Terminal.printable("keyloom: " + file + " has been migrated already"));
        return Migration.between(asked.to(), asked.to());
    }

    private long carryOut(Migration migration, Sandbox sandbox) {
        var read = new AtomicLong();
        long written = new Migrator(sandbox)
                .carryOut(migration, items -> showProgress(Wording.count(read.addAndGet(items), "item") + " read"));
        showProgress("");
        return written;
    }

    private static ObjectNode treeOf(Migration migration, List<Line> lines, OptionalLong written) {
        ObjectNode root = Json.MAPPER.createObjectNode();
        ArrayNode steps = root.putArray("steps");
        for (Line line : lines) {
            MigrationStep step = line.estimate().step();
            ObjectNode node = steps.addObject()
                    .put("kind", Wording.word(step.kind()))
                    .put("subject", step.subject())
                    .put("items", line.items());
            step.changes().forEach(node.putArray("changes")::add);
            line.estimate()
                    .cost()
                    .ifPresent(cost -> node.putObject("atScale")
                            .put("items", Math.round(cost.items()))
                            .put("bytes", Math.round(cost.bytes()))
                            .put("dollars", Math.round(cost.dollars() * 100) / 100.0)
                            .put("seconds", Math.round(cost.seconds()))
                            .set(
                                    "cost",
                                    ForecastJson.unitsOf(
                                            cost.units(), migration.to().target())));
        }
        migration.obstacles().forEach(root.putArray("obstacles")::add);
        written.ifPresent(count -> root.put("written", count));
        return root;
    }

    private String textOf(Migration migration, List<Line> lines, OptionalLong written) {
        var text = new ArrayList<String>();
        for (Line line : lines) {
            MigrationStep step = line.estimate().step();
            text.add("%s: %s%s"
                    .formatted(
                            step.kind().label(),
                            step.subject(),
                            step.touchesData() ? ", " + Wording.count(line.items(), "item") + " here" : ""));
            step.changes().forEach(change -> text.add("  " + change));
            if (step.touchesData()) {
                text.add("  At the declared scale: "
                        + line.estimate().text(migration.to().target()));
            }
            text.add("");
        }
        migration.obstacles().forEach(obstacle -> text.add("It cannot be carried out. " + obstacle));
        text.add(
                written.isPresent()
                        ? Wording.count(written.getAsLong(), "item") + " written"
                                + (file == null ? ", in memory. Give --sandbox to keep them" : "")
                        : !migration.touchesData()
                                ? "No stored item needs rewriting"
                                : "Times are at " + Wording.number(MigrationCost.UNITS_A_SECOND)
                                        + " units a second. Nothing was changed: --apply carries the plan out");
        return text.stream()
                .map(Terminal::printable)
                .collect(joining(System.lineSeparator(), "", System.lineSeparator()));
    }
}

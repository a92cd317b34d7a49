package dev.keyloom.cli;

import dev.keyloom.forecast.Forecast;
import dev.keyloom.forecast.experiment.Race;
import dev.keyloom.forecast.experiment.Simulation;
import dev.keyloom.model.Wording;
import dev.keyloom.model.file.Json;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "simulate",
        description =
                "Replays the declared peak in virtual time, and counts the calls that are throttled or in conflict.",
        footer = "  keyloom simulate sample:counters")
final class SimulateCommand extends Subcommand {
    @Parameters(paramLabel = "MODEL", description = Keyloom.MODEL_HELP)
    private String model = "";

    @Option(
            names = "--seed",
            paramLabel = "S",
            description = "The same seed gives the same calls. It is 0 unless given.")
    private long seed;

    @Option(
            names = "--race",
            description =
                    "Also let threads raise one counter on the real engine, in three ways, and count the lost updates.")
    private boolean races;

    @Option(names = "--json", description = "Print one JSON value.")
    private boolean json;

    @Override
    int execute() {
        Forecast forecast = Forecast.of(open(model));
        Simulation simulation = Simulation.of(forecast, seed);
        List<Race.Result> race = races ? Race.usual(forecast.model().target()).run() : List.of();
        ForecastCommand.reportMissing(forecast, err());
        if (json) {
            out().print(Json.indented(tree(simulation, race)));
            return 0;
        }
        out().printf("%s: %s seconds at the peak%n%n", Simulation.KIND, Wording.amount(simulation.seconds()));
        Terminal.printTable(
                out(),
                List.of("Pattern", "Offered", "Served", "Throttled", "Conflicts"),
                simulation.outcomes().stream()
                        .map(each -> List.of(
                                each.pattern(),
                                Wording.number(each.offered()),
                                Wording.number(each.served()),
                                each.textOf(each.throttled()),
                                each.textOf(each.conflicts()))));
        if (races) {
            out().printf("%n%s%n%n", Race.KIND);
            Terminal.printTable(
                    out(),
                    List.of("Way", "Increments", "Total", "Lost", "Retries"),
                    race.stream()
                            .map(each -> List.of(
                                    each.way().label(),
                                    Wording.number(each.expected()),
                                    Wording.number(each.total()),
                                    Wording.number(each.lost()),
                                    Wording.number(each.retries()))));
        }
        return 0;
    }

    private static ObjectNode tree(Simulation simulation, List<Race.Result> race) {
        ObjectNode root =
                Json.MAPPER.createObjectNode().put("kind", "simulated").put("seconds", simulation.seconds());
        ArrayNode patterns = root.putArray("patterns");
        simulation
                .outcomes()
                .forEach(each -> patterns.addObject()
                        .put("name", each.pattern())
                        .put("offered", each.offered())
                        .put("served", each.served())
                        .put("throttled", each.throttled())
                        .put("conflicts", each.conflicts()));
        race.forEach(each -> root.withArrayProperty("race")
                .addObject()
                .put("way", Wording.word(each.way()))
                .put("increments", each.expected())
                .put("total", each.total())
                .put("lost", each.lost())
                .put("retries", each.retries()));
        return root;
    }
}

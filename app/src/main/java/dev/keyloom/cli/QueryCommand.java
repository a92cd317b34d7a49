package dev.keyloom.cli;

import dev.keyloom.model.ValueText;
import dev.keyloom.model.Wording;
import dev.keyloom.model.file.Json;
import dev.keyloom.run.Explanation;
import dev.keyloom.run.Operation;
import dev.keyloom.run.Outcome;
import dev.keyloom.run.Runner;
import dev.keyloom.run.Sample;
import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.request.Trace;
import dev.keyloom.store.dynamo.value.PlainJson;
import dev.keyloom.store.dynamo.value.Value;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "query",
        description = "Runs a PartiQL statement on the sample, all pages. A write leaves the model file alone.",
        footer = "  keyloom query sample:shop \"SELECT * FROM Shop WHERE PK = 'ORDER#1042'\"")
final class QueryCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "MODEL", description = Keyloom.MODEL_HELP)
    private String model = "";

    @Parameters(index = "1", paramLabel = "STATEMENT", description = "One PartiQL statement.")
    private String statement = "";

    @Option(names = "--table", paramLabel = "T", description = "The table that the statement must name.")
    private @Nullable String table;

    @Option(names = "--json", description = "Print one JSON value.")
    private boolean json;

    @Override
    public void run() {
        Sample sample = load(model);
        Outcome outcome;
        try {
            if (statement.indexOf('\uFFFD') >= 0
                    && !System.getProperty("native.encoding").equals("UTF-8")) {
                throw DynamoException.invalid(
                        "The statement has characters that this locale cannot pass on. Set LC_ALL=C.UTF-8");
            }
            Operation operation = Operation.of(statement, sample);
            if (table != null && !table.equals(operation.source().table())) {
                throw DynamoException.invalid("The statement names the table %s, but --table says %s"
                        .formatted(operation.source().table(), table));
            }
            outcome = new Runner(sample, false).runAllPages(operation);
            if (outcome.items().isEmpty() && !json) {
                Explanation.of(operation, outcome.trace(), sample)
                        .advice()
                        .forEach(advice -> err().println(Terminal.printable(advice)));
            }
        } catch (DynamoException refusal) {
            throw new StatementException(model, statement, refusal);
        }
        if (json) {
            printJson(outcome);
        } else {
            printTable(outcome);
        }
    }

    private void printJson(Outcome outcome) {
        Trace trace = outcome.trace();
        out().print(Json.indented(generator -> {
            generator.writeStartObject().writeName("items").writeStartArray();
            outcome.items().forEach(item -> generator.writeRawValue(Json.oneLine(line -> PlainJson.write(line, item))));
            generator
                    .writeEndArray()
                    .writeNumberProperty("scanned", trace.read())
                    .writeNumberProperty("partitions", trace.partitions())
                    .writeName("cost")
                    .writeRawValue("{\"rcu\": %s, \"wcu\": %s}"
                            .formatted(
                                    Wording.units(trace.cost().rcu()),
                                    Wording.units(trace.cost().wcu())))
                    .writeEndObject();
        }));
    }

    private void printTable(Outcome outcome) {
        List<String> columns = outcome.columns();
        if (!columns.isEmpty()) {
            Stream<List<String>> rows = outcome.items().stream()
                    .map(item -> columns.stream()
                            .map(name -> item.get(name) instanceof Value value ? ValueText.of(value) : "")
                            .toList());
            Terminal.printTable(out(), Stream.concat(Stream.of(columns), rows).toList());
            out().println();
        }
        Trace trace = outcome.trace();
        String cost = Wording.cost(trace.cost().rcu(), trace.cost().wcu());
        out().println(
                        outcome.written().isEmpty()
                                ? "%s returned, %s read, %s, %s"
                                        .formatted(
                                                Wording.number(trace.returned()),
                                                Wording.number(trace.read()),
                                                Wording.count(trace.partitions(), "partition"),
                                                cost)
                                : Wording.count(outcome.changedCount(), "item") + " changed in a copy of the sample, "
                                        + cost + ". The model file is unchanged.");
    }
}

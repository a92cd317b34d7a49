package dev.keyloom.run.pattern;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.keyloom.model.Key;
import dev.keyloom.model.Target;
import dev.keyloom.model.Wording;
import dev.keyloom.model.expression.Bindings;
import dev.keyloom.model.expression.Expression;
import dev.keyloom.model.pattern.Assignments;
import dev.keyloom.model.pattern.Request;
import dev.keyloom.model.pattern.RequestGroup;
import dev.keyloom.model.pattern.Statement;
import dev.keyloom.run.Explanation;
import dev.keyloom.run.plan.KeyText;
import dev.keyloom.run.plan.Lookup;
import dev.keyloom.store.dynamo.request.Source;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** A program in the words of an access-pattern table, and step by step. */
public final class ProgramText {
    private ProgramText() {}

    /** "Query ↓, BatchGetItem". */
    public static String operations(Program program) {
        return program.instructions().stream().map(ProgramText::operation).collect(joining(", "));
    }

    /** The tables and indexes that it goes to. A model of one table calls that "Table". */
    public static String sources(Program program, boolean oneTable) {
        return program.instructions().stream()
                .flatMap(step -> step.parts().stream())
                .flatMap(part -> sourceOf(part).stream())
                .distinct()
                .map(source -> oneTable ? requireNonNullElse(source.index(), "Table") : source.label())
                .collect(joining(", "));
    }

    /** For a read, its first key condition; for a write, what it does to which entities. */
    public static String gist(Program program) {
        List<Instruction> parts = program.instructions().stream()
                .flatMap(step -> program.usualPartsOf(step).stream())
                .toList();
        if (program.writes()) {
            return actions(parts.stream().filter(Instruction::writes).toList());
        }
        return parts.stream()
                .findFirst()
                .map(first -> !(first instanceof Reading reading)
                        ? action(first)
                        : sqlOf(reading)
                                .map(DocumentQuery::where)
                                .map(where -> where.isEmpty() ? "every item" : where)
                                .orElseGet(() -> String.join(" / ", keyOf(reading, KeyText::brief))))
                .orElse("");
    }

    /** Such as "put Follow, update User ×2". */
    public static String actions(List<Instruction> parts) {
        return parts.stream()
                .map(ProgramText::action)
                .collect(groupingBy(action -> action, LinkedHashMap::new, counting()))
                .entrySet()
                .stream()
                .map(action -> action.getKey() + (action.getValue() > 1 ? " ×" + action.getValue() : ""))
                .collect(joining(", "));
    }

    public static String parameters(Program program) {
        return program.parameters().stream()
                .map(parameter -> parameter.name() + (parameter.required() ? "" : "?"))
                .collect(joining(", "));
    }

    /** As {@link #call}, but short, and with an arrow for a query that reads backwards. */
    public static String operation(Instruction instruction) {
        return (instruction.step() instanceof RequestGroup group
                                && group.atomic()
                                && targetOf(instruction) == Target.DYNAMODB
                        ? "Transaction"
                        : call(instruction))
                + (instruction.step() instanceof Request request && request.descending() ? " ↓" : "");
    }

    /** What the service calls it. */
    public static String call(Instruction instruction) {
        return targetOf(instruction) == Target.COSMOS ? callOfCosmos(instruction) : callOfDynamoDb(instruction);
    }

    private static String callOfCosmos(Instruction instruction) {
        return switch (instruction) {
            case Reading reading
            when reading.step().kind() == Request.Kind.GET ->
                reading.lead().keyCount() > 1 ? "Read many" : "Point read";
            case Reading reading -> DocumentQuery.fansOut(reading) ? "Cross-partition query" : "Query";
            case Writing writing when writing.mapping().embedding().isPresent() -> "Read and replace";
            case Writing writing ->
                switch (writing.step().kind()) {
                    case PUT ->
                        writing.condition().isAlways()
                                ? "Upsert"
                                : writing.condition().equals(new Expression.Not(new Expression.ItemExists()))
                                        ? "Create"
                                        : "Replace";
                    case UPDATE ->
                        writing.step().each().isEmpty()
                                        && writing.step().changes().remove().isEmpty()
                                        && writing.condition().conjuncts().contains(new Expression.ItemExists())
                                ? "Patch"
                                : "Replace";
                    case DELETE -> "Delete";
                    case CHECK, GET, QUERY, SCAN -> "Point read";
                };
            case Instruction.Together group when group.step().atomic() -> "Transactional batch";
            case Instruction.Together group -> group.writes() ? "Bulk" : "Read many";
            case Instruction.Raw _ -> "Query";
        };
    }

    private static Target targetOf(Instruction instruction) {
        return switch (instruction) {
            case Reading reading -> reading.lead().mapping().target();
            case Writing writing -> writing.mapping().target();
            case Instruction.Together group -> targetOf(group.members().getFirst());
            case Instruction.Raw raw -> raw.target();
        };
    }

    private static Optional<DocumentQuery> sqlOf(Reading reading) {
        return Optional.of(reading)
                .filter(_ -> targetOf(reading) == Target.COSMOS
                        && reading.step().kind().isPaged())
                .map(_ -> DocumentQuery.shown(reading));
    }

    private static String callOfDynamoDb(Instruction instruction) {
        return switch (instruction) {
            case Reading reading
            when reading.step().kind() == Request.Kind.GET && reading.lead().keyCount() > 1 -> "BatchGetItem";
            case Reading reading -> reading.step().kind().operation();
            case Writing writing -> writing.step().kind().operation();
            case Instruction.Together group
            when group.step().atomic() -> group.writes() ? "TransactWriteItems" : "TransactGetItems";
            case Instruction.Together group -> group.writes() ? "BatchWriteItem" : "BatchGetItem";
            case Instruction.Raw _ -> "ExecuteStatement";
        };
    }

    /** "put Like", "query Photo". */
    public static String action(Instruction part) {
        return part.step() instanceof Request request
                ? Wording.word(
                                request.kind().isPaged() && targetOf(part) == Target.COSMOS
                                        ? Request.Kind.QUERY
                                        : request.kind())
                        + " " + String.join(", ", request.entities())
                : part.step() instanceof Statement statement ? statement.text() : operation(part);
    }

    public static Optional<Source> sourceOf(Instruction part) {
        return switch (part) {
            case Reading reading -> Optional.of(reading.lead().source());
            case Writing writing ->
                Optional.of(Source.of(writing.mapping().table().name()));
            case Instruction.Together _, Instruction.Raw _ -> Optional.empty();
        };
    }

    /** What one request will send, with its parameters by name. */
    public static List<Explanation.Line> lines(Instruction part) {
        var lines = new ArrayList<Explanation.Line>();
        BiConsumer<String, String> add = (label, text) -> {
            if (!text.isEmpty()) {
                lines.add(new Explanation.Line(label, text));
            }
        };
        add.accept("each", part.step().each());
        add.accept("when", part.when().text());
        if (part instanceof Reading reading && sqlOf(reading).orElse(null) instanceof DocumentQuery query) {
            add.accept("sql", query.text());
            add.accept(
                    "order",
                    query.sortsInDatabase()
                            ? ""
                            : "sorted afterwards by " + reading.step().sort());
            reading.step().limit().ifPresent(limit -> add.accept("limit", Integer.toString(limit)));
        } else if (part instanceof Reading reading) {
            Request step = reading.step();
            keyOf(reading, KeyText::whole).forEach(key -> add.accept("key", key));
            add.accept("filter", reading.lead().rest().text());
            add.accept(
                    "order",
                    step.sort().isEmpty()
                            ? step.descending() ? "descending" : ""
                            : "sorted afterwards by " + step.sort());
            step.limit().ifPresent(limit -> add.accept("limit", Integer.toString(limit)));
            add.accept("total", step.tally().count() ? "count" : step.tally().sum());
            add.accept("read", step.consistent() ? "strongly consistent" : "");
        } else if (part instanceof Writing writing) {
            Assignments changes = writing.step().changes();
            Lookup.ofItem(writing.mapping(), Bindings.of(writing.values()).equalities())
                    .describe(writing.mapping().table().key().names())
                    .forEach(key -> add.accept("key", key.whole()));
            add.accept("set", changes.set().text());
            add.accept("add", changes.add().text());
            add.accept("remove", String.join(", ", changes.remove()));
            add.accept("rekey", String.join(", ", Rekeying.keysAffectedBy(writing)));
            add.accept("if", writing.condition().text());
        }
        return lines;
    }

    private static List<String> keyOf(Reading reading, Function<KeyText, String> wording) {
        Key key = reading.lead().key();
        return reading.writtenKey()
                .map(written -> List.of(written.text()))
                .orElseGet(() ->
                        reading.lead().describe(reading.lookups().size() == 1 ? key.names() : key.partition()).stream()
                                .map(wording)
                                .toList());
    }
}

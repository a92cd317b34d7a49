package dev.keyloom.model.file;

import dev.keyloom.model.Wording;
import dev.keyloom.model.expression.Bindings;
import dev.keyloom.model.expression.Term;
import dev.keyloom.model.pattern.AccessPattern;
import dev.keyloom.model.pattern.Assignments;
import dev.keyloom.model.pattern.Example;
import dev.keyloom.model.pattern.Expectation;
import dev.keyloom.model.pattern.Intent;
import dev.keyloom.model.pattern.Rate;
import dev.keyloom.model.pattern.Request;
import dev.keyloom.model.pattern.RequestGroup;
import dev.keyloom.model.pattern.Statement;
import dev.keyloom.model.pattern.Step;
import dev.keyloom.model.pattern.Tally;
import dev.keyloom.store.dynamo.value.Item;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** Reads one element of a model file's "patterns". Only the shape is checked: what a name points at is for findings. */
final class PatternReader {
    private static final int MAX_SEGMENTS = 1000;
    private static final List<String> GROUPS = List.of("transaction", "batch");
    private static final List<String> REQUESTS =
            Stream.of(Request.Kind.values()).map(Wording::word).toList();

    private PatternReader() {}

    static AccessPattern read(JsonAt pattern) {
        pattern.allowOnly(
                "name",
                "description",
                "perSecond",
                "perMonth",
                "withinMinutes",
                "cached",
                "offline",
                "measured",
                "paged",
                "servedBy",
                "on",
                "intent",
                "requires",
                "steps",
                "examples");
        return new AccessPattern(
                pattern.member("name").text(),
                pattern.text("description"),
                new Rate(
                        pattern.amount("perSecond"),
                        pattern.amount("perMonth"),
                        pattern.amount("withinMinutes"),
                        pattern.isOn("cached"),
                        pattern.isOn("offline")),
                pattern.amount("measured"),
                pattern.isOn("paged"),
                pattern.text("servedBy"),
                pattern.text("on"),
                pattern.optional("intent").map(PatternReader::intent),
                pattern.text("requires"),
                pattern.elements("steps").stream().map(PatternReader::step).toList(),
                pattern.elements("examples").stream()
                        .map(PatternReader::example)
                        .toList());
    }

    private static Intent intent(JsonAt intent) {
        String verb = intent.oneMemberOf(
                Stream.of(Intent.Kind.values()).map(Wording::word).toList());
        Intent.Kind kind = Intent.Kind.valueOf(verb.toUpperCase(Locale.ROOT));
        switch (kind) {
            case READ ->
                intent.allowOnly(
                        verb,
                        "description",
                        "where",
                        "orderBy",
                        "limit",
                        "count",
                        "sum",
                        "hop",
                        "attributes",
                        "consistent");
            case CREATE -> intent.allowOnly(verb, "description", "set");
            case UPDATE, UPSERT -> intent.allowOnly(verb, "description", "where", "set", "add", "remove");
            case DELETE -> intent.allowOnly(verb, "description", "where");
        }
        return new Intent(
                kind,
                intent.names(verb),
                intent.text("where"),
                intent.text("orderBy"),
                limit(intent),
                tally(intent),
                intent.text("hop"),
                intent.names("attributes"),
                intent.isOn("consistent"),
                assignments(intent),
                intent.text("description"));
    }

    private static Step step(JsonAt step) {
        String verb = step.oneMemberOf(Stream.of(REQUESTS, GROUPS, List.of("statement"))
                .flatMap(List::stream)
                .toList());
        if (REQUESTS.contains(verb)) {
            return request(step);
        }
        step.allowOnly(Stream.of(verb, "description", "each", "when", "token")
                .filter(member -> verb.equals("transaction") || !member.equals("token"))
                .toArray(String[]::new));
        return GROUPS.contains(verb)
                ? new RequestGroup(
                        verb.equals("transaction"),
                        step.isOn("token"),
                        step.elements(verb).stream().map(PatternReader::request).toList(),
                        step.text("description"),
                        step.text("each"),
                        step.text("when"))
                : new Statement(step.text(verb), step.text("description"), step.text("each"), step.text("when"));
    }

    private static Request request(JsonAt request) {
        String verb = request.oneMemberOf(REQUESTS);
        Request.Kind kind = Request.Kind.valueOf(verb.toUpperCase(Locale.ROOT));
        Stream<String> own = switch (kind) {
            case GET -> Stream.of("where", "sort", "count", "sum", "attributes", "consistent", "as");
            case QUERY ->
                Stream.of(
                        "index",
                        "key",
                        "where",
                        "descending",
                        "sort",
                        "limit",
                        "count",
                        "sum",
                        "attributes",
                        "consistent",
                        "as");
            case SCAN ->
                Stream.of(
                        "index",
                        "where",
                        "sort",
                        "limit",
                        "segments",
                        "count",
                        "sum",
                        "attributes",
                        "consistent",
                        "as");
            case PUT -> Stream.of("if");
            case UPDATE -> Stream.of("where", "set", "add", "remove", "if");
            case DELETE, CHECK -> Stream.of("where", "if");
        };
        request.allowOnly(Stream.concat(Stream.of(verb, "description", "each", "when", "with"), own)
                .toArray(String[]::new));
        return new Request(
                kind,
                request.names(verb),
                request.text("description"),
                request.text("index"),
                request.text("key"),
                bindings(request, "with"),
                request.text("where"),
                assignments(request),
                request.text("if"),
                request.isOn("descending"),
                request.text("sort"),
                limit(request),
                request.wholeNumber("segments", 1, MAX_SEGMENTS),
                tally(request),
                request.names("attributes"),
                request.isOn("consistent"),
                request.text("each"),
                request.text("when"),
                request.text("as"));
    }

    private static OptionalInt limit(JsonAt owner) {
        return owner.wholeNumber("limit", 1, Integer.MAX_VALUE);
    }

    private static Tally tally(JsonAt owner) {
        return new Tally(owner.isOn("count"), owner.text("sum"));
    }

    private static Assignments assignments(JsonAt owner) {
        return new Assignments(bindings(owner, "set"), bindings(owner, "add"), owner.names("remove"));
    }

    /** An array of names gives each the parameter of its own name. */
    private static Bindings bindings(JsonAt owner, String member) {
        if (owner.optional(member).filter(names -> names.node().isArray()).isPresent()) {
            var terms = new LinkedHashMap<String, Term>();
            for (JsonAt name : owner.elements(member)) {
                terms.put(name.attributeName(), new Term.Parameter(name.text()));
            }
            return Bindings.of(terms);
        }
        return new Bindings(item(owner, member).toMap());
    }

    private static Example example(JsonAt example) {
        example.allowOnly("name", "description", "before", "params", "page", "expect");
        return new Example(
                example.text("name"),
                example.text("description"),
                example.elements("before").stream().map(PatternReader::earlier).toList(),
                item(example, "params"),
                example.wholeNumber("page", 1, Integer.MAX_VALUE).orElse(1),
                example.optional("expect").map(PatternReader::expectation).orElse(Expectation.SUCCESS));
    }

    private static Example.Earlier earlier(JsonAt earlier) {
        earlier.allowOnly("pattern", "params");
        return new Example.Earlier(earlier.member("pattern").text(), item(earlier, "params"));
    }

    private static Expectation expectation(JsonAt expect) {
        expect.allowOnly(
                "description",
                "fails",
                "reasons",
                "count",
                "items",
                "total",
                "more",
                "requests",
                "rcu",
                "wcu",
                "fansOut");
        return new Expectation(
                expect.text("fails"),
                expect.names("reasons"),
                expect.wholeNumber("count", 0, Integer.MAX_VALUE),
                expect.optional("items")
                        .map(items ->
                                items.elements().stream().map(JsonAt::plainItem).toList()),
                expect.optional("total").map(JsonAt::number),
                expect.optional("more").map(JsonAt::truth),
                expect.wholeNumber("requests", 0, Integer.MAX_VALUE),
                expect.amount("rcu"),
                expect.amount("wcu"),
                expect.optional("fansOut").map(JsonAt::truth),
                expect.text("description"));
    }

    private static Item item(JsonAt owner, String member) {
        return owner.optional(member).map(JsonAt::plainItem).orElse(Item.EMPTY);
    }
}

package dev.keyloom.model.file;

import dev.keyloom.model.Wording;
import dev.keyloom.model.pattern.AccessPattern;
import dev.keyloom.model.pattern.Assignments;
import dev.keyloom.model.pattern.Example;
import dev.keyloom.model.pattern.Expectation;
import dev.keyloom.model.pattern.Intent;
import dev.keyloom.model.pattern.Request;
import dev.keyloom.model.pattern.RequestGroup;
import dev.keyloom.model.pattern.Statement;
import dev.keyloom.model.pattern.Step;
import dev.keyloom.model.pattern.Tally;
import dev.keyloom.store.dynamo.value.ListValue;
import dev.keyloom.store.dynamo.value.MapValue;
import dev.keyloom.store.dynamo.value.Value;
import java.util.List;
import tools.jackson.core.JsonGenerator;

/** Writes a pattern, with its intent, each request and each example on a line of its own. */
final class PatternWriter {
    private PatternWriter() {}

    static void write(Members out, AccessPattern pattern) {
        out.required("name", pattern.name())
                .text("description", pattern.description())
                .number("perSecond", pattern.rate().perSecond())
                .number("perMonth", pattern.rate().perMonth())
                .number("withinMinutes", pattern.rate().withinMinutes())
                .flag("cached", pattern.rate().cached())
                .flag("offline", pattern.rate().offline())
                .flag("paged", pattern.paged())
                .text("servedBy", pattern.servedBy())
                .number("measured", pattern.measured())
                .text("on", pattern.on())
                .inline("intent", members -> pattern.intent().ifPresent(intent -> intent(members, intent)))
                .text("requires", pattern.requires())
                .array("steps", pattern.steps(), PatternWriter::step)
                .array("examples", pattern.examples(), Members.compact(PatternWriter::example));
    }

    private static void intent(Members out, Intent intent) {
        entities(out, Wording.word(intent.kind()), intent.entities(), intent.kind() == Intent.Kind.READ);
        out.text("description", intent.description())
                .text("where", intent.where())
                .text("orderBy", intent.orderBy())
                .number("limit", intent.limit());
        tally(out, intent.tally());
        out.text("hop", intent.hop()).names("attributes", intent.attributes()).flag("consistent", intent.consistent());
        assignments(out, intent.changes());
    }

    private static void step(JsonGenerator json, Step step) {
        switch (step) {
            case Request request -> Members.compact(PatternWriter::request).accept(json, request);
            case RequestGroup group ->
                Members.object(
                        json,
                        out -> common(
                                out.requiredArray(
                                                group.atomic() ? "transaction" : "batch",
                                                group.members(),
                                                Members.compact(PatternWriter::request))
                                        .flag("token", group.token()),
                                group.description(),
                                group));
            case Statement statement ->
                Members.object(
                        json,
                        out -> common(out.required("statement", statement.text()), statement.description(), statement));
        }
    }

    private static void request(Members out, Request request) {
        entities(out, Wording.word(request.kind()), request.entities(), false);
        common(out, request.description(), request);
        out.values("with", request.given().written())
                .text("index", request.index())
                .text("key", request.key())
                .text("where", request.where());
        assignments(out, request.changes());
        out.text("if", request.condition())
                .flag("descending", request.descending())
                .text("sort", request.sort())
                .number("limit", request.limit())
                .number("segments", request.segments());
        tally(out, request.tally());
        out.names("attributes", request.attributes())
                .flag("consistent", request.consistent())
                .text("as", request.as());
    }

    private static void common(Members out, String description, Step step) {
        out.text("description", description).text("each", step.each()).text("when", step.when());
    }

    private static void entities(Members out, String verb, List<String> names, boolean alwaysAsArray) {
        if (names.size() == 1 && !alwaysAsArray) {
            out.required(verb, names.getFirst());
        } else {
            out.requiredNames(verb, names);
        }
    }

    private static void tally(Members out, Tally tally) {
        out.flag("count", tally.count()).text("sum", tally.sum());
    }

    private static void assignments(Members out, Assignments changes) {
        out.values("set", changes.set().written())
                .values("add", changes.add().written())
                .names("remove", changes.remove());
    }

    private static void example(Members out, Example example) {
        Expectation expect = example.expect();
        out.text("name", example.name())
                .text("description", example.description())
                .array(
                        "before",
                        example.before(),
                        Members.spread((members, earlier) -> members.required("pattern", earlier.pattern())
                                .values("params", earlier.params().toMap())))
                .values("params", example.params().toMap())
                .number("page", example.page(), 1)
                .inline(
                        "expect",
                        members -> members.text("description", expect.description())
                                .text("fails", expect.fails())
                                .names("reasons", expect.reasons())
                                .number("count", expect.count())
                                .value(
                                        "items",
                                        expect.items()
                                                .map(items -> new ListValue(items.stream()
                                                        .<Value>map(item -> new MapValue(item.toMap()))
                                                        .toList())))
                                .number("total", expect.total())
                                .truth("more", expect.more())
                                .number("requests", expect.requests())
                                .number("rcu", expect.rcu())
                                .number("wcu", expect.wcu())
                                .truth("fansOut", expect.fansOut()));
    }
}

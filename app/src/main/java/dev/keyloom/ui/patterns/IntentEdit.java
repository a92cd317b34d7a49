package dev.keyloom.ui.patterns;

import dev.keyloom.exchange.infer.Hints;
import dev.keyloom.model.expression.ExpressionText;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.model.pattern.AccessPattern;
import dev.keyloom.model.pattern.IntentText;
import dev.keyloom.run.pattern.Program;
import dev.keyloom.run.pattern.ProgramText;
import dev.keyloom.ui.chart.CellEdit;
import dev.keyloom.ui.session.Edits;
import dev.keyloom.ui.session.Session;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** An intent being typed as a sentence, with the next word offered and the steps that it would get. */
record IntentEdit(Session session, String pattern, String text) implements CellEdit {
    private static final int MOST_COMPLETIONS = 7;
    private static final Pattern LAST_WORD = Pattern.compile("(?<![:\\w'\"$])\\w*$");
    private static final List<String> VERBS = List.of("read", "create", "update", "upsert", "delete", "count", "sum");
    private static final List<String> CLAUSES = List.of(
            "where",
            "order by",
            "limit",
            "hop",
            "only",
            "set",
            "add",
            "remove",
            "consistently",
            "between",
            "begins_with(",
            "contains(");

    private record Word(String text, String detail) {}

    @Override
    public void commit(String sentence) {
        new Edits(session)
                .inPattern(
                        "Change intent",
                        pattern,
                        old -> old.withIntent(Optional.of(sentence)
                                .filter(words -> !words.isBlank())
                                .map(words -> IntentText.parse(words, old.intent()))));
    }

    @Override
    public Hints hints(String sentence, int caret) {
        Mappings mappings = session.sample().get().mappings();
        Matcher last = LAST_WORD.matcher(sentence.substring(0, Math.min(caret, sentence.length())));
        List<Completion> completions = last.find() && caret == sentence.length()
                ? completions(sentence.substring(0, last.start()), last.group(), mappings)
                : List.of();
        try {
            Program program = Program.of(
                    AccessPattern.named(pattern).withIntent(Optional.of(IntentText.parse(sentence))), mappings);
            return program.canRun()
                    ? new Hints(
                            completions,
                            ProgramText.gist(program),
                            ProgramText.operations(program) + " on "
                                    + ProgramText.sources(
                                            program, session.model().tables().size() == 1),
                            false)
                    : new Hints(
                            completions,
                            completions.isEmpty()
                                    ? program.obstacles().getFirst().reason()
                                    : "",
                            "",
                            true);
        } catch (DesignException unfinished) {
            return new Hints(completions, "read Photo where username = :username order by photoId desc", "", false);
        }
    }

    /** A whole word gets none, so that Enter takes the sentence. */
    private static List<Completion> completions(String before, String typed, Mappings mappings) {
        List<String> words = List.of(before.strip().split("[\\s,]+", -1));
        boolean wantsEntity = before.matches("(?i)\\s*(\\w+|sum\\s+\\S+\\s+of)\\s+(\\w+\\s*,\\s*)*");
        List<Mapping> named =
                words.stream().flatMap(word -> mappings.find(word).stream()).toList();
        Stream<Word> offered = before.isBlank()
                ? VERBS.stream().map(verb -> new Word(verb, ""))
                : wantsEntity
                        ? mappings.all().stream().map(mapping -> new Word(mapping.name(), "entity"))
                        : words.getLast().equalsIgnoreCase("hop")
                                ? named.stream()
                                        .flatMap(mapping -> mapping.entity().allRelations().stream())
                                        .map(relation -> new Word(relation.name(), "→ " + relation.to()))
                                : typed.isEmpty() || words.getLast().equalsIgnoreCase("limit")
                                        ? Stream.empty()
                                        : Stream.concat(
                                                named.stream()
                                                        .flatMap(mapping -> mapping.attributes().stream())
                                                        .map(attribute -> new Word(
                                                                ExpressionText.name(attribute.name()),
                                                                attribute.type().label())),
                                                CLAUSES.stream().map(clause -> new Word(clause, "")));
        List<Word> fitting = offered.filter(
                        word -> word.text().toLowerCase(Locale.ROOT).startsWith(typed.toLowerCase(Locale.ROOT)))
                .distinct()
                .toList();
        if (fitting.stream().anyMatch(word -> word.text().equals(typed))
                || typed.matches("(?i)desc|asc")
                || (before + typed).isEmpty()) {
            return List.of();
        }
        return fitting.stream()
                .limit(MOST_COMPLETIONS)
                .map(word -> new Completion(
                        word.text(),
                        word.detail(),
                        before.length(),
                        before.length() + typed.length(),
                        word.text() + (word.detail().isEmpty() && !word.text().endsWith("(") ? " " : ""),
                        () -> {}))
                .toList();
    }
}

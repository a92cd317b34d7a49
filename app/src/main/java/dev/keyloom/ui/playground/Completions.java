package dev.keyloom.ui.playground;

import static java.util.Objects.requireNonNull;

import dev.keyloom.model.Target;
import dev.keyloom.model.Wording;
import dev.keyloom.run.Sample;
import dev.keyloom.run.engine.Entries;
import dev.keyloom.store.cosmos.sql.SqlWords;
import dev.keyloom.store.dynamo.Browser;
import dev.keyloom.store.dynamo.partiql.PartiQlText;
import dev.keyloom.store.dynamo.partiql.Tokens;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.value.ValueType;
import dev.keyloom.store.syntax.Span;
import dev.keyloom.store.syntax.Stretch;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What could come next at a place in a statement: tables, attributes, words of the language, or keys from the data. */
record Completions(Span replaced, List<Suggestion> suggestions) {
    static final Completions NONE = new Completions(new Span(0, 0), List.of());

    private static final int MOST = 8;
    private static final Set<String> BEFORE_TABLE = Set.of("FROM", "INTO", "UPDATE");
    private static final List<String> WORDS = List.of(
            "SELECT",
            "FROM",
            "WHERE",
            "AND",
            "OR",
            "NOT",
            "BETWEEN",
            "IN",
            "IS",
            "MISSING",
            "NULL",
            "ORDER BY",
            "ASC",
            "DESC",
            "INSERT INTO",
            "VALUE",
            "UPDATE",
            "SET",
            "REMOVE",
            "DELETE FROM",
            "RETURNING");
    private static final List<String> FUNCTIONS =
            List.of("begins_with(", "contains(", "attribute_type(", "size(", "list_append(", "set_add(", "set_delete(");

    static List<Stretch> tokensOf(String statement, Target target) {
        return target == Target.COSMOS ? SqlWords.of(statement) : Tokens.of(statement);
    }

    /** The suggestions for the word that ends at the caret, or for an empty one if none does. */
    static Completions at(String statement, int caret, Sample sample, String container) {
        Target target = sample.model().target();
        List<Stretch> before = tokensOf(statement.substring(0, caret), target);
        Stretch last = before.isEmpty() ? null : before.getLast();
        boolean inWord = last != null && last.span().end() == caret && last.kind() != Stretch.Kind.SYMBOL;
        String typed = last != null && inWord ? last.text() : "";
        List<Stretch> context = inWord ? before.subList(0, before.size() - 1) : before;
        Optional<Source> source = sourceOf(statement, sample);
        Stream<Suggestion> candidates;
        if (target == Target.COSMOS) {
            candidates = new SqlCompletions(sample, container, tokensOf(statement, target)).after(context, typed);
        } else if (typed.startsWith("'")) {
            candidates = source.stream().flatMap(found -> keys(found, context, typed.substring(1), sample));
        } else if (!context.isEmpty()
                && BEFORE_TABLE.contains(context.getLast().text().toUpperCase(Locale.ROOT))) {
            candidates = sources(sample);
        } else if (!context.isEmpty() && context.getLast().text().equals(".")) {
            candidates = indexes(context, sample);
        } else {
            candidates = Stream.concat(attributes(source, sample), language());
        }
        String start = bare(typed);
        List<Suggestion> fitting = candidates
                .filter(candidate -> bare(candidate.text()).startsWith(start))
                .limit(MOST)
                .toList();
        boolean isWhole = fitting.stream()
                .anyMatch(candidate -> candidate.text().equals(typed)
                        || (!typed.startsWith("'")
                                && !typed.startsWith("\"")
                                && candidate.detail().isEmpty()
                                && candidate.text().equalsIgnoreCase(typed)));
        boolean closingQuoteFollows =
                (typed.startsWith("'") || typed.startsWith("\"")) && statement.startsWith(typed.substring(0, 1), caret);
        return isWhole
                ? NONE
                : new Completions(new Span(caret - typed.length(), caret + (closingQuoteFollows ? 1 : 0)), fitting);
    }

    private static String bare(String text) {
        return text.replaceFirst("^[\"']", "").toLowerCase(Locale.ROOT);
    }

    private static String nameOf(Stretch token) {
        return token.text().replace("\"", "");
    }

    /** The table or index that the statement names, if the engine has it. */
    private static Optional<Source> sourceOf(String statement, Sample sample) {
        List<Stretch> tokens = Tokens.of(statement);
        for (int i = 0; i + 1 < tokens.size(); i++) {
            if (BEFORE_TABLE.contains(tokens.get(i).text().toUpperCase(Locale.ROOT))) {
                boolean indexed =
                        i + 3 < tokens.size() && tokens.get(i + 2).text().equals(".");
                return Optional.of(new Source(nameOf(tokens.get(i + 1)), indexed ? nameOf(tokens.get(i + 3)) : null))
                        .filter(sample::has);
            }
        }
        return Optional.empty();
    }

    private static Stream<Suggestion> sources(Sample sample) {
        return sample.model().sources().stream()
                .map(source -> new Suggestion(PartiQlText.of(source), source.index() == null ? "table" : "index"));
    }

    private static Stream<Suggestion> indexes(List<Stretch> context, Sample sample) {
        return sample.model().table(context.size() < 2 ? "" : nameOf(context.get(context.size() - 2))).stream()
                .flatMap(table -> table.indexes().stream())
                .map(index -> new Suggestion(PartiQlText.quotedName(index.name()), "index"));
    }

    private static Stream<Suggestion> attributes(Optional<Source> source, Sample sample) {
        return sample.tables().stream()
                .filter(table -> source.isEmpty()
                        || source.get().table().equals(table.table().name()))
                .flatMap(table -> table.profile().attributes().entrySet().stream())
                .map(attribute -> new Suggestion(
                        PartiQlText.name(attribute.getKey()),
                        attribute.getValue().label()))
                .distinct();
    }

    private static Stream<Suggestion> language() {
        return Stream.concat(
                WORDS.stream().map(word -> new Suggestion(word, "")),
                FUNCTIONS.stream().map(name -> new Suggestion(name, "function")));
    }

    /** After "partitionKey = '", the keys of the collections that start as typed. */
    private static Stream<Suggestion> keys(Source source, List<Stretch> context, String start, Sample sample) {
        var found = new ArrayList<Suggestion>();
        try (Entries browser = sample.browse(source)) {
            String key = browser.key().partition().getFirst();
            if (context.size() < 2
                    || !context.getLast().text().equals("=")
                    || !nameOf(context.get(context.size() - 2)).equals(key)
                    || sample.describe(source.table()).keyType(key) != ValueType.S) {
                return Stream.empty();
            }
            long position = browser.seek(List.of(start)).orElse(browser.size());
            while (position < browser.size() && found.size() < MOST) {
                Browser.Row row = browser.rows(position, 1).getFirst();
                found.add(new Suggestion(
                        PartiQlText.of(requireNonNull(row.entry().get(key))),
                        Wording.count(row.collection().count(), "item")));
                position += row.collection().count();
            }
        }
        return found.stream();
    }
}

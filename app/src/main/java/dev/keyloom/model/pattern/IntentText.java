package dev.keyloom.model.pattern;

import static java.util.stream.Collectors.joining;

import dev.keyloom.model.expression.Bindings;
import dev.keyloom.model.expression.ExpressionText;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.store.dynamo.partiql.PartiQlText;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An intent as one sentence, for a cell of the access-pattern table: "read Photo where username = :username order by photoId desc limit 20". */
public final class IntentText {
    private static final Pattern OPENING = Pattern.compile(
            "(?is)\\s*(read|count|create|update|upsert|delete|sum\\s+((?:\"[^\"]*+\")++|\\S+)\\s+of)\\s+(\\S.*)");

    /** A word that follows a colon or a dot, or that a comparison follows, is a name. */
    private static final Pattern QUOTED_OR_CLAUSE = Pattern.compile(
            "(?i)'[^']*+'|\"[^\"]*+\"|(?<=\\s)(where|order\\s+by|limit(?=\\s+\\d)|hop|only|set|add|remove|consistently)(?=\\s|$)(?!\\s*[=<>!])");

    private static final Pattern PLAIN_NAME = Pattern.compile("[\\p{L}\\p{N}_.-]++(?: [\\p{L}\\p{N}_.-]++)*+");
    private static final Pattern NAME = Pattern.compile("(?:\"[^\"]*+\")++|[^,\\s](?:[^,]*[^,\\s])?");

    private IntentText() {}

    public static String of(Intent intent) {
        Assignments changes = intent.changes();
        String verb = intent.tally().count()
                ? "count"
                : intent.tally().isNone()
                        ? intent.kind().name().toLowerCase(Locale.ROOT)
                        : "sum " + ExpressionText.name(intent.tally().sum()) + " of";
        return verb + " "
                + list(intent.entities())
                + clause("where", guarded(intent.where()))
                + clause("order by", guarded(intent.orderBy()))
                + clause(
                        "limit",
                        intent.limit().stream().mapToObj(Integer::toString).collect(joining()))
                + clause("hop", intent.hop().isEmpty() ? "" : list(List.of(intent.hop())))
                + clause("only", list(intent.attributes()))
                + clause("set", guarded(changes.set().text()))
                + clause("add", guarded(changes.add().text()))
                + clause("remove", list(changes.remove()))
                + (intent.consistent() ? " consistently" : "");
    }

    /** Throws {@link DesignException} for text that is no such sentence. What its clauses name is not looked at. */
    public static Intent parse(String text) {
        Matcher opening = OPENING.matcher(text);
        if (!opening.matches()) {
            throw new DesignException(
                    "An intent starts with read, count, sum, create, update, upsert or delete, and an entity: read Photo where username = :username");
        }
        String rest = opening.group(3);
        List<MatchResult> clauses = QUOTED_OR_CLAUSE
                .matcher(rest)
                .results()
                .filter(found -> found.group(1) != null)
                .toList();
        List<String> entities = names(rest.substring(
                0, clauses.isEmpty() ? rest.length() : clauses.getFirst().start()));
        String verb = opening.group(1).toUpperCase(Locale.ROOT);
        Tally tally = opening.group(2) != null
                ? Tally.sumOf(unquoted(opening.group(2)))
                : verb.equals("COUNT") ? Tally.COUNT : Tally.NONE;
        Intent intent = Intent.to(tally.isNone() ? Intent.Kind.valueOf(verb) : Intent.Kind.READ, entities)
                .withTally(tally);
        for (int i = 0; i < clauses.size(); i++) {
            String word = clauses.get(i).group(1).toLowerCase(Locale.ROOT).replaceAll("\\s+", " ");
            intent = with(
                    intent,
                    word,
                    rest.substring(
                                    clauses.get(i).end(),
                                    i + 1 < clauses.size() ? clauses.get(i + 1).start() : rest.length())
                            .strip());
            if (!intent.equals(intent.as(intent.kind()))) {
                throw new DesignException("\"%s\" does not go with %s".formatted(word, opening.group(1)));
            }
        }
        return intent;
    }

    /** As {@link #parse}, keeping the description of the intent that it replaces, which no sentence holds. */
    public static Intent parse(String text, Optional<Intent> replaced) {
        return parse(text).withDescription(replaced.map(Intent::description).orElse(""));
    }

    /** Names between commas. */
    public static List<String> names(String text) {
        return NAME.matcher(text).results().map(name -> unquoted(name.group())).toList();
    }

    /** The inverse of {@link #names}. */
    private static String list(List<String> names) {
        return names.stream()
                .map(name -> PLAIN_NAME.matcher(name).matches()
                                && !QUOTED_OR_CLAUSE.matcher(" " + name).find()
                        ? name
                        : PartiQlText.quotedName(name))
                .collect(joining(", "));
    }

    /** An expression with quotes around each name that would be taken for the start of a clause. */
    private static String guarded(String expression) {
        return QUOTED_OR_CLAUSE
                .matcher(" " + expression)
                .replaceAll(found -> found.group(1) == null ? "$0" : "\"$0\"")
                .substring(1);
    }

    private static String unquoted(String name) {
        return name.length() > 2 && name.startsWith("\"") && name.endsWith("\"")
                ? name.substring(1, name.length() - 1).replace("\"\"", "\"")
                : name;
    }

    private static Intent with(Intent intent, String clause, String text) {
        return switch (clause) {
            case "where" -> intent.withWhere(text);
            case "order by" -> intent.withOrderBy(text);
            case "limit" -> intent.withLimit(OptionalInt.of(limit(text)));
            case "hop" -> intent.withHop(unquoted(text));
            case "only" -> intent.withAttributes(names(text));
            case "set" -> intent.withChanges(intent.changes().withSet(Bindings.parse(text)));
            case "add" -> intent.withChanges(intent.changes().withAdd(Bindings.parse(text)));
            case "remove" -> intent.withChanges(intent.changes().withRemove(names(text)));
            default -> intent.withConsistent(true);
        };
    }

    private static int limit(String text) {
        if (!text.matches("0*[1-9]\\d{0,8}")) {
            throw new DesignException("A limit is a whole number from 1");
        }
        return Integer.parseInt(text);
    }

    private static String clause(String word, String text) {
        return text.isEmpty() ? "" : " " + word + " " + text;
    }
}

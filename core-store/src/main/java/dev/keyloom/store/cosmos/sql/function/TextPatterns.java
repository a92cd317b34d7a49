package dev.keyloom.store.cosmos.sql.function;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.keyloom.store.cosmos.error.CosmosException;
import dev.keyloom.store.cosmos.value.JsonValue;
import dev.keyloom.store.cosmos.value.Undefined;
import dev.keyloom.store.syntax.RationedText;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** LIKE and REGEXMATCH. */
final class TextPatterns {
    /** A pattern with its escape character, or with its modifiers. */
    private record Spelling(boolean isLike, String pattern, String option) {}

    private static final LoadingCache<Spelling, Optional<Pattern>> COMPILED =
            Caffeine.newBuilder().maximumSize(256).executor(Runnable::run).build(TextPatterns::compile);
    private static final Map<Character, Integer> MODIFIERS = Map.of(
            'i',
            Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE,
            'm',
            Pattern.MULTILINE,
            's',
            Pattern.DOTALL,
            'x',
            Pattern.COMMENTS);

    private TextPatterns() {}

    static boolean like(String text, String pattern, String escape) {
        return COMPILED.get(new Spelling(true, pattern, escape))
                .filter(regex -> regex.matcher(text).matches())
                .isPresent();
    }

    /** Undefined for a pattern or a modifier that is none. */
    static JsonValue regexMatch(String text, String pattern, String modifiers) {
        try {
            return COMPILED.get(new Spelling(false, pattern, modifiers))
                    .<JsonValue>map(regex ->
                            JsonValue.of(regex.matcher(new RationedText(text)).find()))
                    .orElse(Undefined.UNDEFINED);
        } catch (RationedText.UsedUp | StackOverflowError endless) {
            throw CosmosException.invalid("The regular expression " + pattern + " takes too long to match");
        }
    }

    private static Optional<Pattern> compile(Spelling spelling) {
        try {
            if (spelling.isLike()) {
                return Optional.of(Pattern.compile(regexOfLike(spelling.pattern(), spelling.option()), Pattern.DOTALL));
            }
            int flags = 0;
            for (int i = 0; i < spelling.option().length(); i++) {
                if (!(MODIFIERS.get(spelling.option().charAt(i)) instanceof Integer flag)) {
                    return Optional.empty();
                }
                flags |= flag;
            }
            return Optional.of(Pattern.compile(spelling.pattern(), flags));
        } catch (PatternSyntaxException unsound) {
            return Optional.empty();
        }
    }

    /** Each stretch between two % takes its first match and keeps it, so that nothing backtracks far. */
    private static String regexOfLike(String pattern, String escape) {
        String escaped = escape.isEmpty() ? "(?!)" : Pattern.quote(escape);
        Matcher token = Pattern.compile(escaped + "(?<plain>.)|\\[(?<not>\\^)?(?<set>[^]]+)]|.", Pattern.DOTALL)
                .matcher(pattern);
        var regex = new StringBuilder("(?>");
        while (token.find()) {
            if (token.group("set") != null) {
                regex.append(token.group("not") == null ? "[" : "[^")
                        .append(token.group("set").replaceAll("[\\\\\\[&^]", "\\\\$0"))
                        .append(']');
            } else {
                regex.append(
                        switch (token.group()) {
                            case "%" -> ")(?>.*?";
                            case "_" -> ".";
                            default -> Pattern.quote(requireNonNullElse(token.group("plain"), token.group()));
                        });
            }
        }
        return regex + "\\z)";
    }
}

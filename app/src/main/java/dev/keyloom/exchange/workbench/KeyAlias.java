package dev.keyloom.exchange.workbench;

import dev.keyloom.model.template.Format;
import dev.keyloom.model.template.KeyTemplate;
import java.util.ArrayList;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Reads a facet's free label for a key, such as {@code customerId}, {@code ITEM#ItemID} or {@code USER#<id>}, as a template. */
final class KeyAlias {
    private static final Pattern BRACKETED = Pattern.compile("\\$?\\{+([^{}]+)}+|<([^<>]+)>|\\[([^\\[\\]]+)]");
    private static final Pattern SEGMENT = Pattern.compile("[^#|:]+");
    private static final Pattern NAME = Pattern.compile("\\p{L}[\\p{L}\\p{N}_ -]*");

    private KeyAlias() {}

    /** Without brackets, a segment in capitals is a label unless the facet has such an attribute, and any other is a name. */
    static Optional<KeyTemplate> read(String alias, Set<String> attributes) {
        boolean bracketed = BRACKETED.matcher(alias).find();
        var parts = new ArrayList<KeyTemplate.Part>();
        int end = 0;
        for (MatchResult found :
                (bracketed ? BRACKETED : SEGMENT).matcher(alias).results().toList()) {
            String name = found.group().replaceAll("[${}<>\\[\\]]", "").strip();
            if (!NAME.matcher(name).matches()) {
                return Optional.empty();
            }
            boolean label = !bracketed
                    && !attributes.contains(name)
                    && !name.matches("(?i)(.*[_ -])?id")
                    && isLabel(name, found, alias);
            if (!label) {
                if (found.start() > end) {
                    parts.add(new KeyTemplate.Text(alias.substring(end, found.start())));
                }
                parts.add(new KeyTemplate.Placeholder(
                        attributes.contains(name) ? name : name.replace(" ", ""), Format.plain()));
                end = found.end();
            }
        }
        if (end < alias.length()) {
            parts.add(new KeyTemplate.Text(alias.substring(end)));
        }
        return parts.isEmpty() ? Optional.empty() : Optional.of(new KeyTemplate(parts));
    }

    /** The user of user#userId is a label too. */
    private static boolean isLabel(String name, MatchResult found, String alias) {
        return name.equals(name.toUpperCase(Locale.ROOT))
                || (found.end() < alias.length() && alias.regionMatches(true, found.end() + 1, name, 0, name.length()));
    }
}

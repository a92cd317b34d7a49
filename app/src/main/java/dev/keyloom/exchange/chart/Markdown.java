package dev.keyloom.exchange.chart;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A model's text within Markdown, and back out of it. */
public final class Markdown {
    private static final Pattern MARKUP = Pattern.compile(
            "[\\\\`*\\[\\]<>|~&$]|(?<!\\p{Alnum})_|_(?!\\p{Alnum})|^[#+=-]|#$|(?<=^\\d{1,9})[.)](?=\\s|$)");

    private static final Pattern FENCE = Pattern.compile("(?m)^ *(```|~~~)[`~]*+[\\w -]*+$");
    private static final Pattern RULE = Pattern.compile("(?=.*\\|)(?=.*-)[|: -]++");
    private static final Pattern BULLET = Pattern.compile("^([-*+]|\\d{1,9}[.)]) +");
    private static final Pattern ESCAPE_OR_EMPHASIS = Pattern.compile("\\\\(\\p{Punct})|`|\\*\\*");

    private Markdown() {}

    /** Text that no renderer takes for markup, on one line. */
    public static String escaped(String words) {
        return MARKUP.matcher(words.strip()).replaceAll("\\\\$0").replaceAll("\\s*\\R\\s*", "<br>");
    }

    /** Text without the lines that open and close a block of code. */
    static String unfenced(String text) {
        return FENCE.matcher(text).replaceAll("");
    }

    /** The cells of the text's tables, or else the entries of its list, or nothing if it is neither. */
    static Optional<List<List<String>>> rowsOf(String text) {
        List<String> lines = text.lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.matches("#+ .*"))
                .toList();
        if (!text.contains("\t")
                && lines.stream().anyMatch(line -> RULE.matcher(line).matches() || line.matches("\\|.*\\|"))) {
            return Optional.of(lines.stream()
                    .filter(line -> line.contains("|") && !RULE.matcher(line).matches())
                    .map(line -> Stream.of(line.replaceFirst("^\\|", "").split("(?<!\\\\)\\|"))
                            .map(Markdown::plain)
                            .toList())
                    .toList());
        }
        return Optional.of(lines)
                .filter(all -> !text.contains("\t")
                        && all.stream().allMatch(line -> BULLET.matcher(line).find()))
                .map(all -> all.stream()
                        .map(line -> List.of(plain(BULLET.matcher(line).replaceFirst(""))))
                        .toList());
    }

    private static String plain(String cell) {
        return ESCAPE_OR_EMPHASIS.matcher(cell.strip()).replaceAll("$1");
    }
}

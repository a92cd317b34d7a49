package dev.keyloom.cli;

import java.io.PrintWriter;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Text for a terminal. */
final class Terminal {
    private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

    /** A longer cell does not widen its column for every other row. */
    private static final int MAX_PADDED_WIDTH = 60;

    private Terminal() {}

    /** Spells out control characters, so that a value can neither break a row nor drive the terminal. */
    static String printable(String text) {
        return CONTROL.matcher(text)
                .replaceAll(
                        control -> "\\\\u%04x".formatted((int) control.group().charAt(0)));
    }

    /** Prints rows in aligned columns, with a rule beneath the first. */
    static void printTable(PrintWriter out, List<List<String>> rows) {
        List<List<String>> cells = rows.stream()
                .map(row -> row.stream().map(Terminal::printable).toList())
                .toList();
        int[] widths = IntStream.range(0, cells.getFirst().size())
                .map(column -> cells.stream()
                        .mapToInt(row ->
                                Math.min(MAX_PADDED_WIDTH, row.get(column).length()))
                        .max()
                        .orElse(0))
                .toArray();
        printRow(out, cells.getFirst(), widths);
        printRow(out, IntStream.of(widths).mapToObj("-"::repeat).toList(), widths);
        cells.stream().skip(1).forEach(row -> printRow(out, row, widths));
    }

    static void printTable(PrintWriter out, List<String> headings, Stream<List<String>> rows) {
        printTable(out, Stream.concat(Stream.of(headings), rows).toList());
    }

    private static void printRow(PrintWriter out, List<String> cells, int[] widths) {
        var line = new StringBuilder();
        for (int column = 0; column < widths.length; column++) {
            String cell = cells.get(column);
            line.append(cell).repeat(' ', 2 + Math.max(0, widths[column] - cell.length()));
        }
        out.println(line.toString().stripTrailing());
    }
}

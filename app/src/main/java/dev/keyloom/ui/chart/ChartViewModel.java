package dev.keyloom.ui.chart;

import dev.keyloom.exchange.chart.Chart;
import dev.keyloom.ui.session.Address;
import java.util.List;
import java.util.Optional;

/** What a chart shows, and what its cells do. The first cell of a row is its name. */
public interface ChartViewModel {
    /**
     * One column.
     *
     * @param group the heading that it shares with its neighbours, if any
     * @param least the width beneath which the chart scrolls instead
     * @param wanted the width at which nothing in it is cut short
     */
    record Column(String group, String title, double least, double wanted, boolean isFigure) {
        private static final double DIGIT_WIDTH = 8.3;
        private static final double NOTE_SIGN_WIDTH = 6;
        private static final double PADDING = 15;

        public static double widthOfFigure(String figure) {
            return Math.ceil(figure.length() * DIGIT_WIDTH + PADDING);
        }

        public static double widthOfNote(String note) {
            return Math.ceil(note.length() * NOTE_SIGN_WIDTH + PADDING);
        }
    }

    /** How a cell's text is set. In code, what stands in braces or after a colon is coloured. */
    enum Face {
        PLAIN,
        CODE,
        /** Code that takes the place of the note if it is too long for one line. */
        LONG_CODE
    }

    /** A text, and a note beneath it. */
    record Cell(String text, Face face, String note, boolean isFault) {
        public static final Cell BLANK = plain("");

        public static Cell plain(String text) {
            return new Cell(text, Face.PLAIN, "", false);
        }

        boolean isCode() {
            return face != Face.PLAIN;
        }
    }

    /** One row, with the style class of the mark before its name. */
    record Row(Address address, String mark, List<Cell> cells) {}

    List<Column> columns();

    List<Row> rows();

    /** What the empty row at the end says. Typing a name there adds a row. */
    String invitation();

    /** What to do first, for a chart without rows. */
    String advice();

    void add(String name);

    void delete(Row row);

    /** Nothing for a cell that only shows what follows from others. */
    Optional<CellEdit> edit(Row row, int column);

    /** Hears where the user has gone. */
    default void visit(int column) {}

    /** Whether text from the clipboard is rows rather than one cell. */
    default boolean holdsRows(String text) {
        return text.strip().contains("\t") || text.strip().lines().count() > 1;
    }

    void paste(String rows);

    Chart asText();
}

package dev.keyloom.ui.partitions;

import java.util.List;
import java.util.stream.IntStream;

/** Where the cells of one row lie. A row with columns to spare gives them to the values that would be cut short. */
final class Slots {
    private final Columns columns;
    private final int firstShown;

    /** The attribute column at which each shown cell starts, and after them the one at which the last ends. */
    private final int[] starts;

    Slots(Columns columns, List<Rows.Cell> cells) {
        this.columns = columns;
        this.firstShown = columns.keys() + columns.skipped();
        int count = Math.clamp(cells.size() - firstShown, 0, columns.shown());
        int spare = columns.shown() - count;
        starts = new int[count + 1];
        for (int i = 0; i < count; i++) {
            int wanted =
                    (int) Math.ceil(Columns.widthOf(cells.get(firstShown + i).text()) / columns.attribute());
            int extra = Math.clamp(wanted - 1, 0, spare);
            spare -= extra;
            starts[i + 1] = starts[i] + 1 + extra;
        }
    }

    boolean isShown(int cell) {
        return cell < columns.keys() || (cell >= firstShown && cell < firstShown + starts.length - 1);
    }

    /** The first attribute column that no cell takes. */
    int used() {
        return starts[starts.length - 1];
    }

    /** The left edge of a cell that is shown. */
    double left(int cell) {
        return cell < columns.keys() ? cell * columns.partition() : columns.leftOf(starts[cell - firstShown]);
    }

    double width(int cell) {
        if (cell < columns.keys()) {
            return cell == 0 ? columns.partition() : columns.sort();
        }
        return (starts[cell - firstShown + 1] - starts[cell - firstShown]) * columns.attribute();
    }

    /** The cell at a distance from the left edge, or the last one before it. */
    int cellAt(double x) {
        return IntStream.range(0, firstShown + starts.length - 1)
                .filter(cell -> isShown(cell) && left(cell) <= x)
                .max()
                .orElse(0);
    }
}

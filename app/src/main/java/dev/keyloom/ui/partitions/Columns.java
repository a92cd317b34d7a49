package dev.keyloom.ui.partitions;

/**
 * Where the columns of the grid lie. The keys stay put, and the attributes scroll by whole columns.
 *
 * @param sort the width of the sort key's column, or 0 if there is none
 * @param shown how many attribute columns fit
 * @param skipped how many attributes are scrolled out to the left
 */
record Columns(double partition, double sort, double attribute, int shown, int skipped) {
    static final double ROW_HEIGHT = 40;
    static final double HEADER_HEIGHT = 30;

    private static final double CHARACTER_WIDTH = 7.3;
    private static final double PADDING = 28;
    private static final double MIN_KEY_WIDTH = 150;
    private static final double MAX_KEY_SHARE = 0.3;
    private static final double MIN_ATTRIBUTE_WIDTH = 130;

    static Columns fitting(double width, int partitionLength, int sortLength, int attributes, int skipped) {
        double partition = keyWidth(partitionLength, width);
        double sort = sortLength == 0 ? 0 : keyWidth(sortLength, width);
        double room = Math.max(0, width - partition - sort);
        int shown = Math.clamp((int) (room / MIN_ATTRIBUTE_WIDTH), 1, Math.max(1, attributes));
        return new Columns(
                partition,
                sort,
                Math.max(1, Math.floor(room / shown)),
                shown,
                Math.clamp(skipped, 0, Math.max(0, attributes - shown)));
    }

    int keys() {
        return sort == 0 ? 1 : 2;
    }

    /** The left edge of one of the attribute columns on screen. */
    double leftOf(int attributeColumn) {
        return partition + sort + attributeColumn * attribute;
    }

    /** About how much room a text needs in a cell. */
    static double widthOf(String text) {
        return text.length() * CHARACTER_WIDTH + PADDING;
    }

    /** The scroll position nearest to this one at which a cell is shown. */
    int skippedToShow(int cell) {
        return cell < keys() ? skipped : Math.clamp(skipped, cell - keys() - shown + 1, cell - keys());
    }

    private static double keyWidth(int characters, double gridWidth) {
        return Math.floor(Math.clamp(
                characters * CHARACTER_WIDTH + PADDING,
                MIN_KEY_WIDTH,
                Math.max(MIN_KEY_WIDTH, gridWidth * MAX_KEY_SHARE)));
    }
}

package dev.keyloom.exchange.data;

import dev.keyloom.exchange.sheet.CellReader;
import dev.keyloom.exchange.sheet.Cells;
import dev.keyloom.model.EditRefusedException;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.model.file.FileException;
import dev.keyloom.store.dynamo.value.Value;
import java.io.Reader;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.StreamReadException;

/** Rows of cells as spreadsheets save them: with any usual separator, perhaps a title above the header, and empty rows. */
final class CsvFile implements DataFile {
    private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');
    private static final int ROWS_ABOVE_HEADER = 20;

    private record Line(long line, List<String> cells) {
        long filled() {
            return cells.stream().filter(cell -> !cell.isBlank()).count();
        }
    }

    /** A row that may be the header, if the file has a separator, and how many known attributes it names. */
    private record Header(char separator, Line row, long known) {}

    private final Path file;
    private final Destination destination;
    private final Header header;
    private final List<CellReader> readers;

    /** Whether a space follows each separator, as the header shows. */
    private final boolean isPadded;

    CsvFile(Path file, String opening, Destination destination) {
        this.file = file;
        this.destination = destination;
        Set<String> known = destination.known().keySet();
        // A title is one cell. Among the other rows, the first that names the most is the header.
        header = SEPARATORS.stream()
                .flatMap(separator -> candidates(firstRows(opening, separator))
                        .map(row -> new Header(
                                separator,
                                row,
                                row.cells().stream()
                                        .filter(cell -> known.contains(Destination.attributeFor(cell.strip(), known)))
                                        .count())))
                .min(Comparator.<Header>comparingLong(each -> -each.known())
                        .thenComparing(each -> each.row().filled() < 2)
                        .thenComparingLong(each -> each.row().line())
                        .thenComparingLong(each -> -each.row().filled()))
                .orElseThrow(() -> new FileException(file.toString(), "has no header row"));
        isPadded = header.row().cells().size() > 1
                && header.row().cells().stream().skip(1).allMatch(cell -> cell.startsWith(" "));
        readers = header.row().cells().stream()
                .map(_ -> new CellReader(header.separator(), destination.table().target()))
                .toList();
        try (Stream<Line> rows = body()) {
            rows.forEach(row -> IntStream.range(
                            0, Math.min(readers.size(), row.cells().size()))
                    .forEach(column -> readers.get(column).learn(row.cells().get(column))));
        }
    }

    @Override
    public List<Column> columns() {
        Map<String, Optional<AttributeType>> known = destination.known();
        return IntStream.range(0, readers.size())
                .mapToObj(column -> {
                    String heading =
                            Cells.fromText(header.row().cells().get(column).strip());
                    String attribute = Destination.attributeFor(heading, known.keySet());
                    return new Column(
                            heading,
                            attribute,
                            known.getOrDefault(attribute, Optional.empty())
                                    .or(() -> Optional.of(readers.get(column).likelyType())),
                            readers.get(column).example());
                })
                .toList();
    }

    @Override
    public Stream<Row> rows(List<Column> columns) {
        return body().map(row -> new Row(row.line(), () -> {
            requireRecord(row);
            var values = new LinkedHashMap<String, Value>();
            for (int i = 0; i < row.cells().size(); i++) {
                String cell = isPadded
                        ? row.cells().get(i).stripLeading()
                        : row.cells().get(i);
                if (!cell.isBlank()
                        && (i >= columns.size()
                                || (columns.get(i).heading().isEmpty()
                                        && columns.get(i).attribute().isEmpty()))) {
                    throw new EditRefusedException("Column " + (i + 1) + " has a value but no heading");
                }
                if (!cell.isEmpty()
                        && i < columns.size()
                        && !columns.get(i).attribute().isEmpty()) {
                    read(cell, columns.get(i), readers.get(i), values);
                }
            }
            return values;
        }));
    }

    /** What stands beneath a table must not become an item of it. */
    private void requireRecord(Line row) {
        if (row.cells().size() == 1 && readers.size() > 2) {
            throw new EditRefusedException("It has one cell, and the header has " + readers.size());
        }
        if (row.filled() < header.row().filled() && Cells.saysTotal(row.cells().getFirst())) {
            throw new EditRefusedException("It is a row of totals");
        }
    }

    private static void read(String cell, Column column, CellReader reader, Map<String, Value> values) {
        try {
            reader.read(cell, column.type().orElseThrow()).ifPresent(value -> values.put(column.attribute(), value));
        } catch (EditRefusedException refusal) {
            throw new EditRefusedException(column.heading() + ": " + refusal.getMessage());
        }
    }

    private Stream<Line> body() {
        return DataFile.reading(file, text -> rowsOf(text, header.separator()))
                .filter(row -> row.line() > header.row().line() && row.filled() > 0);
    }

    /** Only what is narrower than a row, or one cell and set apart, can be a title above it. Anything else is data. */
    private static Stream<Line> candidates(List<Line> rows) {
        return rows.stream()
                .filter(row -> rows.stream()
                        .takeWhile(above -> above.line() < row.line())
                        .allMatch(above -> above.filled() < row.filled()
                                || (above.filled() == 1
                                        && above.equals(rows.getFirst())
                                        && above.line() + 1 < row.line())));
    }

    /** With the wrong separator, or cut off, a quote can seem to be out of place. The rows before it will do. */
    private static List<Line> firstRows(String opening, char separator) {
        var rows = new ArrayList<Line>();
        try {
            Stream.generate(rowsOf(new StringReader(opening), separator))
                    .takeWhile(Objects::nonNull)
                    .filter(row -> row.filled() > 0)
                    .limit(ROWS_ABOVE_HEADER)
                    .forEach(rows::add);
            return rows;
        } catch (JacksonException notWithThisSeparator) {
            return rows;
        }
    }

    private static Supplier<@Nullable Line> rowsOf(Reader text, char separator) {
        JsonParser parser = Cells.parser(text, separator);
        return () -> {
            if (parser.nextToken() == null) {
                return null;
            }
            TokenStreamLocation start = parser.currentLocation();
            var cells = new ArrayList<String>();
            try {
                while (parser.nextToken() == JsonToken.VALUE_STRING) {
                    cells.add(parser.getString());
                }
            } catch (StreamReadException malformed) {
                // A quote that is never closed is noticed only at the end of the file.
                throw new StreamReadException(parser, malformed.getOriginalMessage(), start, malformed);
            }
            return new Line(start.getLineNr(), cells);
        };
    }
}

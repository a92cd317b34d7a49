package dev.keyloom.exchange.ddl;

import dev.keyloom.model.entity.Attribute;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What the statements have said of one table so far. Names are matched in any letter case, as the databases do. */
final class SqlTable {
    /** With no columns of the parent, it references the primary key. */
    record ForeignKey(
            List<String> columns, List<String> parent, List<String> parentColumns, boolean cascades, int line) {}

    final String name;

    /** Empty if the statement named none. */
    final String schema;

    final List<Attribute> columns = new ArrayList<>();
    final List<ForeignKey> foreignKeys = new ArrayList<>();
    final List<List<String>> uniques = new ArrayList<>();
    List<String> primaryKey = List.of();

    SqlTable(String name, String schema) {
        this.schema = schema;
        this.name = name;
    }

    /** Takes a column or a constraint, and says whether it was one that a model has a place for. */
    boolean define(List<Token> definition) {
        List<Token> rest = definition.getFirst().is("CONSTRAINT")
                ? definition.stream()
                        .skip(1)
                        .dropWhile(token -> !token.is("PRIMARY", "FOREIGN", "UNIQUE", "CHECK", "DEFAULT", "EXCLUDE"))
                        .toList()
                : definition;
        List<String> named = rest.stream()
                .filter(token -> token.kind() == Token.Kind.GROUP)
                .findFirst()
                .map(Token::names)
                .orElse(List.of());
        if (rest.isEmpty()
                || rest.getFirst().is("CHECK", "DEFAULT", "EXCLUDE", "FULLTEXT", "SPATIAL", "LIKE")
                || isIndex(rest)
                || new Words(rest).holds("PERIOD", "FOR")) {
            return false;
        }
        if (rest.getFirst().is("PRIMARY", "FOREIGN", "UNIQUE")) {
            constrain(named, rest);
            return true;
        }
        if (rest.size() < 2 || !rest.getFirst().isName() || has(rest.getFirst().text())) {
            return false;
        }
        columns.add(ColumnTypes.attributeOf(rest.getFirst().text(), rest.subList(1, rest.size())));
        constrain(List.of(rest.getFirst().text()), rest.subList(1, rest.size()));
        return true;
    }

    /** Removes a column that is in no key, and says whether it did. */
    boolean drop(String column) {
        boolean inKey = Stream.of(
                        Stream.of(primaryKey),
                        uniques.stream(),
                        foreignKeys.stream().map(ForeignKey::columns))
                .flatMap(keys -> keys)
                .flatMap(List::stream)
                .anyMatch(column::equalsIgnoreCase);
        return !inKey && columns.removeIf(each -> each.name().equalsIgnoreCase(column));
    }

    /** Some columns as their definitions spell them. */
    List<String> spelled(List<String> names) {
        return names.stream()
                .map(given -> columns.stream()
                        .map(Attribute::name)
                        .filter(given::equalsIgnoreCase)
                        .findFirst()
                        .orElse(given))
                .toList();
    }

    private void constrain(List<String> names, List<Token> words) {
        for (int i = 0; i < words.size(); i++) {
            if (words.get(i).is("PRIMARY")) {
                primaryKey = names;
            } else if (words.get(i).is("UNIQUE")) {
                uniques.add(names);
            } else if (words.get(i).is("REFERENCES")) {
                var after = new Words(words.subList(i + 1, words.size()));
                foreignKeys.add(new ForeignKey(
                        names,
                        after.name(),
                        after.group().map(Token::names).orElse(List.of()),
                        after.holds("DELETE", "CASCADE"),
                        words.get(i).line()));
            }
        }
    }

    /** MySQL lists indexes among the columns. A column may be called key or index too, but then a type follows. */
    private boolean isIndex(List<Token> definition) {
        return definition.getFirst().is("KEY", "INDEX")
                && definition.size() > 1
                && (!ColumnTypes.isKnown(definition.get(1))
                        || new Words(definition.subList(2, definition.size()))
                                .group()
                                .filter(group -> !definition.get(1).is("ENUM", "SET")
                                        && group.names().stream().anyMatch(this::has))
                                .isPresent());
    }

    private boolean has(String column) {
        return columns.stream().anyMatch(each -> each.name().equalsIgnoreCase(column));
    }
}

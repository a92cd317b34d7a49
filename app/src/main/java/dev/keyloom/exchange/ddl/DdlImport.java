package dev.keyloom.exchange.ddl;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.keyloom.exchange.report.Note;
import dev.keyloom.exchange.report.Report;
import dev.keyloom.model.Lists;
import dev.keyloom.model.Model;
import dev.keyloom.model.Table;
import dev.keyloom.model.Target;
import dev.keyloom.model.Wording;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.model.entity.Constraint;
import dev.keyloom.model.entity.Entity;
import dev.keyloom.model.entity.Relation;
import dev.keyloom.model.file.FileException;
import dev.keyloom.run.reshape.Layouts;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Makes an entity of each table, in a table or container of its own, and a relation of each foreign key. */
public final class DdlImport {
    public static final String FORMAT = "SQL";

    /** It is looked for in bytes, where C2 A0 is a no-break space. */
    private static final Pattern TABLE =
            Pattern.compile("(?i)\\bcreate[\\s\\xC2\\xA0]++(\\w++[\\s\\xC2\\xA0]++){0,2}table\\b");

    private final Target target;
    private final Report report;
    private final Map<String, SqlTable> tables = new LinkedHashMap<>();

    private DdlImport(Target target, Report report) {
        this.target = target;
        this.report = report;
    }

    public static boolean recognises(byte[] content) {
        // Without its zeros, UTF-16 can be recognised well enough to be refused by name.
        String opening = new String(content, 0, Math.min(content.length, 256), ISO_8859_1).replaceAll("[^!-~]", "");
        return !opening.startsWith("{")
                && !opening.startsWith("[")
                && TABLE.matcher(new String(content, ISO_8859_1).replace("\0", ""))
                        .find();
    }

    public static Model read(Path file, byte[] content, Target target, Report report) {
        String text;
        try {
            text = UTF_8.newDecoder().decode(ByteBuffer.wrap(content)).toString();
        } catch (CharacterCodingException failure) {
            throw new FileException(file, "read", failure);
        }
        var reader = new DdlImport(target, report);
        Script.statementsOf(file.toString(), text).forEach(reader::take);
        if (reader.tables.isEmpty()) {
            throw new FileException(file.toString(), "has no CREATE TABLE statement with columns");
        }
        Model model = new Model(String.valueOf(file.getFileName()).replaceFirst("\\.\\w+$", ""), List.of())
                .withTarget(target)
                .withEntities(
                        reader.tables.values().stream().map(reader::entityOf).toList());
        return model.entities().stream().map(Entity::name).reduce(model, Layouts::inOwnTable, (_, last) -> last);
    }

    private void take(List<Token> statement) {
        var words = new Words(statement);
        String place = "line " + statement.getFirst().line();
        boolean taken = words.take("CREATE")
                ? words.skip("OR", "REPLACE", "UNLOGGED").take("TABLE")
                        && create(words.skip("IF", "NOT", "EXISTS"), place)
                : words.take("ALTER") && words.take("TABLE") && alter(words.skip("IF", "EXISTS", "ONLY"), place);
        if (!taken) {
            List<Token> opening = statement.stream()
                    .filter(token -> !token.is("OR", "REPLACE", "UNIQUE", "CLUSTERED", "NONCLUSTERED"))
                    .limit(statement.getFirst().is("CREATE", "ALTER", "DROP") ? 2 : 1)
                    .toList();
            report.add(
                    Note.Kind.LEFT_OUT,
                    Wording.capitalised(opening.stream()
                                    .map(token -> token.text().toUpperCase(Locale.ROOT))
                                    .collect(joining(" ")))
                            + " is skipped, as it makes no table or key",
                    place);
        }
    }

    private boolean create(Words words, String place) {
        List<String> name = words.name();
        if (words.group().isEmpty()
                || name.getLast().isEmpty()
                || name.getLast().startsWith("#")) {
            return false;
        }
        // Two schemas may each have a table of one name.
        var table = new SqlTable(
                (named(name.getLast()).isEmpty() ? name.getLast() : schemaOf(name) + "_" + name.getLast())
                        .replace('.', '_'),
                schemaOf(name));
        if (find(name)
                        .filter(known -> known.schema.equalsIgnoreCase(table.schema))
                        .isPresent()
                || tables.putIfAbsent(table.name.toLowerCase(Locale.ROOT), table) != null) {
            return false;
        }
        for (List<Token> definition : Token.listOf(words.group().orElseThrow().inside())) {
            if (!table.define(definition)) {
                report.add(Note.Kind.LEFT_OUT, "An index or a check in a table is skipped", place);
            }
        }
        return true;
    }

    private boolean alter(Words words, String place) {
        if (!(find(words.name()).orElse(null) instanceof SqlTable table)) {
            return false;
        }
        var taken = new ArrayList<Boolean>();
        boolean adding = false;
        for (List<Token> action :
                Token.listOf(words.skip("WITH", "CHECK", "NOCHECK").rest())) {
            var each = new Words(action);
            // In SQL Server, one ADD goes for all that follows it.
            adding = each.take("ADD")
                    || (adding
                            && !action.getFirst()
                                    .is("DROP", "ALTER", "MODIFY", "CHANGE", "RENAME", "OWNER", "AUTO_INCREMENT"));
            if (adding) {
                each.skip("COLUMN", "IF", "NOT", "EXISTS");
                Token.listOf(each.group().map(Token::inside).orElse(each.rest()))
                        .forEach(definition -> taken.add(table.define(definition)));
            } else {
                taken.add(each.take("DROP")
                        && table.drop(each.skip("COLUMN", "IF", "EXISTS").name().getLast()));
            }
        }
        if (taken.contains(true) && taken.contains(false)) {
            report.add(Note.Kind.LEFT_OUT, "A part of an ALTER TABLE is skipped", place);
        }
        return taken.contains(true);
    }

    private Entity entityOf(SqlTable table) {
        List<String> identity = identityOf(table);
        List<Attribute> attributes = table.columns.stream()
                .map(column -> column.with(
                                Attribute.Trait.OPTIONAL,
                                column.is(Attribute.Trait.OPTIONAL) && !identity.contains(column.name()))
                        .with(
                                Attribute.Trait.UNIQUE,
                                table.uniques.stream()
                                        .anyMatch(
                                                unique -> table.spelled(unique).equals(List.of(column.name())))))
                .toList();
        if (target.holdsDocuments()
                && attributes.stream().anyMatch(column -> column.name().equals(Table.ID))
                && !identity.contains(Table.ID)) {
            report.about(table.name)
                    .add(Note.Kind.CHANGED, "Its column id is renamed, since a document's id is its key");
        }
        if (table.primaryKey.isEmpty()) {
            report.about(table.name)
                    .add(Note.Kind.CHANGED, "It has no primary key, so each item is given a " + identity.getFirst());
            attributes = Lists.plus(attributes, Attribute.of(identity.getFirst(), AttributeType.UUID));
        }
        Entity entity = Entity.named(table.name, "")
                .withIdentity(identity)
                .withAttributes(attributes)
                .withConstraints(table.uniques.stream()
                        .filter(unique -> unique.size() > 1)
                        .map(unique -> Constraint.saying("").withUnique(table.spelled(unique)))
                        .toList());
        for (SqlTable.ForeignKey key : table.foreignKeys) {
            entity = entity.withRelations(
                    Stream.concat(entity.relations().stream(), relationOf(key, table, entity).stream())
                            .toList());
        }
        return entity;
    }

    private Optional<Relation> relationOf(SqlTable.ForeignKey key, SqlTable child, Entity soFar) {
        Optional<Relation> relation = find(key.parent())
                .flatMap(parent -> {
                    List<String> identity = identityOf(parent);
                    List<String> referenced =
                            key.parentColumns().isEmpty() ? identity : parent.spelled(key.parentColumns());
                    String stem = Layouts.lowerCamel(parent.name);
                    return Optional.of(referenced)
                            .filter(_ -> referenced.size() == key.columns().size()
                                    && Set.copyOf(referenced).equals(Set.copyOf(identity)))
                            .map(_ -> Relation.of(
                                            soFar.relation(stem).isEmpty()
                                                    ? stem
                                                    : stem + "By" + Wording.capitalised(String.join("", key.columns())),
                                            parent.name,
                                            child.spelled(identity.stream()
                                                    .map(part -> key.columns().get(referenced.indexOf(part)))
                                                    .toList()))
                                    .withCascades(key.cascades()));
                })
                .filter(found -> soFar.relation(found.name()).isEmpty());
        if (relation.isEmpty()) {
            report.about(child.name)
                    .add(
                            Note.Kind.LEFT_OUT,
                            "A foreign key does not lead to the primary key of a table in the file",
                            "line " + key.line());
        }
        return relation;
    }

    private static List<String> identityOf(SqlTable table) {
        return table.primaryKey.isEmpty() ? List.of("rowId") : table.spelled(table.primaryKey);
    }

    /** A name without a schema, or a table without one, fits any. */
    private Optional<SqlTable> find(List<String> name) {
        String schema = schemaOf(name);
        return named(schema + "_" + name.getLast())
                .filter(table -> table.schema.equalsIgnoreCase(schema))
                .or(() -> named(name.getLast())
                        .filter(table ->
                                schema.isEmpty() || table.schema.isEmpty() || table.schema.equalsIgnoreCase(schema)));
    }

    private static String schemaOf(List<String> name) {
        return name.size() > 1 ? name.get(name.size() - 2) : "";
    }

    private Optional<SqlTable> named(String name) {
        return Optional.ofNullable(tables.get(name.replace('.', '_').toLowerCase(Locale.ROOT)));
    }
}

package dev.keyloom.ui.inspector;

import static java.util.stream.Collectors.toSet;

import dev.keyloom.check.Enforcement;
import dev.keyloom.check.Trial;
import dev.keyloom.model.Figures;
import dev.keyloom.model.Index;
import dev.keyloom.model.Lists;
import dev.keyloom.model.Table;
import dev.keyloom.model.Wording;
import dev.keyloom.model.edit.EntityEdits;
import dev.keyloom.model.edit.EntityRename;
import dev.keyloom.model.entity.Constraint;
import dev.keyloom.model.entity.Entity;
import dev.keyloom.model.entity.Production;
import dev.keyloom.model.entity.Relation;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Nesting;
import dev.keyloom.model.pattern.IntentText;
import dev.keyloom.run.pattern.Program;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.ui.kit.Field;
import dev.keyloom.ui.kit.Look;
import dev.keyloom.ui.kit.Ui;
import dev.keyloom.ui.session.Address;
import dev.keyloom.ui.session.ItemActions;
import dev.keyloom.ui.session.Kinds;
import dev.keyloom.ui.session.Session;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.kordamp.ikonli.feather.Feather;

/** An entity: its attributes, identity, constraints and relations, its place in indexes, and how many there will be. */
final class EntityPane extends FormPane<Address.OfEntity> {
    private record Line(String name, String type, boolean isFaulty) {}

    private record Rule(String says, Enforcement enforcement) {}

    EntityPane(Session session, Address.OfEntity address) {
        super(session, address);
        form.addTitle(Look.mark(Kinds.classOf(session.model(), name())), "Entity", this::name, other -> {
            String old = name();
            rename(new Address.OfEntity(other), "Rename entity", model -> EntityRename.entity(model, old, other));
        });
        form.addDescription(
                () -> entity().description(), text -> edit("Describe entity", entity -> entity.withDescription(text)));
        new FindingFields(session, this::address).addTo(form);
        addTable();
        addAttributes();
        addConstraints();
        // Advice comes and goes as attributes and constraints are typed, and must not move the fields that they are
        // typed in.
        new AdviceFields(session, this::address).addTo(form);
        addRelations();
        addSample();
        addProduction();
        addUses();
        form.addDelete("Delete entity", () -> edits.deleteEntity(name()));
    }

    private void addTable() {
        form.addMessage(
                "muted",
                () -> entity().embedding()
                        .map(relation -> "Embedded in %s.%s.".formatted(relation.to(), relation.embedded()))
                        .orElse(
                                entity().viewOf().isEmpty()
                                        ? ""
                                        : "A view of %s, kept by the feed.".formatted(entity().viewOf())));
        form.addSection(
                () -> entity().embedding().isEmpty()
                        && (session.model().tables().size() > 1
                                || session.model().tableOf(entity()).isEmpty()),
                (section, needed) -> {
                    if (needed) {
                        section.addChoice(
                                Wording.capitalised(session.model().target().table()),
                                () -> session.model().tables().stream()
                                        .map(Table::name)
                                        .toList(),
                                name -> name,
                                () -> session.model()
                                        .tableOf(entity())
                                        .map(Table::name)
                                        .orElse(entity().table()),
                                table -> {
                                    edit("Move entity", entity -> entity.withTable(table));
                                    session.navigation().show(Source.of(table));
                                });
                    }
                });
    }

    private void addAttributes() {
        form.addHeading("Attributes");
        form.addSection(
                this::lines,
                (section, lines) -> lines.forEach(line -> section.add(Ui.row(
                        "fact",
                        Ui.unshrinkable(Ui.styled(
                                linkTo(Ui.oneLine(line.name(), 24), new Address.OfAttribute(name(), line.name())),
                                "plain",
                                "mono")),
                        Ui.spacer(),
                        Ui.paragraph(line.type(), "trailing", line.isFaulty() ? "refusal" : "muted")))));
        form.addSection(() -> EntityEdits.undeclared(entity()), (section, names) -> {
            if (!names.isEmpty()) {
                section.add(Ui.named(
                        Ui.link(
                                "Declare " + Wording.list(names),
                                () -> edit("Add attributes", entity -> EntityEdits.declare(entity, names))),
                        "declare",
                        "Declare the attributes that keys name"));
            }
        });
        form.addEntry(
                "new-attribute",
                "Add: title, id: ulid, owner: Entity",
                text -> edit(
                        "Add attribute",
                        entity -> EntityEdits.parseAttributes(text, session.model()).stream()
                                .reduce(entity, EntityEdits::add, (_, last) -> last)));
        Field identity = form.addCode(
                "Identity",
                () -> String.join(", ", entity().identity()),
                text -> edit("Change identity", entity -> entity.withIdentity(IntentText.names(text))));
        form.keep(() -> identity.prompting(
                mapping().keyInputs().isEmpty()
                        ? "what the key holds"
                        : String.join(", ", mapping().keyInputs())));
        form.addSection(
                this::sparseIndexes,
                (section, indexes) -> indexes.forEach(index -> section.addCode(
                                "In " + index + " only if",
                                () -> entity().sparse().getOrDefault(index, ""),
                                text -> edit(
                                        "Change index condition", entity -> EntityEdits.setSparse(entity, index, text)))
                        .prompting("always")));
    }

    private void addConstraints() {
        form.addHeading("Constraints");
        form.addSection(
                () -> entity().constraints().stream()
                        .map(each -> new Rule(
                                each.says(),
                                Enforcement.of(each, mapping(), session.review().get())))
                        .toList(),
                (section, rules) -> {
                    for (int i = 0; i < rules.size(); i++) {
                        Rule rule = rules.get(i);
                        section.add(
                                listed(
                                        rule.enforcement().enforced() ? "status-passing" : "status-unserved",
                                        rule.says().isEmpty() ? "Constraint" : rule.says(),
                                        new Address.OfConstraint(name(), i)),
                                Ui.paragraph(rule.enforcement().how(), "muted", "small", "beneath"));
                    }
                });
        form.addEntry(
                "new-constraint",
                "Add a constraint, in words",
                words -> session.edit(
                        "Add constraint",
                        model -> model.withEntity(
                                name(),
                                entity -> entity.withConstraints(
                                        Lists.plus(entity.constraints(), Constraint.saying(words)))),
                        new Address.OfConstraint(name(), entity().constraints().size())));
    }

    private void addRelations() {
        form.addHeading(
                "Relations",
                Ui.named(
                        Ui.iconButton(Feather.PLUS, "Add a relation", this::addRelation),
                        "add-relation",
                        "Add a relation"));
        form.addSection(
                () -> entity().allRelations(),
                (section, relations) -> relations.forEach(relation -> section.add(Ui.row(
                        "fact",
                        Ui.styled(
                                linkTo(
                                        relation.name(),
                                        entity().relations().contains(relation)
                                                ? new Address.OfRelation(name(), relation.name())
                                                : new Address.OfAttribute(name(), relation.name())),
                                "plain",
                                "mono"),
                        Ui.spacer(),
                        Ui.label("→ " + relation.to(), "muted")))));
    }

    private void addSample() {
        var items = new ItemActions(session);
        form.addHeading(
                "In the sample",
                Ui.named(
                        Ui.iconButton(
                                Feather.PLUS,
                                "Add an item",
                                () -> session.model().tableOf(entity()).ifPresent(table -> items.start(table, name()))),
                        "add-instance",
                        "Add an item"));
        form.addFact("Items", () -> Wording.number(Nesting.countOf(mapping())));
    }

    private void addProduction() {
        form.addHeading("In production");
        form.addFigure("Items", () -> entity().production().count(), count -> produce(old -> old.withCount(count)))
                .prompting("such as 50 M");
        form.addFigure("Item bytes", () -> entity().production().bytes(), bytes -> produce(old -> old.withBytes(bytes)))
                .prompting("unknown");
        form.addText(
                        "Skew",
                        () -> Figures.skewOf(entity().production()),
                        text -> produce(old -> Figures.withSkew(old, text)))
                .prompting("even, 40%, zipf 1");
        form.addFigure(
                        "Days kept",
                        () -> entity().production().keptDays(),
                        days -> produce(old -> old.withKeptDays(days)))
                .prompting("for ever");
    }

    private void addUses() {
        form.addSection(
                () -> session.review().get().trials().stream()
                        .map(Trial::program)
                        .filter(program -> program.pattern().entities().contains(name())
                                || program.steps().stream()
                                        .flatMap(step -> step.requests().stream())
                                        .anyMatch(request -> request.entities().contains(name())))
                        .map(Program::name)
                        .toList(),
                (section, patterns) -> {
                    if (!patterns.isEmpty()) {
                        section.addHeading("Used by");
                    }
                    patterns.forEach(pattern -> section.add(linkTo(pattern, new Address.OfPattern(pattern))));
                });
    }

    /** Its parent is at first the entity with the longest identity that this one holds. */
    private void addRelation() {
        Mapping child = mapping();
        Optional<Mapping> held = session.mappings().all().stream()
                .filter(other -> !other.name().equals(name())
                        && !other.identity().isEmpty()
                        && other.identity().stream()
                                .allMatch(part -> child.attribute(part).isPresent()))
                .max(Comparator.comparingInt(other -> other.identity().size()));
        String parent = held.map(Mapping::name)
                .or(() -> entityNames().stream()
                        .filter(other -> !other.equals(name()))
                        .findFirst())
                .orElse(name());
        String word = parent.toLowerCase(Locale.ROOT);
        String relation = Stream.concat(
                        Stream.of(word),
                        IntStream.iterate(2, number -> number + 1).mapToObj(number -> word + number))
                .filter(candidate -> child.entity().relation(candidate).isEmpty())
                .findFirst()
                .orElseThrow();
        var added = Relation.of(relation, parent, held.map(Mapping::identity).orElse(List.of()));
        session.edit(
                "Add relation",
                model ->
                        model.withEntity(name(), entity -> entity.withRelations(Lists.plus(entity.relations(), added))),
                new Address.OfRelation(name(), relation));
    }

    private List<Line> lines() {
        Mapping mapping = mapping();
        Set<Address> faulty = session.review().get().findings().stream()
                .map(finding -> Address.of(finding.subject()))
                .collect(toSet());
        return mapping.attributes().stream()
                .map(each -> new Line(
                        each.name(),
                        each.counts().map(count -> "counts " + count.owner()).orElse(mapping.describe(each)),
                        faulty.contains(new Address.OfAttribute(name(), each.name()))))
                .toList();
    }

    /** The indexes that it is in, and any that it has a condition for. */
    private List<String> sparseIndexes() {
        Mapping mapping = mapping();
        return Stream.concat(
                        mapping.table().indexes().stream()
                                .filter(index -> mapping.keys().covers(index.key()))
                                .map(Index::name),
                        entity().sparse().keySet().stream())
                .distinct()
                .toList();
    }

    private String name() {
        return address().entity();
    }

    private Entity entity() {
        return mapping().entity();
    }

    private Mapping mapping() {
        return session.mappings().require(name());
    }

    private void produce(UnaryOperator<Production> change) {
        edit("Change production figure", entity -> entity.withProduction(change.apply(entity.production())));
    }

    private void edit(String editName, UnaryOperator<Entity> edit) {
        edits.inEntity(editName, name(), edit);
    }
}

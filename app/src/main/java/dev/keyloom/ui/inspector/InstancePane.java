package dev.keyloom.ui.inspector;

import static java.util.stream.Collectors.joining;

import atlantafx.base.theme.Styles;
import dev.keyloom.model.EditRefusedException;
import dev.keyloom.model.ValueText;
import dev.keyloom.model.Wording;
import dev.keyloom.model.edit.EntityEdits;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.model.file.Json;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.run.pattern.Offers;
import dev.keyloom.run.pattern.Parameter;
import dev.keyloom.store.dynamo.value.DynamoJson;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Value;
import dev.keyloom.ui.kit.Field;
import dev.keyloom.ui.kit.Look;
import dev.keyloom.ui.kit.Segments;
import dev.keyloom.ui.kit.Ui;
import dev.keyloom.ui.session.Address;
import dev.keyloom.ui.session.ItemActions;
import dev.keyloom.ui.session.Kinds;
import dev.keyloom.ui.session.Session;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.event.ActionEvent;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** An entity's item: its attributes to fill in, and apart from them the keys that they give. */
final class InstancePane extends FormPane<Address> {
    private static final int FIELDS_AT_ONCE = 40;

    private final ItemActions items;
    private final String entity;
    private final Label refusal = Ui.named(Ui.paragraph("", "refusal"), "item-refusal", "Refusal");
    private final BooleanProperty typed = new SimpleBooleanProperty();

    /** The values of an item that is yet to be added. */
    private Item draft;

    private int fieldsShown = FIELDS_AT_ONCE;

    InstancePane(Session session, Address address, String entity) {
        super(session, address);
        this.items = new ItemActions(session);
        this.entity = entity;
        this.draft = address instanceof Address.NewItem fresh ? fresh.start() : Item.EMPTY;
        addTitle();
        form.addMessage(
                "refusal",
                () -> session.review().get().findings().stream()
                        .filter(finding -> Address.of(finding.subject()).equals(address))
                        .flatMap(finding -> Stream.concat(Stream.of(finding.message()), finding.evidence().stream()))
                        .collect(joining("\n")));
        form.addHeading("Attributes");
        form.addSection(() -> editable().stream().limit(fieldsShown).toList(), (section, attributes) -> {
            attributes.forEach(attribute -> addField(section, attribute));
            if (editable().size() > fieldsShown) {
                section.add(Ui.link(
                        "Show more of the other " + Wording.number(editable().size() - fieldsShown), () -> {
                            fieldsShown += FIELDS_AT_ONCE;
                            form.refresh();
                        }));
            }
        });
        if (address instanceof Address.NewItem) {
            addCreation();
        }
        addStored();
    }

    void focusFirstGap() {
        form.lookupAll(".field").stream()
                .map(Field.class::cast)
                .sorted(Comparator.comparing((Field field) -> !field.text().isEmpty())
                        .thenComparingInt(this::placeOf))
                .findFirst()
                .ifPresent(Field::focus);
    }

    private int placeOf(Field field) {
        return (int) field.getUserData();
    }

    private void addTitle() {
        Node mark = Look.mark(Kinds.classOf(session.model(), entity));
        if (address() instanceof Address.NewItem fresh) {
            form.add(Ui.row("title-row", mark, Ui.label("New item", "title")));
            ItemPane.addEntityChoice(form, session, fresh);
            return;
        }
        addBackLink(entity);
        form.add(Ui.row(
                "title-row",
                mark,
                Ui.label(entity, "title"),
                Ui.spacer(),
                Ui.iconButton(Feather.COPY, "Duplicate the item", items::startCopy),
                Ui.iconButton(
                        Feather.TRASH_2,
                        "Delete the item",
                        () -> session.attempt(() -> items.delete(List.of(address()))))));
    }

    private void addField(Form section, Attribute attribute) {
        String name = attribute.name();
        Supplier<String> text = () -> values().get(name) instanceof Value value
                ? ValueText.of(value).isEmpty() ? ValueText.inField(value) : ValueFields.textOf(value)
                : "";
        Field field = ValueFields.fitting("value-" + name, name, text.get(), typedText -> set(attribute, typedText));
        field.setUserData(section.getChildren().size());
        boolean offered = !attribute.domain().values().isEmpty()
                || mapping().entity().allRelations().stream()
                        .anyMatch(relation -> relation.by().contains(name));
        section.add(ValueFields.of(
                name,
                attribute.type().label() + (attribute.is(Attribute.Trait.OPTIONAL) ? ", optional" : ""),
                section.showing(field, text),
                Optional.<Supplier<List<Value>>>of(
                                () -> Offers.of(new Parameter.Origin(entity, name), session.mappings()))
                        .filter(_ -> offered)));
    }

    private void addCreation() {
        Runnable add = () -> {
            try {
                items.add(draftAddress());
            } catch (EditRefusedException refused) {
                Ui.say(refusal, refused.getMessage());
            }
        };
        form.addEventHandler(ActionEvent.ACTION, entered -> {
            if (entered.getTarget() instanceof Field) {
                add.run();
            }
        });
        Ui.show(refusal, false);
        form.add(
                refusal,
                Ui.row(
                        "actions",
                        Ui.named(Ui.button("Add item", add, Styles.ACCENT), "confirm-item", "Add item"),
                        Ui.button("Cancel", items::cancel)));
    }

    private void addStored() {
        form.addHeading(
                "As stored",
                Ui.named(
                        Ui.styled(
                                Segments.of(
                                        List.of(false, true),
                                        all -> all ? isDocument() ? "Whole" : "Typed" : "Keys",
                                        typed),
                                "small"),
                        "stored-view",
                        "Keys only, or every attribute with its type"));
        typed.subscribe((_, _) -> form.refresh());
        form.addSection(() -> List.of(stored(), typed.get()), (section, _) -> {
            VBox card = Ui.named(Ui.column("step"), "stored", "The item as it is stored");
            Item item = typed.get() ? stored() : stored().only(mapping().table().keyNames());
            item.toMap()
                    .forEach((name, value) -> card.getChildren()
                            .add(StepCards.line(
                                    name,
                                    typed.get() && !isDocument()
                                            ? Json.oneLine(json -> DynamoJson.write(json, value))
                                            : ValueText.of(value),
                                    false)));
            section.add(
                    item.isEmpty()
                            ? Ui.paragraph("The keys appear as their attributes are filled in.", "muted")
                            : card);
        });
        CostLines.addItem(form, () -> mapping().table(), this::stored);
    }

    private void set(Attribute attribute, String text) {
        boolean emptyString =
                attribute.type() == AttributeType.STRING && attribute.initial().equals(Optional.of(Value.of("")));
        Value value = text.isEmpty() && !emptyString
                ? null
                : ValueText.parse(attribute.type().stored(), ValueText.fromField(text));
        if (address() instanceof Address.NewItem) {
            draft = mapping()
                    .sampleValues(
                            EntityEdits.setCell(mapping(), draft, attribute.name(), value)
                                    .toMap(),
                            Item.EMPTY);
            session.draft().set(Optional.of(draftAddress()));
            Ui.say(refusal, "");
            form.refresh();
        } else {
            items.set(address(), attribute.name(), value);
        }
    }

    private Address.NewItem draftAddress() {
        return new Address.NewItem(((Address.NewItem) address()).table(), entity, draft);
    }

    /** The declared attributes that are given rather than computed, then any others that the item has. */
    private List<Attribute> editable() {
        Stream<Attribute> undeclared = values().toMap().entrySet().stream()
                .filter(each -> mapping().attribute(each.getKey()).isEmpty())
                .map(each -> Attribute.of(each.getKey(), AttributeType.of(each.getValue())));
        return Stream.concat(mapping().attributes().stream().filter(attribute -> !attribute.isComputed()), undeclared)
                .toList();
    }

    private boolean isDocument() {
        return session.model().target().holdsDocuments();
    }

    private Mapping mapping() {
        return session.mappings().require(entity);
    }

    private Item values() {
        return address() instanceof Address.OfInstance(var _, int position)
                ? mapping().entity().items().get(position)
                : draft;
    }

    private Item stored() {
        return mapping().render(values());
    }
}

package dev.keyloom.ui.inspector;

import static java.util.Objects.requireNonNull;

import dev.keyloom.model.Figures;
import dev.keyloom.model.ValueText;
import dev.keyloom.model.edit.AttributeRename;
import dev.keyloom.model.edit.EntityEdits;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.model.entity.Domain;
import dev.keyloom.model.entity.Duplicate;
import dev.keyloom.model.entity.Shards;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.run.feed.Duplicates;
import dev.keyloom.run.pattern.Refactoring;
import dev.keyloom.run.reshape.Shard;
import dev.keyloom.store.dynamo.value.NumberValue;
import dev.keyloom.store.dynamo.value.Value;
import dev.keyloom.store.dynamo.value.ValueType;
import dev.keyloom.ui.kit.Ui;
import dev.keyloom.ui.session.Address;
import dev.keyloom.ui.session.Session;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javafx.scene.layout.FlowPane;
import org.kordamp.ikonli.feather.Feather;

/** One attribute of an entity: its type, its domain, and where its value comes from. */
final class AttributePane extends FormPane<Address.OfAttribute> {
    private static final Map<Attribute.Trait, String> TRAITS = Map.of(
            Attribute.Trait.OPTIONAL,
            "Optional",
            Attribute.Trait.MUTABLE,
            "Mutable",
            Attribute.Trait.UNIQUE,
            "Unique",
            Attribute.Trait.VERSION,
            "Version",
            Attribute.Trait.APPROXIMATE,
            "Approximate",
            Attribute.Trait.UNSTORED,
            "In keys only");

    AttributePane(Session session, Address.OfAttribute address) {
        super(session, address);
        addBackLink(address.entity());
        form.addTitle(Ui.icon(Feather.TAG), "Attribute", () -> address().attribute(), other -> {
            var rename = new AttributeRename(address.entity(), address().attribute(), other);
            rename.requirePossible(session.model());
            session.background()
                    .edit(
                            "Rename attribute",
                            model -> Refactoring.rename(model, rename),
                            selected -> selected.equals(address)
                                    ? new Address.OfAttribute(address.entity(), other)
                                    : selected);
        });
        form.addDescription(() -> declared().description(), text -> change(old -> old.withDescription(text)));
        addFindings();
        form.addChoice(
                "Type",
                () -> List.of(AttributeType.values()),
                AttributeType::label,
                this::type,
                type -> change(old -> old.withDeclaredType(Optional.of(type))));
        // A reference takes its type from what it references.
        form.addName(
                "References",
                "Nothing",
                this::entityNames,
                () -> declared().references(),
                parent -> change(old -> old.withReferences(parent)
                        .withDeclaredType(parent.isEmpty() ? Optional.of(type()) : Optional.empty())));
        var traits = Ui.styled(new FlowPane(), "traits");
        Stream.of(Attribute.Trait.values())
                .forEach(trait -> traits.getChildren()
                        .add(form.checkBox(
                                requireNonNull(TRAITS.get(trait)),
                                () -> declared().is(trait),
                                on -> change(old -> old.with(trait, on)))));
        form.add(traits);
        form.addSection(this::type, this::addValues);
        addDuplicates();
        form.addDelete(
                "Delete attribute",
                () -> edits.inEntity(
                        "Delete attribute",
                        address.entity(),
                        entity -> EntityEdits.removeAttribute(entity, address().attribute())));
    }

    private void addValues(Form section, AttributeType type) {
        section.addHeading("Values");
        if (type == AttributeType.SHARD) {
            section.addLimit(
                    "Shards",
                    Shards.MAX_COUNT,
                    () -> OptionalInt.of(declared().shards().count()),
                    count -> session.edit(
                            "Change shards",
                            model -> Shard.withCount(
                                    model,
                                    address().entity(),
                                    address().attribute(),
                                    count.orElse(Shards.DEFAULT.count()))));
            section.addChoice(
                    "Picked by",
                    () -> Stream.concat(
                                    Stream.of(Shards.RANDOM),
                                    mapping().attributes().stream()
                                            .map(Attribute::name)
                                            .filter(name ->
                                                    !name.equals(address().attribute())))
                            .toList(),
                    by -> by.equals(Shards.RANDOM) ? "Chance" : "Hash of " + by,
                    () -> declared().shards().by(),
                    by -> change(old -> old.withShards(new Shards(old.shards().count(), by))));
            return;
        }
        section.addText(
                        "Default",
                        () -> textOf(declared().initial()),
                        text -> change(old -> old.withInitial(valueOf(text))))
                .prompting(type.sortsByTime() && !type.isId() ? "now, or a value" : "none");
        section.addText(
                        "Constant",
                        () -> textOf(declared().constant()),
                        text -> change(old -> old.withConstant(valueOf(text))))
                .prompting("the same in every item");
        if (type == AttributeType.STRING) {
            section.addText(
                            "Pattern",
                            () -> declared().domain().pattern(),
                            text -> narrow(old -> old.withPattern(text)))
                    .prompting("any text");
        }
        if (type == AttributeType.STRING || type == AttributeType.NUMBER) {
            section.addNames(
                            "One of",
                            () -> declared().domain().values().stream()
                                    .map(ValueText::of)
                                    .toList(),
                            texts -> narrow(old -> old.withValues(texts.stream()
                                            .flatMap(text -> valueOf(text).stream())
                                            .toList())
                                    .withShares(texts.size() == old.shares().size() ? old.shares() : List.of())))
                    .prompting("any");
            section.addNames(
                            "Shares",
                            () -> declared().domain().shares().stream()
                                    .map(BigDecimal::toPlainString)
                                    .toList(),
                            texts -> narrow(old -> old.withShares(texts.stream()
                                    .flatMap(text -> Figures.share(text).stream())
                                    .toList())))
                    .prompting("unknown");
        }
        if (!type.hasFixedWidth() && type != AttributeType.BOOLEAN) {
            String unit = type == AttributeType.NUMBER ? "" : " length";
            section.addText(
                    "Min" + unit,
                    () -> boundText(declared().domain().min()),
                    text -> narrow(old -> old.withMin(bound(text))));
            section.addText(
                    "Max" + unit,
                    () -> boundText(declared().domain().max()),
                    text -> narrow(old -> old.withMax(bound(text))));
        }
    }

    private void addDuplicates() {
        form.addHeading("Duplicated data");
        Supplier<List<String>> children = () -> session.mappings().childrenOf(mapping()).stream()
                .map(link -> link.child().name() + "." + link.relation().name())
                .toList();
        Supplier<List<String>> originals = () -> session.mappings().parentsOf(mapping()).stream()
                .flatMap(link -> link.parent().attributes().stream()
                        .map(original -> link.relation().name() + "." + original.name()))
                .toList();
        form.addName(
                "Counts",
                "Nothing",
                children,
                () -> declared().counts().map(Duplicate::of).orElse(""),
                of -> changeAndFill(old -> old.withCounts(duplicate(of))
                        .withDeclaredType(of.isEmpty() ? old.declaredType() : Optional.of(AttributeType.NUMBER))));
        form.addName(
                "Copies",
                "Nothing",
                originals,
                () -> declared().copies().map(Duplicate::of).orElse(""),
                // Without a type of its own, a copy has that of its original.
                of -> changeAndFill(old -> old.withCopies(duplicate(of))
                        .withDeclaredType(of.isEmpty() ? Optional.of(type()) : Optional.empty())));
        form.addSection(
                () -> declared().counts().or(declared()::copies).map(Duplicate::kept),
                (section, kept) -> kept.ifPresent(current -> section.addChoice(
                        "Kept",
                        () -> List.of(Duplicate.Upkeep.values()),
                        Duplicate.Upkeep::label,
                        () -> current,
                        way -> {
                            UnaryOperator<Optional<Duplicate>> keep =
                                    duplicate -> duplicate.map(old -> new Duplicate(old.of(), way, old.description()));
                            change(old ->
                                    old.withCounts(keep.apply(old.counts())).withCopies(keep.apply(old.copies())));
                        })));
        form.addMessage(
                "muted",
                () -> children.get().isEmpty() && originals.get().isEmpty()
                        ? "Counts and copies follow relations, and this entity is in none yet."
                        : "");
    }

    private static Optional<Duplicate> duplicate(String of) {
        return Optional.of(of)
                .filter(name -> !name.isEmpty())
                .map(name -> new Duplicate(name, Duplicate.Upkeep.TRANSACTION));
    }

    private static Optional<BigDecimal> bound(String text) {
        return Optional.of(text)
                .filter(digits -> !digits.isEmpty())
                .map(digits -> ((NumberValue) ValueText.parse(ValueType.N, digits)).number());
    }

    private static String boundText(Optional<BigDecimal> bound) {
        return bound.map(BigDecimal::toPlainString).orElse("");
    }

    private Optional<Value> valueOf(String text) {
        return text.isEmpty()
                ? Optional.empty()
                : Optional.of(AttributeType.toPlain(ValueText.parse(type().stored(), ValueText.fromField(text))));
    }

    private static String textOf(Optional<Value> value) {
        return value.map(ValueText::inField).orElse("");
    }

    private Mapping mapping() {
        return session.mappings().require(address().entity());
    }

    private AttributeType type() {
        return mapping().require(address().attribute()).type();
    }

    private Attribute declared() {
        return mapping().entity().attribute(address().attribute()).orElseThrow();
    }

    private void narrow(UnaryOperator<Domain> change) {
        change(old -> old.withDomain(change.apply(old.domain())));
    }

    private void change(UnaryOperator<Attribute> change) {
        session.edit(
                "Change attribute",
                model -> EntityEdits.changeWithItems(
                        model, address().entity(), address().attribute(), change));
    }

    private void changeAndFill(UnaryOperator<Attribute> change) {
        String entity = address().entity();
        String attribute = address().attribute();
        session.edit(
                "Change attribute",
                model -> Duplicates.filledIn(
                        EntityEdits.changeWithItems(model, entity, attribute, change), entity, attribute));
    }
}

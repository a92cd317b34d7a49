package dev.keyloom.ui.entities;

import dev.keyloom.exchange.chart.Charts;
import dev.keyloom.exchange.infer.Hints;
import dev.keyloom.model.Table;
import dev.keyloom.model.Wording;
import dev.keyloom.model.edit.EntityEdits;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.template.KeyTemplate;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.ui.chart.CellEdit;
import dev.keyloom.ui.session.Session;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A key template being typed. Each text that makes sense re-keys the sample at once, and all of them are one step to undo. */
final class TemplateEdit implements CellEdit {
    private static final int MOST_COMPLETIONS = 7;
    private static final int ITEMS_TRIED = 10;
    private static final Pattern OPEN_PLACEHOLDER = Pattern.compile("(?<!\\{)(?:\\{\\{)*\\{([^{}:]*)(?::([^{}]*))?$");

    private static final Pattern REST_OF_PLACEHOLDER = Pattern.compile("[^{}]*}");

    private record Offer(String text, String effect) {}

    private final Session session;
    private final Table table;
    private final String entity;
    private final String key;
    private final String original;

    TemplateEdit(Session session, Table table, String entity, String key) {
        this.session = session;
        this.table = table;
        this.entity = entity;
        this.key = key;
        this.original = session.model()
                .entity(entity)
                .map(found -> Charts.templateOf(found, key))
                .orElse("");
    }

    @Override
    public String text() {
        return original;
    }

    @Override
    public void typed(String text) {
        if (!text.isBlank() && faultIn(text).isEmpty()) {
            commit(text);
        }
    }

    @Override
    public void commit(String text) {
        session.revise(
                "Edit key template",
                this,
                model -> model.withEntity(entity, old -> EntityEdits.setKey(old, table, key, text)));
    }

    @Override
    public void cancel() {
        session.abandon(this);
    }

    @Override
    public Hints hints(String text, int caret) {
        Matcher open = OPEN_PLACEHOLDER.matcher(text.substring(0, Math.min(caret, text.length())));
        Optional<Mapping> mapping = session.mappings().find(entity);
        if (mapping.isEmpty() || text.isEmpty()) {
            return new Hints(List.of(), "Text, and attributes in braces: USER#{username}", "", false);
        }
        Matcher closing = REST_OF_PLACEHOLDER.matcher(text).region(Math.min(caret, text.length()), text.length());
        int end = closing.lookingAt() ? closing.end() : caret;
        List<Completion> completions = !open.find()
                ? List.of()
                : open.group(2) == null
                        ? attributes(mapping.get(), open.group(1), open.start(1), end)
                        : formats(mapping.get(), open.group(1), open.group(2), open.start(2), end);
        String whole = completions.isEmpty()
                ? text
                : text.substring(0, completions.getFirst().start())
                        + completions.getFirst().text()
                        + text.substring(end);
        Optional<String> fault = faultIn(whole);
        if (fault.isPresent()) {
            return new Hints(completions, completions.isEmpty() ? fault.get() : "", "", true);
        }
        KeyTemplate template = KeyTemplate.parse(whole);
        List<Item> items = mapping.get().entity().items();
        String example = items.stream()
                .limit(ITEMS_TRIED)
                .map(item -> template.render(mapping.get().complete(item.toMap())))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse("");
        return new Hints(
                completions,
                example,
                whole.equals(original) ? "" : "re-keys " + Wording.count(items.size(), "item"),
                false);
    }

    private List<Completion> attributes(Mapping mapping, String typed, int start, int end) {
        Stream<Completion> known = mapping.attributes().stream()
                .filter(attribute ->
                        attribute.name().toLowerCase(Locale.ROOT).startsWith(typed.toLowerCase(Locale.ROOT)))
                .sorted(Comparator.comparing(attribute -> !attribute.name().equals(typed)))
                .limit(MOST_COMPLETIONS)
                .map(attribute -> new Completion(
                        attribute.name(),
                        attribute.type().label() + (attribute.type().sortsByTime() ? ", sorts by time" : ""),
                        start,
                        end,
                        attribute.name() + "}",
                        () -> {}));
        Stream<Completion> fresh = Stream.of(typed)
                .filter(name ->
                        name.matches("[\\w-]+") && mapping.attribute(name).isEmpty())
                .map(name -> new Completion(
                        name,
                        "new attribute",
                        start,
                        end,
                        name + "}",
                        () -> session.revise(
                                "Edit key template",
                                this,
                                model -> model.withEntity(
                                        entity,
                                        old -> EntityEdits.add(old, EntityEdits.parseAttribute(name, model))))));
        return Stream.concat(known, fresh).toList();
    }

    private static List<Completion> formats(Mapping mapping, String name, String typed, int start, int end) {
        return formatsFor(mapping.attribute(name).map(Attribute::type).orElse(AttributeType.STRING)).stream()
                .filter(format -> format.text().startsWith(typed))
                .map(format ->
                        new Completion(format.text(), format.effect(), start, end, format.text() + "}", () -> {}))
                .toList();
    }

    private static List<Offer> formatsFor(AttributeType type) {
        return switch (type) {
            case NUMBER, SHARD ->
                List.of(new Offer("04", "padded, so that it sorts"), new Offer("010", "padded, so that it sorts"));
            case TIMESTAMP, DATE ->
                List.of(
                        new Offer("yyyy-MM-dd", "the day"),
                        new Offer("yyyy-MM", "the month"),
                        new Offer("yyyy", "the year"));
            default -> List.of(new Offer("lower", "in lower case"), new Offer("upper", "in upper case"));
        };
    }

    private Optional<String> faultIn(String text) {
        try {
            session.mappings()
                    .find(entity)
                    .ifPresent(mapping -> KeyTemplate.parse(text).attributes().forEach(mapping::require));
            return Optional.empty();
        } catch (DesignException fault) {
            return Optional.of(fault.getMessage());
        }
    }
}

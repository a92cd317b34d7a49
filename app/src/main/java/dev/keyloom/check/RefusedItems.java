package dev.keyloom.check;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;

import dev.keyloom.check.finding.Finding;
import dev.keyloom.check.finding.Rule;
import dev.keyloom.check.finding.Subject;
import dev.keyloom.check.rule.Rules;
import dev.keyloom.model.Key;
import dev.keyloom.model.Problem;
import dev.keyloom.model.Wording;
import dev.keyloom.model.file.Json;
import dev.keyloom.model.template.Format;
import dev.keyloom.run.LoadedTable;
import dev.keyloom.run.Sample;
import dev.keyloom.run.sample.Instance;
import dev.keyloom.run.sample.SampleItem;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.PlainJson;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What the engine would not take of one table: the table or an index, an unfit item, or items that share a key. */
record RefusedItems(LoadedTable table, Sample sample) {
    private static final int MAX_EVIDENCE = 6;
    private static final int MAX_FOR_AN_ENTITY = 20;

    Stream<Finding> find() {
        Map<Item, List<Item>> twinsByKey = table.problems().stream()
                .filter(Problem::isCollision)
                .map(problem -> requireNonNull(problem.item()))
                .collect(groupingBy(item -> item.only(key().names()), LinkedHashMap::new, toList()));
        return Stream.concat(
                refusals(), twinsByKey.entrySet().stream().map(twins -> collision(twins.getKey(), twins.getValue())));
    }

    /** One wrong key type refuses every item, and that is no reason for thousands of findings. */
    private Stream<Finding> refusals() {
        return table.problems().stream()
                .filter(problem -> !problem.isCollision())
                .collect(groupingBy(this::entityOf, LinkedHashMap::new, toList()))
                .values()
                .stream()
                .flatMap(this::firstOf);
    }

    private Stream<Finding> firstOf(List<Problem> problems) {
        List<Finding> first = problems.stream()
                .limit(MAX_FOR_AN_ENTITY)
                .flatMap(problem -> refusal(problem).stream())
                .collect(toCollection(ArrayList::new));
        int more = problems.size() - MAX_FOR_AN_ENTITY;
        if (more > 0 && !first.isEmpty()) {
            first.add(first.removeLast().shownBy("Not loaded either: " + Wording.count(more, "more item")));
        }
        return first.stream();
    }

    private String entityOf(Problem problem) {
        return problem.item() instanceof Item item
                        && table.rendering().originOf(item).instance() instanceof Instance instance
                ? instance.mapping().name()
                : "";
    }

    private Optional<Finding> refusal(Problem problem) {
        if (!(problem.item() instanceof Item item)) {
            return Optional.of(Finding.error(
                    Rule.INVALID_TABLE,
                    new Subject.OfSource(problem.source()),
                    sample.model().target().label() + " would refuse it. " + problem.reason()));
        }
        SampleItem origin = table.rendering().originOf(item);
        String reason = problem.reason();
        if (origin.instance() instanceof Instance instance) {
            // A missing or faulty template has a finding of its own, which is the cause.
            if (!instance.mapping().keys().covers(key())) {
                return Optional.empty();
            }
            List<String> lacking = instance.mapping().keyInputs().stream()
                    .filter(name -> Format.plain().render(instance.values().get(name)) == null)
                    .toList();
            reason = lacking.isEmpty() ? reason : "Its key needs " + Wording.list(lacking);
        }
        return Optional.of(
                Finding.error(Rule.INVALID_ITEM, subjectOf(origin), nameOf(origin) + " is not loaded. " + reason));
    }

    private Finding collision(Item key, List<Item> refused) {
        String name = table.table().name();
        List<SampleItem> all = Stream.concat(
                        sample.find(name, key).map(table::trace).stream(),
                        refused.stream().map(table.rendering()::originOf))
                .toList();
        List<String> entities = all.stream()
                .map(item -> item.instance() instanceof Instance instance
                        ? instance.mapping().name()
                        : "")
                .distinct()
                .toList();
        boolean oneEntity = entities.size() == 1 && !entities.getFirst().isEmpty();
        List<String> evidence = all.stream()
                .limit(MAX_EVIDENCE)
                .map(item -> nameOf(item) + ": "
                        + Json.oneLine(line -> PlainJson.write(
                                line, item.instance() instanceof Instance instance ? instance.values() : item.item())))
                .toList();
        return Finding.error(
                        oneEntity ? Rule.KEY_NOT_UNIQUE : Rule.KEY_COLLISION,
                        subjectOf(all.get(1)),
                        "%s have the key %s, so one would overwrite another. Only the first is loaded"
                                .formatted(Wording.count(all.size(), "item"), Wording.keyOf(key, key())))
                .withEvidence(evidence)
                .withCause(entities.contains("") ? "" : Rules.sameKeyOf(entities.stream()));
    }

    private Subject subjectOf(SampleItem item) {
        return new Subject.OfItem(item, Wording.keyOf(item.item(), key()));
    }

    private static String nameOf(SampleItem item) {
        return item.instance() instanceof Instance instance ? instance.label() : "An item of no entity";
    }

    private Key key() {
        return table.table().key();
    }
}

package dev.keyloom.check;

import dev.keyloom.check.finding.Finding;
import dev.keyloom.check.finding.Rule;
import dev.keyloom.check.finding.Subject;
import dev.keyloom.model.Wording;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.run.Sample;
import dev.keyloom.run.sample.Instance;
import dev.keyloom.store.dynamo.partiql.PartiQlText;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The sample items that break what their entity declares. The database would take them, so these are warnings. */
record SampleValues(Map<String, Checked> byEntity) {
    static final SampleValues NONE = new SampleValues(Map.of());

    /** One wrong declaration would otherwise give a finding for every item. */
    private static final int MAX_FOR_AN_ENTITY = 5;

    record Checked(Mapping mapping, List<Finding> findings) {}

    SampleValues updatedTo(Sample sample) {
        var next = new LinkedHashMap<String, Checked>();
        for (Mapping mapping : sample.mappings().all()) {
            next.put(
                    mapping.name(),
                    byEntity.get(mapping.name()) instanceof Checked old
                                    && old.mapping().rendersAs(mapping)
                            ? old
                            : check(mapping, sample));
        }
        return new SampleValues(next);
    }

    Stream<Finding> findings() {
        return byEntity.values().stream().flatMap(checked -> checked.findings().stream());
    }

    private static Checked check(Mapping mapping, Sample sample) {
        List<String> keyInputs = mapping.keyInputs();
        // A parent without children needs no list for them.
        List<String> holders = sample.mappings().childrenOf(mapping).stream()
                .filter(Mappings.Link::embeds)
                .map(link -> link.relation().embedded())
                .toList();
        Map<String, List<Instance>> byObjection = new LinkedHashMap<>();
        for (int position = 0; position < mapping.entity().items().size(); position++) {
            var instance = new Instance(mapping, position);
            objectionTo(instance, keyInputs, holders)
                    .filter(objection -> (byObjection.size() < MAX_FOR_AN_ENTITY || byObjection.containsKey(objection))
                            && sample.itemOf(mapping.name(), instance.position())
                                    .isPresent())
                    .ifPresent(objection -> byObjection
                            .computeIfAbsent(objection, _ -> new ArrayList<>())
                            .add(instance));
        }
        return new Checked(
                mapping,
                byObjection.entrySet().stream()
                        .map(same -> finding(same.getKey(), same.getValue(), sample))
                        .toList());
    }

    /** Items with the same fault are one finding, at the first of them. */
    private static Finding finding(String objection, List<Instance> items, Sample sample) {
        Instance first = items.getFirst();
        return Finding.warning(
                Rule.INVALID_ITEM,
                new Subject.OfItem(
                        sample.itemOf(first.mapping().name(), first.position()).orElseThrow(), ""),
                first.label()
                        + objection
                        + (items.size() == 1
                                ? ""
                                : ". The same goes for " + Wording.count(items.size() - 1, "more item")));
    }

    private static Optional<String> objectionTo(Instance instance, List<String> keyInputs, List<String> holders) {
        Mapping mapping = instance.mapping();
        Map<String, Value> values = mapping.complete(instance.values().toMap());
        for (Attribute attribute : mapping.attributes()) {
            Value value = values.get(attribute.name());
            // An item without a part of its key is not loaded, which is an error of its own.
            if (value == null
                    && !attribute.is(Attribute.Trait.OPTIONAL)
                    && attribute.counts().isEmpty()
                    && !holders.contains(attribute.name())
                    && !keyInputs.contains(attribute.name())) {
                return Optional.of(" has no " + attribute.name() + ", which is not optional");
            }
            if (value != null && attribute.objectionTo(value) instanceof String objection) {
                return Optional.of(": %s %s %s".formatted(attribute.name(), PartiQlText.of(value), objection));
            }
        }
        return mapping.entity().constraints().stream()
                .filter(constraint -> !constraint.holds().isEmpty() && mapping.breaks(constraint, Item.of(values)))
                .findFirst()
                .map(constraint -> " breaks the constraint " + constraint.holds())
                .or(() -> Misfits.in(mapping, values).map(misfit -> ": " + misfit));
    }
}

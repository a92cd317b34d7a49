package dev.keyloom.check.rule;

import static java.util.stream.Collectors.toSet;

import dev.keyloom.check.finding.Finding;
import dev.keyloom.check.finding.Fix;
import dev.keyloom.check.finding.Rule;
import dev.keyloom.check.finding.Subject;
import dev.keyloom.model.DocumentForm;
import dev.keyloom.model.Key;
import dev.keyloom.model.Lists;
import dev.keyloom.model.edit.EntityEdits;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.model.expression.Expression;
import dev.keyloom.model.expression.Order;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.template.Format;
import dev.keyloom.model.template.KeyTemplate;
import dev.keyloom.run.pattern.Reading;
import dev.keyloom.run.plan.Lookup;
import dev.keyloom.store.cosmos.sql.SqlQuery;
import dev.keyloom.store.dynamo.value.NumberValue;
import dev.keyloom.store.dynamo.value.Value;
import dev.keyloom.store.dynamo.value.ValueType;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Numbers and times whose text sorts otherwise than they do, where a read needs their order. */
final class Spelling {
    private static final int USUAL_WIDTH = 10;

    private Spelling() {}

    static Optional<Finding> faultIn(Use<Reading> use, Order order, Design design) {
        Lookup lead = use.part().lead();
        Mapping mapping = lead.mapping();
        Expression where = lead.where().and(use.intended(mapping));
        Set<String> needed = Stream.concat(
                        order.names().stream(), where.only(Expression::isRange).attributes().stream())
                .collect(toSet());
        if (mapping.table().container().isPresent()) {
            Stream<Finding> inKeys = design.statementAt(use.subject()).stream()
                    .flatMap(statement -> SqlQuery.parse(statement.text()).order().stream())
                    .map(by -> DocumentForm.attributeOf(by.path().text()))
                    .filter(mapping.keys()::isBuilt)
                    .flatMap(key -> mapping.keys().template(key).placeholders().stream()
                            .filter(part -> needed.contains(part.attribute()))
                            .flatMap(part -> inKey(design.probeOf(mapping), key, part, use).stream()));
            Stream<Finding> inValues = needed.stream()
                    .sorted()
                    .filter(name -> mapping.attribute(name)
                            .filter(own -> own.type() != AttributeType.NUMBER)
                            .isPresent())
                    .flatMap(name ->
                            inKey(design.probeOf(mapping), name, new KeyTemplate.Placeholder(name, Format.plain()), use)
                                    .stream());
            return Stream.concat(inKeys, inValues).findFirst();
        }
        boolean hasWrittenRange = use.part()
                .writtenKey()
                .filter(key -> key.conjuncts().stream().anyMatch(Expression::isRange))
                .isPresent();
        return lead.key().sort().stream()
                .filter(key -> mapping.table().keyType(key) == ValueType.S
                        && mapping.keys().templates().containsKey(key))
                .flatMap(key -> mapping.keys().template(key).placeholders().stream()
                        .filter(part -> !where.equalities().containsKey(part.attribute()))
                        .limit(Math.max(1, order.names().size()))
                        .filter(part -> needed.contains(part.attribute())
                                || hasWrittenRange
                                || (use.intent().isEmpty() && use.part().step().descending()))
                        .flatMap(part -> inKey(design.probeOf(mapping), key, part, use).stream()))
                .findFirst();
    }

    private static Optional<Finding> inKey(Probe probe, String key, KeyTemplate.Placeholder part, Use<Reading> use) {
        return number(probe, key, part, use)
                .or(() -> digits(probe, key, part, use))
                .or(() -> date(probe, key, part, use));
    }

    /** A text is a number too if its pattern admits only digits, or its sample has only those, and not always as many. */
    private static Optional<Finding> digits(Probe probe, String key, KeyTemplate.Placeholder part, Use<Reading> use) {
        Attribute attribute = probe.mapping().require(part.attribute());
        Predicate<String> admits = text -> attribute.objectionTo(Value.of(text)) == null;
        List<String> sample = Times.sampleOf(probe.mapping(), attribute);
        boolean isSampled = sample.stream().allMatch(text -> text.matches("[1-9]\\d*"))
                && sample.stream().map(String::length).distinct().count() > 1;
        return Optional.of(attribute)
                .filter(_ -> attribute.type() == AttributeType.STRING
                        && part.format() instanceof Format.Plain
                        && Stream.of("9", "10").allMatch(admits)
                        && (isSampled || Stream.of("a", "A", "9a", "9A").noneMatch(admits)))
                .map(_ -> outOfOrder(
                        Rule.UNPADDED_NUMBER, probe, key, part, List.of(Value.of("9"), Value.of("10")), use));
    }

    private static Optional<Finding> number(Probe probe, String key, KeyTemplate.Placeholder part, Use<Reading> use) {
        Attribute attribute = probe.mapping().require(part.attribute());
        int width = part.format() instanceof Format.Padded(int digits)
                ? digits
                : attribute
                        .domain()
                        .min()
                        .filter(min -> min.signum() > 0)
                        .map(min -> min.precision() - min.scale())
                        .orElse(1);
        BigDecimal next = BigDecimal.TEN.pow(width);
        Optional<BigDecimal> max = attribute
                .domain()
                .max()
                .or(() -> attribute.domain().values().stream()
                        .flatMap(value -> value instanceof NumberValue(var number) ? Stream.of(number) : Stream.empty())
                        .max(Comparator.naturalOrder()));
        if (attribute.type() == AttributeType.NUMBER
                && attribute
                        .domain()
                        .min()
                        .filter(min -> min.compareTo(BigDecimal.ONE.negate()) < 0)
                        .isPresent()) {
            return Optional.of(
                    outOfOrder(Rule.UNPADDED_NUMBER, probe, key, part, List.of(Value.of(-2), Value.of(-1)), use));
        }
        if (attribute.type() != AttributeType.NUMBER
                || max.filter(most -> most.compareTo(next) < 0).isPresent()) {
            return Optional.empty();
        }
        if (part.format() instanceof Format.Padded && max.isEmpty()) {
            return Optional.of(Finding.notChecked(
                            new Subject.OfEntity(probe.mapping().name(), key, null),
                            "The padding of " + attribute.name(),
                            "its maximum")
                    .withCause("maximum of " + probe.mapping().name() + attribute.name()));
        }
        return Optional.of(outOfOrder(
                        Rule.UNPADDED_NUMBER,
                        probe,
                        key,
                        part,
                        Stream.of(next.subtract(BigDecimal.ONE), next)
                                .<Value>map(NumberValue::new)
                                .toList(),
                        use)
                .mendedBy(respelling(
                        "Pad the number",
                        probe.mapping(),
                        key,
                        part,
                        new Format.Padded(
                                max.map(most -> most.precision() - most.scale()).orElse(USUAL_WIDTH)))));
    }

    private static Optional<Finding> date(Probe probe, String key, KeyTemplate.Placeholder part, Use<Reading> use) {
        Attribute attribute = probe.mapping().require(part.attribute());
        if (part.format() instanceof Format.DateParts parts) {
            String time = attribute.type() == AttributeType.DATE ? "" : "T00:00:00Z";
            return Optional.of(parts)
                    .filter(_ -> parts.sortedParts() == 0)
                    .map(_ -> outOfOrder(
                                    Rule.UNSORTABLE_DATE,
                                    probe,
                                    key,
                                    part,
                                    List.of(Value.of("2026-12-31" + time), Value.of("2027-01-01" + time)),
                                    use)
                            .mendedBy(respelling("Put the year first", probe.mapping(), key, part, Format.plain())));
        }
        return Times.outOfOrderIn(probe.mapping(), attribute)
                .map(rising -> outOfOrder(Rule.UNSORTABLE_DATE, probe, key, part, rising, use));
    }

    private static Finding outOfOrder(
            Rule rule, Probe typical, String key, KeyTemplate.Placeholder part, List<Value> rising, Use<Reading> use) {
        List<Probe> probes = rising.stream()
                .map(value -> new Probe(typical.mapping(), typical.values().with(part.attribute(), value)))
                .toList();
        boolean isKey = typical.mapping().keys().templates().containsKey(key);
        Function<Probe, String> text =
                probe -> isKey ? probe.keyText(new Key(List.of(key), List.of())) : probe.textOf(key);
        return Finding.of(
                        rule,
                        !use.program().isDerived() || rule == Rule.UNSORTABLE_DATE,
                        new Subject.OfEntity(typical.mapping().name(), isKey ? key : null, isKey ? null : key),
                        "%s does not sort %s, and %s needs its order"
                                .formatted(
                                        part.attribute(),
                                        isKey ? "in " + key : "as text",
                                        use.program().name()))
                .shownBy(text.apply(probes.getLast()) + " comes before " + text.apply(probes.getFirst()))
                .withWitnesses(probes.stream().map(Probe::witness).toList())
                .withCause("spelling of " + typical.mapping().name() + "." + key);
    }

    /** A written key condition that starts as the template does spells its bounds in the same way. */
    private static Fix respelling(
            String label, Mapping mapping, String key, KeyTemplate.Placeholder part, Format format) {
        List<KeyTemplate.Part> parts = mapping.keys().template(key).parts();
        var template =
                new KeyTemplate(Lists.replacingAll(parts, part, new KeyTemplate.Placeholder(part.attribute(), format)));
        Pattern bound = Pattern.compile(
                "(?<=" + Pattern.quote("'" + template.start(parts.indexOf(part)).text()) + "\\{)(\\w+)(:[^}]*)?");
        return new Fix(
                label,
                model -> model.withEntity(
                                mapping.name(),
                                entity -> EntityEdits.setKey(entity, mapping.table(), key, template.text()))
                        .withEachPattern(pattern -> pattern.withSteps(pattern.steps().stream()
                                .map(step -> step.withEachRequest(
                                        request -> request.entities().contains(mapping.name())
                                                        && request.key().contains(key)
                                                ? request.withKey(bound.matcher(request.key())
                                                        .replaceAll("$1" + format.suffix()))
                                                : request))
                                .toList())));
    }
}

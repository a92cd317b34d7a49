package dev.keyloom.generate;

import static java.util.stream.Collectors.toSet;

import dev.keyloom.model.ValueText;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.model.entity.Domain;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.template.Format;
import dev.keyloom.run.Sample;
import dev.keyloom.store.dynamo.value.NumberValue;
import dev.keyloom.store.dynamo.value.Value;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Values of one attribute of which no two are alike. */
final class DistinctValues {
    private final Mapping mapping;
    private final Attribute attribute;
    private final Values values;
    private final List<Value> sampled;
    private final long count;
    private final boolean addsToSample;

    DistinctValues(Makeup makeup, Attribute attribute, Population.Setting setting, long count) {
        this.mapping = makeup.mapping();
        this.attribute = attribute;
        this.values = new Values(makeup, attribute, setting);
        this.sampled = values.sampled();
        this.count = Math.max(1, count);
        this.addsToSample = setting.addsToSample();
    }

    /** The first are the sample's own, so that its examples find them, unless they are to be added to it. */
    LongFunction<Value> byNumber() {
        var choices = new Choices(attribute);
        boolean isCounted = Double.isFinite(choices.size()) || attribute.type() == AttributeType.NUMBER;
        LongFunction<Value> fresh = Double.isFinite(choices.size())
                ? among(choices)
                : switch (attribute.type()) {
                    case NUMBER -> rising(choices.least());
                    case STRING -> numbered();
                    case DATE ->
                        item -> Value.of(LocalDate.ofInstant(Sample.NOW, ZoneOffset.UTC)
                                .minusDays(1 + item)
                                .toString());
                    default -> values.any();
                };
        return addsToSample
                ? fresh
                : item -> item < sampled.size()
                        ? sampled.get((int) item)
                        : fresh.apply(item - (isCounted ? sampled.size() : 0));
    }

    /** Whether its domain has no room for as many different texts as are wanted. */
    boolean runsOutOfTexts() {
        return attribute.type() == AttributeType.STRING
                && !attribute.domain().equals(Domain.ANY)
                && attribute.objectionTo(byNumber().apply(count - 1)) != null;
    }

    /** Those that the sample has left. */
    private LongFunction<Value> among(Choices choices) {
        long[] taken = sampled.stream()
                .mapToLong(choices::positionOf)
                .filter(position -> position >= 0)
                .sorted()
                .toArray();
        LongFunction<Value> inOrder = choices.inOrder();
        long size = Math.max(1, (long) choices.size());
        return item -> {
            long position = item;
            for (long passed : taken) {
                position += passed <= position ? 1 : 0;
            }
            return inOrder.apply(position % size);
        };
    }

    private LongFunction<Value> rising(BigDecimal least) {
        BigDecimal first = sampled.stream()
                .flatMap(value -> value instanceof NumberValue(var number)
                        ? Stream.of(number.add(BigDecimal.ONE))
                        : Stream.empty())
                .reduce(least, BigDecimal::max);
        return item -> new NumberValue(first.add(BigDecimal.valueOf(item)));
    }

    /** A word and a number, in the first spelling that the domain admits. */
    private LongFunction<Value> numbered() {
        List<String> words = values.texts().stream()
                .map(ValueText::of)
                .map(word -> word.replaceAll("\\d+(?=@|$)", ""))
                .filter(word -> !word.isEmpty())
                .distinct()
                .toList();
        LongFunction<String> word =
                item -> words.isEmpty() ? "n" : words.get(Math.floorMod(values.hash(item), words.size()));
        long first = 1
                + sampled.stream()
                        .map(value -> ValueText.of(value).replaceAll("\\D", ""))
                        .filter(digits -> digits.matches("\\d{1,9}"))
                        .mapToLong(Long::parseLong)
                        .max()
                        .orElse(0);
        Stream<LongFunction<String>> padded = IntStream.rangeClosed(
                        Long.toString(first + count).length(), Format.MAX_WIDTH)
                .mapToObj(width -> item -> String.valueOf(new Format.Padded(width).render(Value.of(first + item))));
        LongFunction<String> usual = item -> {
            String text = word.apply(item);
            int at = text.indexOf('@');
            return at < 0 ? text + (first + item) : text.substring(0, at) + (first + item) + text.substring(at);
        };
        LongFunction<String> prefixed = item -> mapping.keys().templates().isEmpty()
                ? ""
                : mapping.name().substring(0, 1).toLowerCase(Locale.ROOT) + (first + item);
        LongFunction<String> spelling = Stream.concat(
                        Stream.of(usual, prefixed, item -> prefixed.apply(item).toUpperCase(Locale.ROOT)), padded)
                .filter(way -> LongStream.of(0, count / 2, count).allMatch(item -> admits(way.apply(item))))
                .findFirst()
                .or(this::variants)
                .orElse(usual);
        return item -> Value.of(spelling.apply(item));
    }

    /** For a pattern that has no room for a number. One that the sample has gives way to one past the last item's. */
    private Optional<LongFunction<String>> variants() {
        Set<String> taken = sampled.stream().map(ValueText::of).collect(toSet());
        return values.texts().stream()
                .map(ValueText::of)
                .max(Comparator.comparingInt(String::length))
                .map(example -> Odometer.of(example, this::admits))
                .filter(odometer -> odometer.size() >= count + taken.size())
                .map(odometer -> {
                    var spare = new HashMap<String, String>();
                    Iterator<String> unused = LongStream.iterate(count, next -> next + 1)
                            .mapToObj(odometer::textAt)
                            .filter(text -> !taken.contains(text))
                            .iterator();
                    taken.stream().sorted().forEach(text -> spare.put(text, unused.next()));
                    return item -> {
                        String text = odometer.textAt(item);
                        return spare.getOrDefault(text, text);
                    };
                });
    }

    private boolean admits(String text) {
        return !text.isEmpty() && attribute.objectionTo(Value.of(text)) == null;
    }
}

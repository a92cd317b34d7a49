package dev.keyloom.forecast.shape;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.template.Format;
import dev.keyloom.model.template.KeyTemplate;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The dates and times of which some keys hold only parts, such as the month.
 *
 * @param periods for each attribute of which those keys hold nothing more, what one value stands for
 * @param prefixes for each attribute of which one of them holds a part, the longest time that its start may stand for
 */
public record Buckets(Map<String, Period> periods, Map<String, Period> prefixes) {
    public static Buckets in(Mapping mapping, Collection<String> keys) {
        Map<String, List<Format>> formats = keys.stream()
                .flatMap(key -> Stream.ofNullable(mapping.keys().templates().get(key)))
                .flatMap(template -> template.placeholders().stream())
                .collect(groupingBy(
                        KeyTemplate.Placeholder::attribute,
                        Collectors.mapping(KeyTemplate.Placeholder::format, toList())));
        var periods = new HashMap<String, Period>();
        var prefixes = new HashMap<String, Period>();
        formats.forEach((name, all) -> {
            boolean isDate = mapping.require(name).type() == AttributeType.DATE;
            List<Format.DateParts> partial = all.stream()
                    .flatMap(format -> format instanceof Format.DateParts parts && !parts.isWhole(isDate)
                            ? Stream.of(parts)
                            : Stream.empty())
                    .toList();
            partial.stream()
                    .map(format -> Period.of(List.of(format)))
                    .max(Comparator.comparingDouble(Period::days))
                    .ifPresent(longest -> prefixes.put(name, longest));
            if (partial.size() == all.size()) {
                periods.put(name, Period.of(partial));
            }
        });
        return new Buckets(periods, prefixes);
    }

    /**
     * The parts of a partition key that decide where today's traffic goes. The keys under one prefix of a hierarchical key lie together,
     * and those of a new time bucket begin in one physical partition, whatever levels follow.
     */
    public static List<String> placing(Mapping mapping, List<String> partition) {
        return IntStream.range(1, mapping.table().container().isPresent() ? partition.size() : 0)
                .mapToObj(levels -> partition.subList(0, levels))
                .filter(prefix -> in(mapping, prefix).daysOpen().isPresent()
                        || mapping.keys().attributesIn(prefix).stream()
                                .anyMatch(name -> mapping.require(name).isDay()))
                .findFirst()
                .orElse(partition);
    }

    /** The days for which a key is written to, if it has a time in it that passes. */
    public OptionalDouble daysOpen() {
        return periods.values().stream()
                .filter(Period::ends)
                .mapToDouble(Period::days)
                .min();
    }

    /** For a condition that is tested on whole values. */
    Buckets ofPrefixes() {
        return new Buckets(Map.of(), prefixes);
    }
}

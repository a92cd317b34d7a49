package dev.keyloom.forecast;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import dev.keyloom.forecast.call.Touch;
import dev.keyloom.forecast.call.Units;
import dev.keyloom.forecast.shape.Heat;
import dev.keyloom.store.dynamo.request.Source;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The busiest partition key of one kind, at the peak.
 *
 * @param item the whole key of the one item that makes nearly all of its load, if there is one
 * @param alike how many keys are as busy
 * @param load 1 is the limit of a physical partition
 * @param causes the greatest first
 */
public record HotKey(
        Source source, String key, Optional<String> item, int alike, Units perSecond, double load, List<Cause> causes) {
    private static final double NEARLY_ALL = 0.9;

    /** What one step of a pattern sends to it each second. */
    public record Cause(String pattern, Touch touch, Units perSecond) {
        /** The part that goes to the step's hottest item. */
        private Units onItem() {
            return perSecond.times(touch.item().orElseThrow().share()
                    / touch.collection().orElseThrow().share());
        }
    }

    /** The hottest first. */
    static List<HotKey> allOn(Source source, List<Source> sharing, List<PatternForecast> patterns, Ceiling ceiling) {
        Map<String, List<Cause>> byKey = patterns.stream()
                .filter(pattern -> pattern.perSecond() > 0)
                .flatMap(pattern -> pattern.call().touches().stream()
                        .filter(touch -> sharing.contains(touch.source())
                                && touch.collection().isPresent())
                        .map(touch -> new Cause(
                                pattern.name(),
                                touch,
                                touch.unitsOn(touch.collection().get()).times(pattern.perSecond()))))
                .sorted(Comparator.comparingDouble(cause -> -ceiling.loadOf(cause.perSecond())))
                .collect(groupingBy(
                        cause -> cause.touch().collection().orElseThrow().key(), LinkedHashMap::new, toList()));
        return byKey.entrySet().stream()
                .map(each -> of(source, each.getKey(), each.getValue(), ceiling))
                .sorted(Comparator.comparingDouble(HotKey::load).reversed())
                .toList();
    }

    /** Whether it stands out enough to be named to a person. */
    public boolean matters() {
        return load >= 0.01;
    }

    /** "COUNT#p1 / TOTAL". */
    public String label() {
        return item.orElse(key);
    }

    /** What its busiest item takes each second, if requests name single items. */
    public Optional<Units> busiestItem() {
        return causes.stream()
                .filter(cause -> cause.touch().item().isPresent())
                .collect(toMap(cause -> cause.touch().item().orElseThrow().key(), Cause::onItem, Units::plus))
                .values()
                .stream()
                .max(Comparator.comparingDouble(Units::total));
    }

    public List<String> patterns() {
        return causes.stream().map(Cause::pattern).distinct().toList();
    }

    private static HotKey of(Source source, String key, List<Cause> causes, Ceiling ceiling) {
        Units units = Units.sum(causes.stream().map(Cause::perSecond));
        Touch main = causes.getFirst().touch();
        Optional<String> item = main.item()
                .map(Heat::key)
                .filter(name -> ceiling.loadOf(Units.sum(causes.stream()
                                .filter(cause -> cause.touch()
                                        .item()
                                        .filter(heat -> heat.key().equals(name))
                                        .isPresent())
                                .map(Cause::onItem)))
                        >= NEARLY_ALL * ceiling.loadOf(units));
        return new HotKey(
                source, key, item, main.collection().orElseThrow().alike(), units, ceiling.loadOf(units), causes);
    }
}

package dev.keyloom.generate;

import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Nesting;
import dev.keyloom.store.dynamo.value.Value;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.datafaker.Faker;

/** Believable texts, chosen by an attribute's name or pattern. Datafaker is slow, so a few hundred are drawn and then reused. */
final class FakerVocabulary implements Vocabulary {
    private static final int DRAWN = 400;
    private static final Pattern PERSON = Pattern.compile(
            "(?i).*(user|customer|person|author|employee|member|staff|actor|player|student|patient|contact|account|profile)s?");
    private static final List<Map.Entry<String, Function<Faker, String>>> BY_NAME = List.of(
            Map.entry("e?mail(address)?", faker -> faker.internet().safeEmailAddress()),
            Map.entry(
                    "username|login|handle",
                    faker -> faker.name().firstName().toLowerCase(Locale.ROOT).replaceAll("[^a-z]", "")),
            Map.entry("(first|given)name", faker -> faker.name().firstName()),
            Map.entry("(last|sur|family)name", faker -> faker.name().lastName()),
            Map.entry("(full|display|contact)name", FakerVocabulary::person),
            Map.entry("(tele)?phone(number)?|mobile|fax", faker -> faker.numerify("###-555-01##")),
            Map.entry("street|address(line)?1?", faker -> faker.address().streetAddress()),
            Map.entry("city|town", faker -> faker.address().city()),
            Map.entry("country", faker -> faker.address().countryCode()),
            Map.entry("(zip|postal|post)(code)?", faker -> faker.address().zipCode()),
            Map.entry(
                    "company(name)?|brand|vendor|supplier",
                    faker -> faker.company().name()),
            Map.entry(
                    "url|link|website",
                    faker -> "https://example.com/" + faker.internet().slug()),
            Map.entry("colou?r", faker -> faker.color().name()),
            Map.entry(Padding.PROSE, faker -> faker.lorem().sentence(6)));

    private final long seed;

    FakerVocabulary(long seed) {
        this.seed = seed;
    }

    @Override
    public List<String> textsFor(Mapping mapping, Attribute attribute) {
        var faker = new Faker(Locale.US, new Random(Objects.hash(seed, mapping.name(), attribute.name())));
        String name = attribute.name().replaceAll("[^A-Za-z0-9]", "").toLowerCase(Locale.ROOT);
        boolean isInSample = Nesting.valuesOf(mapping).stream().anyMatch(item -> item.has(attribute.name()));
        Stream<Function<Faker, String>> ways = Stream.of(
                        BY_NAME.stream()
                                .filter(each -> name.matches(".*(" + each.getKey() + ")"))
                                .map(Map.Entry::getValue),
                        Stream.<Function<Faker, String>>of(FakerVocabulary::person)
                                .filter(_ -> name.equals("name")
                                        && PERSON.matcher(mapping.name()).matches()),
                        Stream.<Function<Faker, String>>of(
                                        each -> each.commerce().productName())
                                .filter(_ -> name.matches(".*(name|title)")
                                        && (!isInSample || mapping.name().matches("(?i).*product"))),
                        Stream.<Function<Faker, String>>of(
                                        each -> each.lorem().word(),
                                        each -> each.regexify(attribute.domain().pattern()))
                                .filter(_ -> !isInSample))
                .flatMap(some -> some);
        return ways.map(way -> draw(faker, way, attribute))
                .filter(texts -> !texts.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    private static List<String> draw(Faker faker, Function<Faker, String> way, Attribute attribute) {
        try {
            return Stream.generate(() -> way.apply(faker))
                    .limit(DRAWN)
                    .filter(text -> !text.isEmpty() && attribute.objectionTo(Value.of(text)) == null)
                    .distinct()
                    .toList();
        } catch (RuntimeException patternBeyondIt) {
            return List.of();
        }
    }

    private static String person(Faker faker) {
        return faker.name().firstName() + " " + faker.name().lastName();
    }
}

package dev.keyloom.exchange.chart;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.keyloom.check.Enforcement;
import dev.keyloom.check.Review;
import dev.keyloom.model.Model;
import dev.keyloom.model.Table;
import dev.keyloom.model.Wording;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.Domain;
import dev.keyloom.model.entity.Entity;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.store.dynamo.partiql.PartiQlText;
import dev.keyloom.store.dynamo.value.ListValue;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The design as a document for a pull request or a wiki: its terms, both charts, and the findings. */
public final class MarkdownExport {
    private static final Pattern MARKUP = Pattern.compile(
            "[\\\\`*\\[\\]<>|~&$]|(?<!\\p{Alnum})_|_(?!\\p{Alnum})|^[#+=-]|#$|(?<=^\\d{1,9})[.)](?=\\s|$)");

    private final StringBuilder text = new StringBuilder();

    private MarkdownExport() {}

    public static byte[] write(Review review) {
        var document = new MarkdownExport();
        Model model = review.sample().model();
        Mappings mappings = review.sample().mappings();
        document.heading("#", model.name(), model.description());
        document.section(
                "Terms",
                new Chart(
                        List.of("Term", "Meaning", "Constraint", "In the design"),
                        mappings.all().stream()
                                .flatMap(mapping -> termRows(mapping, review))
                                .toList()));
        for (Table table : model.tables()) {
            document.heading("##", "Entity chart: " + table.name(), table.description());
            document.text.append(Charts.entities(table, mappings).markdown()).append('\n');
        }
        document.section(
                "Sparse indexes",
                new Chart(
                        List.of("Entity", "Index", "Only if"),
                        model.entities().stream()
                                .flatMap(entity -> entity.sparse().entrySet().stream()
                                        .map(each -> List.of(entity.name(), each.getKey(), each.getValue())))
                                .toList()));
        document.section(
                "Attributes",
                new Chart(
                        List.of("Entity", "Attribute", "Type", "Rules", "Meaning"),
                        mappings.all().stream()
                                .flatMap(mapping -> mapping.attributes().stream()
                                        .map(each -> List.of(
                                                mapping.name(),
                                                each.name(),
                                                mapping.describe(each),
                                                rulesOf(each, mapping),
                                                each.description())))
                                .toList()));
        document.section("Access patterns", Charts.patterns(review));
        document.section(
                "Findings",
                new Chart(
                        List.of("Severity", "Rule", "Where", "What"),
                        review.findings().stream()
                                .map(each -> List.of(
                                        Wording.word(each.severity()),
                                        each.rule().id(),
                                        each.subject().label(),
                                        each.message()))
                                .toList()));
        return (document.text.toString().stripTrailing() + "\n").getBytes(UTF_8);
    }

    /** Text that no renderer takes for markup, on one line. */
    static String escaped(String words) {
        return MARKUP.matcher(words.strip()).replaceAll("\\\\$0").replaceAll("\\s*\\R\\s*", "<br>");
    }

    private static Stream<List<String>> termRows(Mapping mapping, Review review) {
        Entity entity = mapping.entity();
        if (entity.constraints().isEmpty()) {
            return Stream.of(List.of(entity.name(), entity.description(), "", ""));
        }
        return IntStream.range(0, entity.constraints().size())
                .mapToObj(i -> List.of(
                        i == 0 ? entity.name() : "",
                        i == 0 ? entity.description() : "",
                        entity.constraints().get(i).says(),
                        Enforcement.of(entity.constraints().get(i), mapping, review)
                                .how()));
    }

    private static String rulesOf(Attribute attribute, Mapping mapping) {
        Domain domain = attribute.domain();
        return Stream.of(
                        Optional.of("identity").filter(_ -> mapping.identity().contains(attribute.name())),
                        Optional.of("unique").filter(_ -> attribute.is(Attribute.Trait.UNIQUE)),
                        Optional.of("version").filter(_ -> attribute.is(Attribute.Trait.VERSION)),
                        Optional.of(domain.values())
                                .filter(values -> !values.isEmpty())
                                .map(values -> "one of " + PartiQlText.of(new ListValue(values))),
                        domain.min().map(min -> "at least " + min.toPlainString()),
                        domain.max().map(max -> "at most " + max.toPlainString()),
                        Optional.of(domain.pattern())
                                .filter(pattern -> !pattern.isEmpty())
                                .map(pattern -> "matches " + pattern))
                .flatMap(Optional::stream)
                .collect(joining(", "));
    }

    private void heading(String level, String title, String introduction) {
        text.append(level).append(' ').append(escaped(title)).append("\n\n");
        if (!introduction.isBlank()) {
            text.append(escaped(introduction)).append("\n\n");
        }
    }

    private void section(String title, Chart chart) {
        if (!chart.rows().isEmpty()) {
            heading("##", title, "");
            text.append(chart.markdown()).append('\n');
        }
    }
}

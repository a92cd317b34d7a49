package dev.keyloom.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.keyloom.check.finding.Rule;
import dev.keyloom.exchange.Models;
import dev.keyloom.model.Lists;
import dev.keyloom.model.Model;
import dev.keyloom.model.edit.EntityEdits;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.AttributeType;
import dev.keyloom.model.entity.Duplicate;
import dev.keyloom.model.file.ModelText;
import dev.keyloom.model.pattern.AccessPattern;
import dev.keyloom.model.pattern.IntentText;
import dev.keyloom.model.pattern.Rate;
import dev.keyloom.run.Sample;
import dev.keyloom.run.reshape.Embed;
import dev.keyloom.run.reshape.UnEmbed;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The findings that the three design methods name, on the samples that follow them. */
class MethodFindingsTest {
    private static final Model INSTAGRAM = Models.open("sample:instagram").model();
    private static final Model COUNTERS = Models.open("sample:counters").model();
    private static final Model COSMICWORKS = Models.open("sample:cosmicworks").model();

    /** A thousand gigabytes at 40,000 RU/s. */
    private static final Model LARGE = COSMICWORKS
            .withEntity(
                    "SalesOrder",
                    order -> order.withProduction(order.production().withCount(figure(1_570_000_000))))
            .withTable(
                    "customer",
                    table -> table.withContainer(table.container()
                            .orElseThrow()
                            .withThroughput(Models.open("sample:cosmicworks")
                                    .model()
                                    .table("product")
                                    .orElseThrow()
                                    .container()
                                    .orElseThrow()
                                    .throughput())));

    record Check(String subject, String rule, Model faulty, Model sound) {}

    static Stream<Named<Check>> checks() {
        Model split = steps(
                INSTAGRAM,
                "Like photo",
                "{'put': 'Like', 'if': 'absent'}, {'update': 'Photo', 'add': {'likesCount': 1}, 'if': 'exists'}");
        Model followers = INSTAGRAM.withEntity(
                "Follow", follow -> follow.withProduction(follow.production().withCount(figure(250_000_000))));
        Model colours = adding(LARGE, "Colour", "read Customer where title = :title", 100);
        Model unkept = unkept(COSMICWORKS);
        Model ordersInside = new Embed("SalesOrder", "customer", "orders", false)
                .applyTo(new UnEmbed("SalesOrderDetail").applyTo(COSMICWORKS));
        return Stream.of(
                check("one total", "B: increment", "hot-item", COUNTERS, rate(COUNTERS, "B: increment", 300)),
                check(
                        "shards in the sort key",
                        "C: increment",
                        "shards-share-partition",
                        COUNTERS,
                        key(COUNTERS, "Shard", "PK", "COUNT#{productId}#{n}")),
                check(
                        "read, add, save",
                        "C: increment",
                        "lost-update",
                        steps(
                                COUNTERS,
                                "C: increment",
                                "{'get': 'Shard', 'with': {'n': ':n'}}, {'update': 'Shard', 'with': {'n': ':n'}, 'set': {'comments': '=$Shard.comments + 1'}}"),
                        COUNTERS),
                check(
                        "a create without its condition",
                        "Create user",
                        "missing-condition",
                        steps(INSTAGRAM, "Create user", "{'put': 'User'}"),
                        INSTAGRAM),
                check(
                        "a random photo id",
                        "List photos",
                        "wrong-order",
                        idOfPhotos(AttributeType.UUID),
                        idOfPhotos(AttributeType.KSUID)),
                check(
                        "likes from the table",
                        "List likes",
                        "wrong-order",
                        steps(INSTAGRAM, "List likes", "{'query': 'Like', 'descending': true, 'limit': 20}"),
                        INSTAGRAM),
                check("a like in two writes", "Like photo", "count-not-transactional", split, INSTAGRAM),
                check(
                        "a get for each follower",
                        "List followers",
                        "fan-out",
                        steps(
                                followers,
                                "List followers",
                                "{'query': 'Follow'}, {'get': 'User', 'each': 'Follow', 'with': {'username': '$Follow.followingUsername'}}"),
                        followers),
                check(
                        "a count on every follow",
                        "Follow",
                        "volatile-copy",
                        copying("followerCount"),
                        copying("username")),
                check(
                        "a search of any text",
                        "Search",
                        "unserved-pattern",
                        adding(INSTAGRAM, "Search", "read Comment where contains(content, :text)", 1),
                        INSTAGRAM),
                check(
                        "the same by a scan",
                        "Search",
                        "full-scan",
                        steps(
                                adding(INSTAGRAM, "Search", "read Comment where contains(content, :text)", 1),
                                "Search",
                                "{'scan': 'Comment', 'where': 'contains(content, :text)'}"),
                        INSTAGRAM),
                check(
                        "a self-follow",
                        "Follow user",
                        "transaction-same-item",
                        INSTAGRAM.withEntity("Follow", follow -> follow.withConstraints(List.of())),
                        INSTAGRAM),
                check(
                        "a viral photo",
                        "Like photo",
                        "hot-item",
                        rate(skewed(INSTAGRAM, "Photo"), "Like photo", 2000),
                        rate(INSTAGRAM, "Like photo", 2000)),
                check("orders inside their customer", "SalesOrder", "unbounded-list", ordersInside, COSMICWORKS),
                check(
                        "a key value of 25 GB",
                        "SalesOrder",
                        "logical-partition-limit",
                        COSMICWORKS.withEntity(
                                "SalesOrder",
                                order -> order.withRelations(
                                        List.of(order.relations().getFirst().withLargest(figure(39_500_000))))),
                        COSMICWORKS),
                check(
                        "12,000 RU/s to one value",
                        "Get customer",
                        "hot-partition",
                        rate(skewed(COSMICWORKS, "Customer"), "Get customer", 30_000),
                        COSMICWORKS),
                check("a filter without the key", "Colour", "fan-out", colours, rate(colours, "Colour", 0)),
                check(
                        "a query for one customer",
                        "Get customer",
                        "query-for-point-read",
                        steps(COSMICWORKS, "Get customer", "{'query': 'Customer', 'where': 'id = :customerId'}"),
                        COSMICWORKS),
                check("a category's name that nothing keeps", "Product", "copy-not-propagated", unkept, COSMICWORKS),
                check("a tag's name that nothing keeps", "ProductTag", "copy-not-propagated", unkept, COSMICWORKS),
                check(
                        "two customers in a batch",
                        "Create order",
                        "transaction-cross-partition",
                        steps(
                                COSMICWORKS,
                                "Create order",
                                "{'transaction': [{'put': 'SalesOrder', 'if': 'absent'}, {'update': 'Customer', 'with': {'id': ':other'}, 'add': {'salesOrderCount': 1}, 'if': 'exists'}]}"),
                        COSMICWORKS),
                check(
                        "the top ten at every moment",
                        "Top 10 customers",
                        "fan-out",
                        rate(LARGE, "Top 10 customers", 100),
                        LARGE),
                check(
                        "a count that is read outside the batch",
                        "Create order",
                        "lost-update",
                        steps(
                                COSMICWORKS,
                                "Create order",
                                "{'get': 'Customer', 'with': {'id': ':customerId'}}, {'transaction': [{'put': 'SalesOrder', 'if': 'absent'}, {'update': 'Customer', 'with': {'id': ':customerId'}, 'set': {'salesOrderCount': '=$Customer.salesOrderCount + 1'}, 'if': 'exists'}]}"),
                        COSMICWORKS),
                check(
                        "a product that changes category",
                        "Product.categoryId",
                        "mutable-key",
                        adding(COSMICWORKS, "Move", "update Product set categoryId = :to", 1),
                        COSMICWORKS));
    }

    @ParameterizedTest
    @MethodSource("checks")
    void aFindingAppearsWithItsCauseAndOnlyThen(Check check) {
        assertThat(findingsOf(check.faulty())).contains(check.rule() + " " + check.subject());
        assertThat(findingsOf(check.sound())).doesNotContain(check.rule() + " " + check.subject());
    }

    @Test
    void c19_eachStaleCopyHasItsOwnCounterexample() {
        Model model = unkept(COSMICWORKS);
        for (String source : List.of("Tag", "Category")) {
            model = steps(
                    adding(model, "Rename " + source, "update " + source + " set name = :name", 1),
                    "Rename " + source,
                    "{'update': '%s', 'set': {'name': ':name'}}".formatted(source));
        }

        assertThat(Review.of(Sample.of(model)).proved().findings())
                .filteredOn(finding -> finding.rule() == Rule.COPY_NOT_PROPAGATED)
                .extracting(
                        finding -> finding.subject().label(),
                        finding -> finding.evidence().stream().anyMatch(line -> line.contains(", categoryName of ")),
                        finding -> finding.evidence().stream().anyMatch(line -> line.contains(", name of ")))
                .containsExactlyInAnyOrder(tuple("Product", true, false), tuple("ProductTag", false, true));
    }

    private static Model unkept(Model model) {
        return model.withEachEntity(entity -> entity.withAttributes(entity.attributes().stream()
                .map(each ->
                        each.withCopies(each.copies().map(copy -> new Duplicate(copy.of(), Duplicate.Upkeep.NONE))))
                .toList()));
    }

    private static List<String> findingsOf(Model model) {
        return Review.of(Sample.of(model)).proved().findings().stream()
                .map(finding -> finding.rule().id() + " " + finding.subject().label())
                .toList();
    }

    private static Named<Check> check(String name, String subject, String rule, Model faulty, Model sound) {
        return Named.of(name, new Check(subject, rule, faulty, sound));
    }

    private static Model steps(Model model, String pattern, String steps) {
        return model.withPattern(
                pattern,
                old -> old.withSteps(ModelText.pattern(
                                "{'name': 'p', 'steps': [%s]}".formatted(steps).replace('\'', '"'))
                        .steps()));
    }

    private static Model adding(Model model, String name, String intent, long perSecond) {
        return rate(
                model.withPatterns(Lists.plus(
                        model.patterns(), AccessPattern.named(name).withIntent(Optional.of(IntentText.parse(intent))))),
                name,
                perSecond);
    }

    private static Model rate(Model model, String pattern, long perSecond) {
        return model.withPattern(pattern, old -> old.withRate(Rate.UNKNOWN.withPerSecond(figure(perSecond))));
    }

    private static Model key(Model model, String entity, String key, String template) {
        return model.withEntity(
                entity, old -> EntityEdits.setKey(old, model.tableOf(old).orElseThrow(), key, template));
    }

    private static Model skewed(Model model, String entity) {
        return model.withEntity(
                entity,
                old -> old.withProduction(old.production().withHottestShare(Optional.of(new BigDecimal("0.4")))));
    }

    private static Model idOfPhotos(AttributeType type) {
        return INSTAGRAM.withEntity(
                "Photo", photo -> EntityEdits.change(photo, "photoId", id -> id.withDeclaredType(Optional.of(type))));
    }

    private static Model copying(String attribute) {
        return INSTAGRAM.withEntity(
                "Follow",
                follow -> EntityEdits.add(
                        follow,
                        Attribute.named("copy")
                                .withCopies(Optional.of(
                                        new Duplicate("followingUsername." + attribute, Duplicate.Upkeep.FEED)))));
    }

    private static Optional<BigDecimal> figure(long number) {
        return Optional.of(BigDecimal.valueOf(number));
    }
}

package dev.keyloom.run.pattern;

import static dev.keyloom.run.pattern.Bench.column;
import static dev.keyloom.run.pattern.Bench.intending;
import static dev.keyloom.run.pattern.Bench.stepping;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.keyloom.check.FileFaults;
import dev.keyloom.check.Review;
import dev.keyloom.check.Trial;
import dev.keyloom.exchange.Models;
import dev.keyloom.model.ContainerOptions;
import dev.keyloom.model.Footprint;
import dev.keyloom.model.Model;
import dev.keyloom.model.Table;
import dev.keyloom.model.Target;
import dev.keyloom.model.edit.EntityEdits;
import dev.keyloom.model.entity.Attribute;
import dev.keyloom.model.entity.Production;
import dev.keyloom.model.pattern.AccessPattern;
import dev.keyloom.model.pattern.Rate;
import dev.keyloom.run.Runner;
import dev.keyloom.run.Sample;
import dev.keyloom.run.engine.Operation;
import dev.keyloom.run.engine.Outcome;
import dev.keyloom.run.engine.Trace;
import dev.keyloom.run.feed.Duplicates;
import dev.keyloom.run.reshape.Embed;
import dev.keyloom.run.reshape.Journey;
import dev.keyloom.run.reshape.Repartition;
import dev.keyloom.store.cosmos.container.PartitionKey;
import dev.keyloom.store.cosmos.container.Throughput;
import dev.keyloom.store.cosmos.error.CosmosException;
import dev.keyloom.store.cosmos.error.Status;
import dev.keyloom.store.cosmos.request.DocumentOperation;
import dev.keyloom.store.cosmos.request.QueryRequest;
import dev.keyloom.store.cosmos.value.JsonCodec;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.ListValue;
import dev.keyloom.store.dynamo.value.Value;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The checks of the CosmicWorks method, by their numbers. Those of the change feed are in {@code FeedTest}. */
class CosmicWorksTest {
    private static final Model RELATIONAL = Journey.start();
    private static final Model FINAL = Models.open("sample:cosmicworks").model();
    private static final String TOP_TEN = "Top 10 customers";
    private static final String ORDER =
            "{'id': 'o21', 'customerId': 'c1', 'details': [{'sku': 'A', 'quantity': 1}, {'sku': 'B', 'quantity': 2}]}";

    private final Bench bench = new Bench(FINAL);

    @Test
    void c1_nineContainersTakeThreeRequestsForAProfileAndSeveralContainersForAPage() {
        var relational = new Bench(RELATIONAL);

        assertThat(RELATIONAL.tables()).hasSize(9);
        assertThat(relational.run("Get customer", "{'customerId': 'c1'}").requests())
                .isEqualTo(3);
        assertThat(ProgramText.sources(
                        relational.compile(RELATIONAL.pattern("List products").orElseThrow()), false))
                .isEqualTo("product, productCategory, productTags, productTag");
    }

    @Test
    void c2_noQueryJoinsTwoContainersAndNothingEnforcesAReference() {
        assertThatThrownBy(() -> query(RELATIONAL, "SELECT * FROM customer c JOIN salesOrder o"))
                .isInstanceOfSatisfying(
                        CosmosException.class,
                        refusal -> assertThat(refusal.span()).isNotNull())
                .hasMessageContaining("container");
        assertThat(new Bench(RELATIONAL)
                        .run("Create order", "{'id': 'o99', 'customerId': 'nobody'}")
                        .changedCount())
                .isEqualTo(1);
    }

    @Test
    void c3_withAddressesAndPasswordEmbeddedACustomerIsOneRequestOnOneDocument() {
        var embedded = new Bench(Journey.after(RELATIONAL, Journey.EMBED_ADDRESSES, Journey.EMBED_PASSWORD));

        PatternRun created = embedded.run(
                "Create customer",
                "{'id': 'c20', 'title': '', 'firstName': 'A', 'lastName': 'B', 'emailAddress': 'a@b', 'phoneNumber': '1', 'addresses': [{'city': 'Cork'}], 'password': {'hash': 'h'}}");
        PatternRun read = embedded.run("Get customer", "{'customerId': 'c20'}");

        assertThat(List.of(created, read))
                .extracting(PatternRun::requests, run -> run.items().size())
                .containsOnly(tuple(1, 1));
        assertThat(column(read, "addresses")).containsExactly("[{\"city\":\"Cork\"}]");
        assertThat(column(read, "password")).containsExactly("{\"hash\":\"h\"}");
    }

    @Test
    void c4_ordersEmbeddedWithoutABoundMeetTheDocumentLimitAndApartTheyDoNot() {
        var embedded = new Bench(new Embed("SalesOrder", "customer", "orders", true)
                .applyTo(
                        RELATIONAL.withEntity("SalesOrder", order -> EntityEdits.add(order, Attribute.named("note")))));
        var apart = new Bench(
                RELATIONAL.withEntity("SalesOrder", order -> EntityEdits.add(order, Attribute.named("note"))));
        Function<Bench, List<String>> failures = each -> IntStream.range(0, 3)
                .mapToObj(n -> each.run(
                        "Create order",
                        "{'id': 'big%d', 'customerId': 'c1', 'note': '%s'}".formatted(n, "x".repeat(900_000))))
                .map(run -> run.failure().map(Failure::kind).orElse(""))
                .toList();

        assertThat(failures.apply(embedded)).containsExactly("", "", "RequestEntityTooLarge");
        assertThat(failures.apply(apart)).containsOnly("");
    }

    @Test
    void c6_aThousandGigabytesAtFortyThousandUnitsTakeTwentyPhysicalPartitions() {
        Model large = atScale(FINAL);

        assertThat(Footprint.of(large, large.table("customer").orElseThrow()).physicalPartitions())
                .isEqualTo(20);
        assertThat(Sample.of(large).sizeOf(Source.of("customer")).collections()).isEqualTo(12);
    }

    @Test
    void c8_theKeyInTheFilterOrAsAnOptionVisitsOnePartitionAndAnyOtherFilterAll() {
        Model large = atScale(FINAL);
        var asOption = new Operation.Sql(new QueryRequest("customer", "SELECT * FROM c WHERE c.lastName = 'Lind'")
                .within(PartitionKey.of("c1")));

        assertThat(query(large, "SELECT * FROM customer c WHERE c.customerId = 'c1'")
                        .trace()
                        .partitionsAtScale(large))
                .isEqualTo(1);
        assertThat(new Runner(Sample.of(large), false).run(asOption).trace().partitionsAtScale(large))
                .isEqualTo(1);
        assertThat(query(large, "SELECT * FROM customer c WHERE c.lastName = 'Lind'")
                        .trace()
                        .partitionsAtScale(large))
                .isEqualTo(20);
    }

    @Test
    void c9_onOnePhysicalPartitionAFanOutCostsNoMore() {
        Trace everywhere = query(RELATIONAL, "SELECT * FROM customer c WHERE c.lastName = 'Lind'")
                .trace();

        assertThat(everywhere.fansOut()).isTrue();
        assertThat(everywhere.partitions()).isEqualTo(1);
        assertThat(everywhere.cost().ru())
                .isEqualTo(query(RELATIONAL, "SELECT * FROM customer c WHERE c.id = 'c1'")
                        .trace()
                        .cost()
                        .ru());
    }

    @Test
    void c10_aQueryOnTheIdIsAnEstimateAboveOneUnit() {
        Outcome found = query(RELATIONAL, "SELECT * FROM customer c WHERE c.id = 'c1'");

        assertThat(found.items()).hasSize(1);
        assertThat(found.trace().cost().text()).startsWith("≈");
        assertThat(found.trace().cost().ru().units()).isCloseTo(2.83, withinPercentage(3));
    }

    @Test
    void c11_aPointReadIsOneUnitAndFindsNothingUnderAnotherKey() {
        PatternRun read = bench.run("Get customer", "{'customerId': 'c1'}");

        assertThat(read.trace().cost().text()).isEqualTo("1 RU");
        assertThat(read.items())
                .extracting(Hit::item)
                .isEqualTo(query(FINAL, "SELECT * FROM customer c WHERE c.id = 'c1'")
                        .items());
        assertThat(bench.sample().find("customer", Item.of("customerId", Value.of("c2"), "id", Value.of("c1"))))
                .isEmpty();
    }

    @Test
    void c12_aMeasuredChargeStandsInForTheEstimateAndJoinsItsContainersTotal() {
        AccessPattern measured = stepping("{\"statement\": \"SELECT * FROM customer c WHERE c.id = 'c1'\"}")
                .withMeasured(Optional.of(new BigDecimal("2.83")))
                .withRate(Rate.UNKNOWN.withPerSecond(Optional.of(BigDecimal.TEN)));

        Review review = Review.of(Sample.of(FINAL.withPatterns(
                List.of(measured, FINAL.pattern("Get customer").orElseThrow()))));

        assertThat(review.trials().getFirst().costPerCall()).isEqualTo("2.83 RU");
        assertThat(review.forecast().patterns().getFirst().atPeak().text(Target.COSMOS, "/s"))
                .isEqualTo("28.3 RU/s");
        assertThat(review.forecast().loads().getFirst().peak().text(Target.COSMOS, "/s"))
                .isEqualTo("528.3 RU/s");
    }

    @Test
    void c14_aConstantTypeAsTheKeyPutsAListInOnePartition() {
        Model typed = new Repartition("Category", "type").applyTo(RELATIONAL);

        assertThat(new Bench(RELATIONAL).run("List categories", "{}").trace().fansOut())
                .isTrue();
        assertThat(new Bench(typed).run("List categories", "{}").trace().fansOut())
                .isFalse();
        assertThat(query(typed, "SELECT * FROM productCategory c WHERE c.type = 'category'")
                        .items())
                .hasSize(4);
    }

    @Test
    void c16_tagsEmbeddedInAProductAreHeldToTheirBound() {
        List<String> failures = IntStream.rangeClosed(1, 6)
                .mapToObj(n -> bench.run(
                        stepping("{\"put\": \"ProductTag\"}"),
                        "{'productId': 'p03', 'categoryId': 'headsets', 'id': 'new%d', 'name': 'n'}".formatted(n)))
                .map(run -> run.failure().map(Failure::message).orElse(""))
                .toList();

        assertThat(failures).containsExactly("", "", "", "", "", "One Product has at most 10 of ProductTag");
    }

    @Test
    void c17_aCategorysProductsComeFromOnePartition() {
        PatternRun page = bench.run("List products", "{'categoryId': 'headsets'}");

        assertThat(page.items())
                .extracting(hit -> ((ListValue) hit.get("tags")).elements().size())
                .containsExactly(3, 2, 5);
        assertThat(page.trace().fansOut()).isFalse();
        assertThat(page.trace().cost().ru().units()).isCloseTo(2.91, withinPercentage(3));
    }

    @Test
    void c18_thePageTakesThreeRequestsWithIdsAndOneWithCopiedNames() {
        Model withIds = Journey.after(RELATIONAL, Journey.EMBED_TAGS, Journey.PRODUCTS_BY_CATEGORY);
        Model withNames = Journey.after(withIds, Journey.COPY_CATEGORY_NAME, Journey.COPY_TAG_NAME);

        assertThat(Stream.of(withIds, withNames)
                        .map(model -> new Bench(model)
                                .run("List products", "{'categoryId': 'headsets'}")
                                .requests()))
                .containsExactly(3, 1);
    }

    @Test
    void c20_theTyresGroupIntoOneRow() {
        assertThat(query(
                                FINAL,
                                "SELECT c.categoryName, COUNT(1) AS n FROM product c WHERE c.categoryId = 'tires' GROUP BY c.categoryName")
                        .items())
                .containsExactly(Item.of("categoryName", Value.of("Accessories, Tires and Tubes"), "n", Value.of(11)));
    }

    @Test
    void c25_withItsLinesEmbeddedAnOrderIsOneWriteAndTheListOnePartition() {
        var orders = new Bench(
                Journey.after(RELATIONAL, Journey.EMBED_DETAILS, new Repartition("SalesOrder", "customerId")));

        PatternRun created = orders.run("Create order", ORDER);
        PatternRun listed = orders.run("List orders", "{'customerId': 'c1'}");

        assertThat(List.of(
                        created.requests(),
                        created.written().size(),
                        listed.requests(),
                        listed.items().size()))
                .containsExactly(1, 1, 1, 3);
        assertThat(listed.trace().fansOut()).isFalse();
    }

    @Test
    void c26_aCustomerSharesAPartitionWithTheirOrders() {
        assertThat(query(FINAL, "SELECT VALUE c.type FROM customer c WHERE c.customerId = 'c1'")
                        .json())
                .extracting(JsonCodec::text)
                .containsExactly("\"customer\"", "\"salesOrder\"", "\"salesOrder\"");
        assertThat(query(FINAL, "SELECT * FROM customer c WHERE c.customerId = 'c1' AND c.type = 'salesOrder'")
                        .items())
                .hasSize(2);
    }

    @Test
    void c27_aPointReadAndOneBatchAddAnOrderAndReplaceItsCustomer() {
        PatternRun run = bench.run(stepping("""
                {"get": "Customer", "with": {"id": ":customerId"}},
                {"transaction": [{"put": "SalesOrder", "if": "absent"},
                                 {"update": "Customer", "with": {"id": ":customerId"}, "set": {"salesOrderCount": "=$Customer.salesOrderCount + 1"}, "if": "exists"}]}"""), ORDER);

        assertThat(run.steps())
                .extracting(step -> ProgramText.call(step.instruction()))
                .containsExactly("Point read", "Transactional batch");
        assertThat(((Operation.OnDocuments)
                                run.steps().getLast().calls().getFirst().operation())
                        .operations())
                .satisfiesExactly(
                        order -> assertThat(order).isInstanceOf(DocumentOperation.Create.class),
                        customer -> assertThat(customer)
                                .isInstanceOfSatisfying(
                                        DocumentOperation.Replace.class,
                                        replace -> assertThat(replace.ifMatch()).isNotNull()));
        assertThat(ordersAndCount()).containsExactly("3", "3");
    }

    @Test
    void c28_aBatchDeletesAndLowersOrFailsWholeWithItsStatuses() {
        bench.run("Create order", ORDER);
        assertThat(bench.run(intending("delete SalesOrder"), "{'id': 'o21', 'customerId': 'c1'}")
                        .requests())
                .isEqualTo(1);
        assertThat(ordersAndCount()).containsExactly("2", "2");

        PatternRun taken = bench.run("Create order", "{'id': 'o01', 'customerId': 'c1'}");

        assertThat(taken.failure().orElseThrow().reasons())
                .containsExactly(Status.CONFLICT.serviceName(), Status.FAILED_DEPENDENCY.serviceName());
        assertThat(taken.failure().orElseThrow().message()).endsWith("409 and 424");
        assertThat(ordersAndCount()).containsExactly("2", "2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"delete": "SalesOrder", "with": {"id": "o03", "customerId": "c2"}} | partition
            {"delete": "Tag", "with": {"id": "t1"}}                             | one container
            """)
    void c29_aBatchStaysInOnePartitionOfOneContainer(String second, String reason) {
        PatternRun run = bench.run(
                stepping(
                        "{\"transaction\": [{\"delete\": \"SalesOrder\", \"with\": {\"id\": \"o01\", \"customerId\": \"c1\"}}, "
                                + second + "]}"),
                "{}");

        assertThat(run.failure().orElseThrow().message()).contains(reason);
        assertThat(ordersAndCount()).containsExactly("2", "2");
    }

    @Test
    void c30_theTopTenAreCustomersFromEveryPartition() {
        PatternRun top = bench.run(TOP_TEN, "{}");

        assertThat(column(top, "salesOrderCount")).containsExactly("5", "4", "3", "2", "1", "1", "1", "1", "1", "1");
        assertThat(column(top, "type")).containsOnly("customer");
        assertThat(top.trace().partitionsAtScale(atScale(FINAL))).isEqualTo(20);
    }

    @Test
    void c32_categoriesAndTagsShareAContainerAndTheFloorFalls() {
        Model four = Journey.after(
                RELATIONAL,
                Journey.EMBED_ADDRESSES,
                Journey.EMBED_PASSWORD,
                Journey.EMBED_TAGS,
                Journey.EMBED_DETAILS,
                Journey.MERGE_ORDERS);
        Model three = Journey.after(four, Journey.MERGE_META);

        assertThat(Sample.of(three).sizeOf(Source.of("productMeta")).collections())
                .isEqualTo(2);
        assertThat(Stream.of(four, three)
                        .map(model -> model.tables().stream()
                                .mapToLong(table -> Footprint.of(model, table).leastUnitsPerSecond())
                                .sum()))
                .containsExactly(1600L, 1200L);
    }

    @Test
    void theStepsLeadFromTheOneSampleToTheOther() {
        Model reshaped = Journey.whole(RELATIONAL);

        assertThat(reshaped.tables()).extracting(Table::name).containsExactly("customer", "product", "productMeta");
        assertThat(reshaped.tables())
                .allSatisfy(table -> assertThat(Journey.documentsOf(reshaped, table.name()))
                        .isEqualTo(Journey.documentsOf(FINAL, table.name())));
        assertThat(Stream.of(RELATIONAL, reshaped, FINAL)).allSatisfy(model -> {
            Review review = Review.of(Sample.of(model));
            assertThat(FileFaults.in(review)).isEmpty();
            assertThat(review.trials()).hasSize(10).extracting(Trial::status).containsOnly(Trial.Status.PASSING);
            assertThat(Duplicates.staleIn(review.sample())).contains(List.of());
        });
    }

    private List<String> ordersAndCount() {
        return List.of(
                Integer.toString(
                        bench.run("List orders", "{'customerId': 'c1'}").items().size()),
                column(bench.run("Get customer", "{'customerId': 'c1'}"), "salesOrderCount")
                        .getFirst());
    }

    private static Outcome query(Model model, String sql) {
        Sample sample = Sample.of(model);
        return new Runner(sample, false).runAllPages(sample.compile(sql, ""));
    }

    /** 1,000 GB at 40,000 RU/s in the customers' container. */
    private static Model atScale(Model model) {
        return model.withEachEntity(entity -> entity.withProduction(Production.UNKNOWN))
                .withEntity(
                        "SalesOrder",
                        order -> order.withProduction(Production.UNKNOWN
                                .withCount(Optional.of(BigDecimal.valueOf(1000L << 20)))
                                .withBytes(Optional.of(BigDecimal.valueOf(1024)))))
                .withTable(
                        "customer",
                        table -> table.withContainer(ContainerOptions.DEFAULT.withThroughput(
                                new Throughput(Throughput.Mode.MANUAL, 40_000))));
    }
}

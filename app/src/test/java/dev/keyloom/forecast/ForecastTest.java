package dev.keyloom.forecast;

import static dev.keyloom.forecast.Declared.callOf;
import static dev.keyloom.forecast.Declared.counted;
import static dev.keyloom.forecast.Declared.figure;
import static dev.keyloom.forecast.Declared.generated;
import static dev.keyloom.forecast.Declared.only;
import static dev.keyloom.forecast.Declared.running;
import static dev.keyloom.forecast.Declared.sample;
import static dev.keyloom.forecast.Declared.with;
import static dev.keyloom.forecast.Declared.withLargest;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.keyloom.forecast.call.CallCost;
import dev.keyloom.forecast.call.Touch;
import dev.keyloom.forecast.call.Units;
import dev.keyloom.forecast.experiment.Simulation;
import dev.keyloom.model.ContainerOptions;
import dev.keyloom.model.Lists;
import dev.keyloom.model.Model;
import dev.keyloom.model.Price;
import dev.keyloom.model.Scale;
import dev.keyloom.model.Target;
import dev.keyloom.model.Wording;
import dev.keyloom.model.edit.EntityEdits;
import dev.keyloom.model.entity.Domain;
import dev.keyloom.model.pattern.AccessPattern;
import dev.keyloom.model.pattern.Rate;
import dev.keyloom.run.Sandbox;
import dev.keyloom.run.Size;
import dev.keyloom.run.pattern.Bench;
import dev.keyloom.run.reshape.AddView;
import dev.keyloom.run.reshape.Journey;
import dev.keyloom.store.cosmos.container.Throughput;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Numbers are those of the Instagram and CosmicWorks methods' checks, or are worked by hand from the published rules. */
class ForecastTest {
    private static final Model INSTAGRAM = sample("instagram");
    private static final Model COSMICWORKS = sample("cosmicworks");
    private static final double GB = 1L << 30;
    private static final Source CUSTOMER = Source.of("customer");

    @ParameterizedTest
    @ValueSource(doubles = {1000, 100_000_000})
    void d34_onlyStorageAndScansGrow(double users) {
        AccessPattern scan = Bench.intending("read User").withRate(Rate.UNKNOWN.withOffline(true));
        Model model = INSTAGRAM
                .withEachEntity(
                        entity -> entity.withProduction(entity.production().withCount(figure(0))))
                .withPatterns(Lists.plus(INSTAGRAM.patterns(), scan));
        model = counted(counted(model, "User", users), "Photo", 50 * users);

        assertThat(callOf(model, "Get user")).isEqualTo(new Units(0.5, 0)).isEqualTo(callOf(model, "List photos"));
        assertThat(Forecast.of(model).bytes()).isEqualTo(51 * users * 300);
        assertThat(callOf(model, "read User").read()).isCloseTo(51 * users * 200 / 4096 / 2, within(users / 100));
    }

    @Test
    void d35_aFlatHundredWritesASecond() {
        Model model =
                only(INSTAGRAM, "Create user", 100).withScale(Scale.UNKNOWN.withPrice(Price.TABLE_STORAGE, figure(0)));

        assertThat(Forecast.of(model).bill().offers())
                .extracting(offer -> Wording.dollars(offer.dollars()))
                .containsExactly("$164.25", "$47.45");
        assertThat(Forecast.of(model).bill().offers().getLast().note()).contains("28.9%");
        assertThat(Forecast.of(model.withScale(model.scale().withProvisioned(true)))
                        .bill()
                        .monthly())
                .isCloseTo(47.45, within(1e-9));
        assertThat(Forecast.of(model.withScale(model.scale().withPrice(Price.WRITE_UNITS, figure(1.25))))
                        .bill()
                        .monthly())
                .isCloseTo(328.5, within(1e-9));
    }

    @Test
    void c5_customersByTheirIdAreAPartitionEach() {
        Model relational = sample("cosmicworks-relational");
        Model model = relational
                .withEntities(List.of(relational.entity("Customer").orElseThrow()))
                .withPatterns(List.of());
        try (Sandbox sandbox = generated(model, 1000)) {
            assertThat(sandbox.seenBy(model).sizeOf(CUSTOMER)).isEqualTo(new Size(1000, 1000));
        }
        assertThat(Forecast.of(model).limits()).noneMatch(SizeLimit::matters);
    }

    @Test
    void c6_aThousandGigabytesTakeTwentyPhysicalPartitions() {
        PartitionLoad load = Forecast.of(atScale(COSMICWORKS)).loadOn(CUSTOMER).orElseThrow();

        assertThat(load.partitions()).isEqualTo(20);
        assertThat(load.ceiling().read()).isEqualTo(2000);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    customer    | 10,000,000
    product     | 40
    productMeta | 2
    """)
    void c6_c32_thereIsALogicalPartitionForEachCustomerCategoryAndType(String container, String partitions) {
        assertThat(Forecast.of(COSMICWORKS)
                        .storageOf(Source.of(container))
                        .orElseThrow()
                        .collectionsText())
                .isEqualTo(partitions);
    }

    @Test
    void c7_skewOfStorageAndOfRequestsAreShownApart() {
        Model large = withLargest(atScale(COSMICWORKS), "SalesOrder", 25 * GB / 1024);
        Model busy = with(
                only(
                        COSMICWORKS.withTable("customer", table -> table.withContainer(ContainerOptions.DEFAULT)),
                        "Get customer",
                        12_000),
                "Customer",
                old -> old.withHottestShare(figure(1)));

        // Four fifths of 36 months.
        assertThat(Forecast.of(large).limits().getFirst().text()).isEqualTo("25.0 GB of 20.0 GB, reached on day 876");
        assertThat(Forecast.of(large).hotKeys()).allMatch(key -> key.load() < Ceiling.WARNING);
        assertThat(Forecast.of(busy).hotKeys())
                .extracting(HotKey::key, HotKey::load)
                .containsExactly(tuple("c1", 1.2));
        assertThat(Forecast.of(busy).limits()).noneMatch(SizeLimit::matters);
        assertThat(Simulation.of(Forecast.of(busy), 0).shareOf(Simulation.Outcome::throttled))
                .isCloseTo(1 / 6.0, within(0.01));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "read Customer where title = :title limit 10",
                "read Customer order by salesOrderCount desc limit 10"
            })
    void c9_c30_aQueryWithoutTheKeyPaysForEveryPhysicalPartition(String intent) {
        Model titled = COSMICWORKS.withEntity(
                "Customer",
                customer -> EntityEdits.change(
                        customer,
                        "title",
                        title -> title.withDomain(Domain.ANY.withValues(List.of(Value.of("Ms."), Value.of("Mr."))))));
        Function<Model, Touch> query = model -> Forecast.of(running(model, Bench.intending(intent), 100))
                .patterns()
                .getFirst()
                .call()
                .touches()
                .getFirst();
        Touch small = query.apply(counted(titled, "SalesOrder", 1000));
        Touch large = query.apply(atScale(titled));

        assertThat(List.of(small.keys(), large.keys())).containsExactly(1.0, 20.0);
        assertThat(large.units().total()).isGreaterThan(15 * small.units().total());
    }

    @Test
    void c12_aMeasuredChargeStandsInEvenForAStatement() {
        AccessPattern query = Bench.stepping("{\"statement\": \"SELECT * FROM customer c WHERE c.id = @id\"}");
        Forecast forecast = Forecast.of(running(COSMICWORKS, query.withMeasured(figure(2.83)), 10));

        assertThat(forecast.loadOn(CUSTOMER).orElseThrow().peak().text(Target.COSMOS, "/s"))
                .isEqualTo("28.3 RU/s");
        assertThat(Forecast.of(running(COSMICWORKS, query, 10))
                        .patterns()
                        .getFirst()
                        .perCall())
                .isEqualTo("cannot judge");
    }

    @ParameterizedTest
    @CsvSource({"10, 16667", "1440, 116"})
    void c13_aMillionWritesInMinutesOrInADay(int minutes, long unitsPerSecond) {
        Model model = only(COSMICWORKS, "Create customer", 1)
                .withEachPattern(pattern -> pattern.withMeasured(figure(10))
                        .withRate(Rate.UNKNOWN.withPerMonth(figure(1e6)).withWithinMinutes(figure(minutes))));

        assertThat(Math.round(Forecast.of(model).patterns().getFirst().atPeak().total()))
                .isEqualTo(unitsPerSecond);
    }

    @ParameterizedTest
    @ValueSource(strings = {"List categories", "List tags"})
    void c15_aCachedListTakesNextToNothing(String list) {
        Model cached = COSMICWORKS.withPattern(
                list,
                pattern -> pattern.withRate(pattern.rate().withCached(true).withPerMonth(figure(30))));

        assertThat(Forecast.of(COSMICWORKS).pattern(list).orElseThrow().atPeak().total())
                .isGreaterThan(50);
        assertThat(Forecast.of(cached).pattern(list).orElseThrow().atPeak().total())
                .isLessThan(0.01);
    }

    @Test
    void c23_theProductsOfARenamedTagAreFoundAcrossPartitions() {
        CallCost rename = Forecast.of(running(COSMICWORKS, Bench.intending("update Tag set name = :name"), 1))
                .patterns()
                .getFirst()
                .call();

        // 6,000 links to 200 tags, in a container of two physical partitions.
        assertThat(rename.touches())
                .filteredOn(touch -> !touch.handler().isEmpty())
                .extracting(Touch::label, touch -> Math.round(touch.keys()))
                .containsExactly(
                        tuple("query ProductTag across partitions, by the feed", 2L),
                        tuple("update ProductTag, by the feed", 30L));
    }

    @Test
    void c31_aViewSavesOnEachReadAndCostsOnEachWrite() {
        Model before = atScale(COSMICWORKS);
        Model after = new AddView("Customer", "Ranking", "type")
                .applyTo(before)
                .withPattern(
                        "Top 10 customers",
                        top -> top.withIntent(Bench.intending("read Ranking order by salesOrderCount desc limit 10")
                                .intent()));

        assertThat(callOf(after, "Top 10 customers").total())
                .isLessThan(callOf(before, "Top 10 customers").total() / 10);
        assertThat(Forecast.of(before)
                        .pattern("Create order")
                        .orElseThrow()
                        .callOn(Source.of("ranking"))
                        .write())
                .isZero();
        assertThat(Forecast.of(after)
                        .pattern("Create order")
                        .orElseThrow()
                        .callOn(Source.of("ranking"))
                        .write())
                .isGreaterThan(9.9);
        assertThat(Contrast.between(Forecast.of(before), Forecast.of(after)))
                .filteredOn(Contrast::differs)
                .extracting(Contrast::figure, Contrast::change)
                .contains(tuple("Create order", 1), tuple("Top 10 customers", -1));
    }

    @Test
    void aViewThatIsKeyedByAConstantOfItsOwnIsOneLogicalPartition() {
        Forecast forecast = Forecast.of(new AddView("Customer", "Ranking", "list").applyTo(COSMICWORKS));

        assertThat(forecast.missing()).isEmpty();
        assertThat(forecast.largestCollection().orElseThrow().items()).isEqualTo(10_000_000);
        assertThat(Contrast.between(Forecast.of(COSMICWORKS), forecast))
                .filteredOn(row -> row.figure().equals("Create order"))
                .singleElement()
                .satisfies(row -> {
                    assertThat(row.first()).doesNotContain("by the feed");
                    assertThat(row.second()).contains("RU by the feed");
                });
    }

    @Test
    void c32_oneContainerLessLowersTheFloorBy400() {
        Model four = Journey.after(
                Journey.start(),
                Journey.EMBED_ADDRESSES,
                Journey.EMBED_PASSWORD,
                Journey.EMBED_TAGS,
                Journey.EMBED_DETAILS,
                Journey.MERGE_ORDERS);
        ToDoubleFunction<Model> floor = model -> Forecast.of(model.withPatterns(List.of())
                                .withScale(Scale.UNKNOWN.withPrice(Price.CONTAINER_STORAGE, figure(0))))
                        .bill()
                        .monthly()
                / 730
                / 0.008
                * 100;

        assertThat(floor.applyAsDouble(four)).isCloseTo(1600, within(1e-6));
        assertThat(floor.applyAsDouble(Journey.after(four, Journey.MERGE_META))).isCloseTo(1200, within(1e-6));
        assertThat(Forecast.of(COSMICWORKS).bill().offers())
                .extracting(Bill.Offer::note)
                .anyMatch(note -> note.contains("1,200 RU/s"));
    }

    @Test
    void cosmosIsPricedInFourWays() {
        Model model = only(COSMICWORKS, "Get customer", 2000)
                .withEachEntity(
                        entity -> entity.withProduction(entity.production().withCount(figure(1))))
                .withScale(Scale.UNKNOWN.withPeakToAverage(figure(4)));

        // In RU/s: 2,000 + 400 + 400; 2,000; 500 + 100 + 100; and a mean of 500.
        assertThat(Forecast.of(model).bill().offers())
                .filteredOn(offer -> !offer.name().equals("As declared"))
                .extracting(offer -> Wording.dollars(offer.dollars()))
                .containsExactly("$163.52", "$116.80", "$61.32", "$328.50");
    }

    @Test
    void whatIsNotDeclaredIsNamedAndNotGuessed() {
        Forecast forecast = Forecast.of(with(INSTAGRAM, "Follow", old -> old.withCount(Optional.empty()))
                .withPattern("Get user", old -> old.withRate(Rate.UNKNOWN)));

        assertThat(forecast.missing()).containsExactly("the count of Follow", "the rate of Get user");
        assertThat(forecast.pattern("List followers").orElseThrow().perCall()).isEqualTo("cannot judge");
    }

    @Test
    void underZipfsLawTheFirstOfTenGetsAThird() {
        Model model = with(
                only(sample("counters"), "B: increment", 1000),
                "Product",
                old -> old.withHottestShare(Optional.empty())
                        .withZipf(figure(1))
                        .withCount(figure(10)));

        assertThat(Forecast.of(model).hotKeys().getFirst().load()).isCloseTo(2520.0 / 7381, within(1e-9));
    }

    /** 1,000 GB at 40,000 RU/s in the customers' container. */
    private static Model atScale(Model model) {
        return with(
                        with(
                                model,
                                "Customer",
                                old -> old.withCount(figure(GB / 1024)).withBytes(figure(1024))),
                        "SalesOrder",
                        old -> old.withCount(figure(999 * GB / 1024)).withBytes(figure(1024)))
                .withTable(
                        "customer",
                        table -> table.withContainer(ContainerOptions.DEFAULT.withThroughput(
                                new Throughput(Throughput.Mode.MANUAL, 40_000))));
    }
}

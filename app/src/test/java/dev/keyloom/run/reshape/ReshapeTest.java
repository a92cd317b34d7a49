package dev.keyloom.run.reshape;

import static dev.keyloom.run.pattern.Bench.column;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.keyloom.check.Comparison;
import dev.keyloom.check.Review;
import dev.keyloom.exchange.Models;
import dev.keyloom.exchange.Opened;
import dev.keyloom.exchange.data.Delivery;
import dev.keyloom.exchange.data.Destination;
import dev.keyloom.exchange.data.Load;
import dev.keyloom.exchange.report.Note;
import dev.keyloom.model.ContainerOptions;
import dev.keyloom.model.EditRefusedException;
import dev.keyloom.model.Lists;
import dev.keyloom.model.Model;
import dev.keyloom.model.Target;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.model.pattern.AccessPattern;
import dev.keyloom.run.Sample;
import dev.keyloom.run.Size;
import dev.keyloom.run.pattern.Bench;
import dev.keyloom.run.pattern.PatternRun;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReshapeTest {
    private static final Path COSMICWORKS = Path.of("../../shared/data/cosmicworks");

    @ParameterizedTest
    @EnumSource
    void embeddedItemsComeInTheOrderAskedForAndUpToTheLimit(Target target) {
        Model embedded = new Embed("Photo", "username", "photos", true)
                .applyTo(Models.openFor("sample:instagram", target).model());

        PatternRun run = new Bench(embedded)
                .run(
                        Bench.intending("read Photo where username = :username order by photoId desc limit 2"),
                        "{'username': 'ana'}");

        assertThat(Bench.column(run, "url"))
                .containsExactly("https://example.com/sourdough.jpg", "https://example.com/tram.jpg");
        assertThat(run.next()).isPresent();
    }

    @Test
    void theSelectedEntityIsTheLikeliestSubject() {
        assertThat(ReshapeForm.of(ReshapeForm.Kind.EMBED)
                        .fillIn(Journey.start(), "SalesOrderDetail")
                        .questions()
                        .getFirst()
                        .answer())
                .startsWith("SalesOrderDetail → ");
    }

    @Test
    void thePublishedRelationalDataBecomesThePublishedDocuments() throws IOException {
        assumeTrue(Files.isDirectory(COSMICWORKS), "The published CosmicWorks data is absent");
        Model start = Journey.start();
        List<Load> loads = start.entities().stream()
                .map(entity -> Load.of(
                        COSMICWORKS.resolve("v1/" + entity.table() + ".jsonl"),
                        Destination.of(start, entity.name(), true)))
                .toList();
        Delivery.Receipt receipt = new Delivery(loads, false, true).into(Sample.of(start), _ -> {});

        Model reshaped = Journey.whole(receipt.model().orElseThrow());

        assertThat(receipt.loaded()).isEqualTo(60 + 34 + 60 + 993 + 3966 + 295 + 37 + 200 + 767);
        for (String container : List.of("customer", "product", "productMeta")) {
            assertThat(Journey.documentsOf(reshaped, container))
                    .as(container)
                    .isEqualTo(Journey.documentsIn(COSMICWORKS.resolve("v4/" + container + ".jsonl")));
        }
    }

    @ParameterizedTest
    @EnumSource
    void unEmbeddingGivesBackWhatWasEmbedded(Target target) {
        Model start = startFor(target);

        Model back = new UnEmbed("CustomerAddress")
                .applyTo(new Embed("CustomerAddress", "customer", "addresses", true).applyTo(start));

        assertThat(Stream.of("Customer", "CustomerAddress"))
                .allSatisfy(name -> assertThat(back.entity(name).orElseThrow().items())
                        .containsExactlyInAnyOrderElementsOf(
                                start.entity(name).orElseThrow().items()));
    }

    @Test
    void theSameStepsServeEveryReadOfOneCustomerOrCategoryOnDynamoDb() {
        Model model = Journey.after(
                startFor(Target.DYNAMODB),
                Journey.EMBED_ADDRESSES,
                Journey.EMBED_PASSWORD,
                Journey.EMBED_TAGS,
                Journey.PRODUCTS_BY_CATEGORY,
                Journey.COPY_CATEGORY_NAME,
                Journey.COPY_TAG_NAME,
                Journey.EMBED_DETAILS,
                new Repartition("Customer", "id"),
                new Repartition("SalesOrder", "customerId"),
                Journey.MERGE_ORDERS,
                Journey.COUNT_ORDERS);
        var bench = new Bench(model);

        bench.run("Create order", "{'id': 'o21', 'customerId': 'c1'}");

        assertThat(column(bench.run("Get customer", "{'customerId': 'c1'}"), "salesOrderCount"))
                .containsExactly("3");
        assertThat(column(bench.run("List orders", "{'customerId': 'c1'}"), "id"))
                .containsExactly("o01", "o02", "o21");
        assertThat(bench.run("List products", "{'categoryId': 'tires'}"))
                .extracting(PatternRun::requests, run -> run.items().size())
                .containsExactly(1, 11);
        assertThat(bench.sample().sizeOf(Source.of("customer"))).isEqualTo(new Size(32, 12));
    }

    @Test
    void aStepThatWouldLoseAnItemIsRefused() {
        Model withOrphan = Journey.start()
                .withEntity("Customer", customer -> customer.withItems(Lists.without(customer.items(), 0)));

        assertThatThrownBy(() -> Journey.EMBED_ADDRESSES.applyTo(withOrphan))
                .hasMessage("1 item of CustomerAddress would be lost, having no Customer. The first is a1");
    }

    @Test
    void idsThatTwoEntitiesShareStayApartInOneContainer() {
        Model clashing = Journey.start()
                .withEntity(
                        "SalesOrder",
                        order ->
                                order.withItems(List.of(order.items().getFirst().with("id", Value.of("c1")))));

        assertThat(Journey.documentsOf(Journey.MERGE_ORDERS.applyTo(clashing), "customer"))
                .extracting(document -> document.get("id").asString())
                .hasSize(13)
                .contains("customer:c1", "salesOrder:c1");
    }

    @Test
    void anEmbeddingKeepsEveryValueUnlessARowIdIsGivenUp() {
        Model shop = Models.open("sample:shop").model();
        assertThat(ReshapeForm.of(ReshapeForm.Kind.EMBED)
                        .fillIn(Journey.start(), "")
                        .step())
                .containsInstanceOf(Embed.class)
                .get()
                .extracting("keepsIds")
                .isEqualTo(true);
        assertThat(new Embed(
                                "Stock",
                                Mappings.of(shop)
                                        .link(Mappings.of(shop).require("Stock"), "Product")
                                        .relation()
                                        .name(),
                                "stocks",
                                false)
                        .applyTo(shop)
                        .entity("Stock")
                        .orElseThrow()
                        .identity())
                .isEqualTo(Mappings.of(shop).require("Stock").identity());
    }

    @Test
    void linksThatOnlyTheirIdsTellApartKeepThem() {
        Model twice = Journey.start()
                .withEntity(
                        "ProductTag",
                        links -> links.withItems(Lists.plus(
                                links.items(), links.items().getFirst().with("id", Value.of("again")))));
        assertThatThrownBy(() -> Journey.EMBED_TAGS.applyTo(twice)).hasMessageContaining("would be alike");
    }

    @Test
    void aStepAfterWhichAnItemWouldBeRefusedIsNotTaken() {
        Model unique = Journey.start()
                .withTable(
                        "productCategory",
                        table -> table.withContainer(
                                ContainerOptions.DEFAULT.withUniqueKeys(List.of(List.of("/code")))));
        assertThatThrownBy(() -> Journey.after(unique, Journey.MERGE_META))
                .isInstanceOf(EditRefusedException.class)
                .hasMessageContaining("It would lose");
    }

    @Test
    void aComparisonGivesRequestsAndCostBeforeAndAfter() {
        Model start = Journey.after(Journey.start(), Journey.EMBED_ADDRESSES);

        Comparison comparison = Comparison.of(Review.of(Sample.of(start)), Journey.EMBED_PASSWORD);

        assertThat(comparison.rows())
                .filteredOn(Comparison.Row::differs)
                .extracting(
                        Comparison.Row::pattern,
                        row -> row.before().text(),
                        row -> row.after().text())
                .containsExactly(tuple("Get customer", "2 requests, 2 RU", "1 request, 1 RU"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            EMBED | CustomerAddress → Customer    | addresses
            EMBED | CustomerPassword → Customer   | password
            EMBED | ProductTag → Product          | tags
            EMBED | SalesOrderDetail → SalesOrder | details
            COPY  | Product → Category            | categoryName
            COUNT | SalesOrder → Customer         | salesOrderCount
            """)
    void theFormProposesTheUsualName(ReshapeForm.Kind kind, String link, String name) {
        assertThat(ReshapeForm.of(kind)
                        .with(ReshapeForm.Part.SUBJECT, link)
                        .fillIn(Journey.start(), "")
                        .questions())
                .filteredOn(question -> question.part() == ReshapeForm.Part.NAME)
                .extracting(ReshapeForm.Question::answer)
                .containsExactly(name);
    }

    @ParameterizedTest
    @ValueSource(strings = {"sample:instagram", "sample:shop", "sample:cosmicworks", "sample:cosmicworks-relational"})
    void aCopyForTheOtherTargetKeepsEntitiesIntentsAndSample(String sample) {
        Model model = Models.open(sample).model();

        Opened copy = Models.copyToOtherTarget(model);

        assertThat(copy.model().target()).isEqualTo(model.target().other());
        assertThat(Sample.of(copy.model()).problems()).isEmpty();
        assertThat(Sample.of(copy.model()).countByEntity())
                .isEqualTo(Sample.of(model).countByEntity());
        assertThat(copy.model().patterns())
                .extracting(AccessPattern::intent)
                .isEqualTo(model.patterns().stream().map(AccessPattern::intent).toList());
        assertThat(copy.report()).extracting(Note::kind).contains(Note.Kind.TO_DECIDE);
    }

    private static Model startFor(Target target) {
        return target == Target.COSMOS
                ? Journey.start()
                : Models.copyToOtherTarget(Journey.start()).model();
    }

    @Test
    void theFormGuessesAStepThatChangesTheSelectedEntity() {
        Model relational = Models.open("sample:cosmicworks-relational").model();

        assertThat(ReshapeForm.of(ReshapeForm.Kind.REPARTITION)
                        .fillIn(relational, "Category")
                        .step())
                .contains(new Repartition("Category", "type"));
        assertThat(ReshapeForm.of(ReshapeForm.Kind.MERGE)
                        .fillIn(relational, "SalesOrderDetail")
                        .step())
                .contains(new Merge("salesOrderDetail", "salesOrder", "salesOrder"));
    }
}

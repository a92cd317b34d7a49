package dev.keyloom.run.reshape;

import static java.util.stream.Collectors.toSet;

import dev.keyloom.check.Comparison;
import dev.keyloom.check.Review;
import dev.keyloom.exchange.Models;
import dev.keyloom.model.Model;
import dev.keyloom.model.entity.Duplicate;
import dev.keyloom.model.file.Json;
import dev.keyloom.run.Sample;
import dev.keyloom.store.dynamo.value.PlainJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** The steps from nine relational tables to CosmicWorks' three containers. */
public final class Journey {
    public static final Reshape EMBED_ADDRESSES = new Embed("CustomerAddress", "customer", "addresses", false);
    public static final Reshape EMBED_PASSWORD = new Embed("CustomerPassword", "customer", "password", false);
    public static final Reshape EMBED_TAGS = new Embed("ProductTag", "product", "tags", false);
    public static final Reshape PRODUCTS_BY_CATEGORY = new Repartition("Product", "categoryId");
    public static final Reshape COPY_CATEGORY_NAME =
            new CopyAttribute("Product", "category", "name", "categoryName", Duplicate.Upkeep.FEED);
    public static final Reshape COPY_TAG_NAME =
            new CopyAttribute("ProductTag", "tag", "name", "name", Duplicate.Upkeep.FEED);
    public static final Reshape EMBED_DETAILS = new Embed("SalesOrderDetail", "order", "details", false);
    public static final Reshape MERGE_ORDERS = new Merge("salesOrder", "customer", "customer");
    public static final Reshape COUNT_ORDERS =
            new AddCount("SalesOrder", "customer", "salesOrderCount", Duplicate.Upkeep.TRANSACTION);
    public static final Reshape MERGE_META = new Merge("productTag", "productCategory", "productMeta");

    private Journey() {}

    public static Model start() {
        return Models.open("sample:cosmicworks-relational").model();
    }

    public static Model whole(Model relational) {
        return after(
                relational,
                EMBED_ADDRESSES,
                EMBED_PASSWORD,
                EMBED_TAGS,
                PRODUCTS_BY_CATEGORY,
                COPY_CATEGORY_NAME,
                COPY_TAG_NAME,
                EMBED_DETAILS,
                MERGE_ORDERS,
                COUNT_ORDERS,
                MERGE_META);
    }

    /** As the window takes them, with the examples carried along. */
    public static Model after(Model model, Reshape... steps) {
        Model result = model;
        for (Reshape step : steps) {
            result = Comparison.of(Review.of(Sample.of(result)), step).model();
        }
        return result;
    }

    /** A container's documents, in no order, and with no order among their members. */
    public static Set<JsonNode> documentsOf(Model model, String container) {
        return Sample.of(model).table(container).orElseThrow().table().allItems().stream()
                .map(item -> Json.MAPPER.readTree(Json.oneLine(json -> PlainJson.write(json, item))))
                .collect(toSet());
    }

    public static Set<JsonNode> documentsIn(Path lines) throws IOException {
        // 159.0 and 159 are one number.
        return Files.readAllLines(lines).stream()
                .map(line -> line.replaceAll("\\.0(?=[,}])", ""))
                .map(Json.MAPPER::readTree)
                .collect(toSet());
    }
}

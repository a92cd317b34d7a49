package dev.keyloom.ui;

import static java.util.stream.Collectors.toMap;

import dev.keyloom.exchange.Models;
import dev.keyloom.model.Model;
import dev.keyloom.model.edit.EntityRename;
import dev.keyloom.model.edit.PatternEdits;
import dev.keyloom.model.entity.Entity;
import dev.keyloom.model.pattern.AccessPattern;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Value;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Copies of the Instagram design side by side in its one table, each under its own names and key prefixes. */
final class GrownModel {
    private static final int USERS = 50;

    private GrownModel() {}

    /** Each copy has 5 entities, 20 patterns with 40 examples, and 500 items. */
    static Model of(int copies) {
        Model sample = Models.open("sample:instagram").model();
        List<Model> all = IntStream.range(0, copies)
                .mapToObj(number -> copyOf(withMore(sample), "C" + number))
                .toList();
        return sample.withEntities(
                        all.stream().flatMap(copy -> copy.entities().stream()).toList())
                .withPatterns(
                        all.stream().flatMap(copy -> copy.patterns().stream()).toList());
    }

    private static Model withMore(Model model) {
        int missing = 500
                - model.entities().stream()
                        .mapToInt(entity -> entity.items().size())
                        .sum()
                - USERS;
        Stream<Item> users = IntStream.range(0, USERS)
                .mapToObj(n -> Item.of("username", Value.of("user" + n), "name", Value.of("User " + n)));
        Stream<Item> photos = IntStream.range(0, missing)
                .mapToObj(n -> Item.of(
                                "username",
                                Value.of("user" + n % USERS),
                                "photoId",
                                Value.of("01M8XF80Y0%016d".formatted(n)))
                        .with("url", Value.of("https://example.com/" + n + ".jpg")));
        Stream<AccessPattern> again =
                model.patterns().stream().skip(4).map(pattern -> pattern.withName(pattern.name() + " again"));
        return model.withEntity(
                        "User",
                        user -> user.withItems(
                                Stream.concat(user.items().stream(), users).toList()))
                .withEntity(
                        "Photo",
                        photo -> photo.withItems(
                                Stream.concat(photo.items().stream(), photos).toList()))
                .withPatterns(Stream.concat(model.patterns().stream(), again).toList());
    }

    private static Model copyOf(Model model, String tag) {
        Model copy = model.withEachEntity(entity -> entity.withKeys(
                entity.keys().entrySet().stream().collect(toMap(Map.Entry::getKey, key -> tag + key.getValue()))));
        for (Entity entity : model.entities()) {
            copy = EntityRename.entity(copy, entity.name(), entity.name() + tag);
        }
        for (AccessPattern pattern : model.patterns()) {
            copy = PatternEdits.rename(copy, pattern.name(), pattern.name() + " " + tag);
        }
        return copy;
    }
}

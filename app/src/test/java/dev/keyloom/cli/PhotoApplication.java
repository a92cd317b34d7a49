package dev.keyloom.cli;

import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromN;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromS;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.KeysAndAttributes;
import software.amazon.awssdk.services.dynamodb.model.TransactWriteItem;

/** The Instagram design as an application would write it on the official SDK, with nothing of Keyloom's in it. */
record PhotoApplication(DynamoDbClient client) {
    static final String TABLE = "Instagram";

    /** So few that every list takes several pages. */
    private static final int PAGE = 2;

    void createUser(String name) {
        var user = item("USER#" + name, "USER#" + name, "username", name, "name", "");
        user.put("followerCount", fromN("0"));
        user.put("followingCount", fromN("0"));
        create(user);
    }

    Map<String, AttributeValue> user(String name) {
        return get("USER#" + name, "USER#" + name);
    }

    void createPhoto(String owner, String id) {
        var photo = item(
                "UP#" + owner, "PHOTO#" + id, "username", owner, "photoId", id, "url", "https://example.com/" + id);
        photo.put("likesCount", fromN("0"));
        photo.put("commentCount", fromN("0"));
        create(photo);
    }

    Map<String, AttributeValue> photo(String owner, String id) {
        return get("UP#" + owner, "PHOTO#" + id);
    }

    void like(String owner, String photo, String by, String id) {
        transact(
                adding(item(
                        "PL#" + photo,
                        "LIKE#" + by,
                        "GSI1PK",
                        "PL#" + photo,
                        "GSI1SK",
                        "LIKE#" + id,
                        "photoId",
                        photo,
                        "likingUsername",
                        by,
                        "likeId",
                        id)),
                counting("UP#" + owner, "PHOTO#" + photo, "likesCount"));
    }

    List<String> likers(String photo) {
        return list("GSI1", "PL#" + photo, false, "likingUsername");
    }

    void comment(String owner, String photo, String by, String id, String content) {
        transact(
                adding(item(
                        "PC#" + photo,
                        "COMMENT#" + id,
                        "photoId",
                        photo,
                        "commentId",
                        id,
                        "commentingUsername",
                        by,
                        "content",
                        content)),
                counting("UP#" + owner, "PHOTO#" + photo, "commentCount"));
    }

    List<String> comments(String photo) {
        return list(null, "PC#" + photo, false, "content");
    }

    void follow(String followed, String follower) {
        transact(
                adding(item(
                        "FOLLOW#" + followed,
                        "FOLLOW#" + follower,
                        "GSI1PK",
                        "FOLLOW#" + follower,
                        "GSI1SK",
                        "FOLLOW#" + followed,
                        "followedUsername",
                        followed,
                        "followingUsername",
                        follower)),
                counting("USER#" + followed, "USER#" + followed, "followerCount"),
                counting("USER#" + follower, "USER#" + follower, "followingCount"));
    }

    List<String> followers(String name) {
        return users(list(null, "FOLLOW#" + name, true, "followingUsername"));
    }

    List<String> followedBy(String name) {
        return users(list("GSI1", "FOLLOW#" + name, true, "followedUsername"));
    }

    private List<String> users(List<String> names) {
        var keys = KeysAndAttributes.builder()
                .keys(names.stream()
                        .map(name -> item("USER#" + name, "USER#" + name))
                        .toList())
                .build();
        return client.batchGetItemPaginator(batch -> batch.requestItems(Map.of(TABLE, keys))).stream()
                .flatMap(page -> page.responses().get(TABLE).stream())
                .map(user -> user.get("username").s())
                .toList();
    }

    private List<String> list(String index, String partition, boolean ascending, String attribute) {
        return client
                .queryPaginator(query -> query.tableName(TABLE)
                        .indexName(index)
                        .keyConditionExpression((index == null ? "PK" : "GSI1PK") + " = :key")
                        .expressionAttributeValues(Map.of(":key", fromS(partition)))
                        .scanIndexForward(ascending)
                        .limit(PAGE))
                .items()
                .stream()
                .map(item -> item.get(attribute).s())
                .toList();
    }

    private Map<String, AttributeValue> get(String partition, String sort) {
        return client.getItem(get -> get.tableName(TABLE).key(item(partition, sort)))
                .item();
    }

    private void create(Map<String, AttributeValue> item) {
        client.putItem(put -> put.tableName(TABLE).item(item).conditionExpression("attribute_not_exists(PK)"));
    }

    private void transact(TransactWriteItem... actions) {
        client.transactWriteItems(transaction -> transaction.transactItems(actions));
    }

    private static TransactWriteItem adding(Map<String, AttributeValue> item) {
        return TransactWriteItem.builder()
                .put(put -> put.tableName(TABLE).item(item).conditionExpression("attribute_not_exists(PK)"))
                .build();
    }

    private static TransactWriteItem counting(String partition, String sort, String counter) {
        return TransactWriteItem.builder()
                .update(update -> update.tableName(TABLE)
                        .key(item(partition, sort))
                        .conditionExpression("attribute_exists(PK)")
                        .updateExpression("SET #n = #n + :one")
                        .expressionAttributeNames(Map.of("#n", counter))
                        .expressionAttributeValues(Map.of(":one", fromN("1"))))
                .build();
    }

    private static Map<String, AttributeValue> item(String partition, String sort, String... namesAndTexts) {
        var item = new HashMap<>(Map.of("PK", fromS(partition), "SK", fromS(sort)));
        for (int i = 0; i < namesAndTexts.length; i += 2) {
            item.put(namesAndTexts[i], fromS(namesAndTexts[i + 1]));
        }
        return item;
    }
}

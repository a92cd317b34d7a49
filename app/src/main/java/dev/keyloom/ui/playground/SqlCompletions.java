package dev.keyloom.ui.playground;

import static java.util.stream.Collectors.toMap;

import dev.keyloom.model.JsonValues;
import dev.keyloom.model.Table;
import dev.keyloom.run.LoadedTable;
import dev.keyloom.run.Sample;
import dev.keyloom.store.cosmos.sql.SqlWords;
import dev.keyloom.store.cosmos.sql.function.Functions;
import dev.keyloom.store.cosmos.value.JsonCodec;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.ListValue;
import dev.keyloom.store.dynamo.value.MapValue;
import dev.keyloom.store.dynamo.value.StringValue;
import dev.keyloom.store.dynamo.value.Value;
import dev.keyloom.store.syntax.Stretch;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What could come next in a query of Cosmos DB: containers, properties however deep, key values, or words of the language. */
record SqlCompletions(Sample sample, String container, List<Stretch> tokens) {
    private static final int ITEMS_LOOKED_AT = 200;
    private static final List<String> WORDS = List.of(
            "SELECT",
            "FROM",
            "WHERE",
            "AND",
            "OR",
            "NOT",
            "VALUE",
            "DISTINCT",
            "TOP",
            "JOIN",
            "IN",
            "AS",
            "BETWEEN",
            "LIKE",
            "EXISTS(",
            "ARRAY(",
            "GROUP BY",
            "ORDER BY",
            "ASC",
            "DESC",
            "OFFSET",
            "LIMIT");

    /** For the word that is being typed after some others. */
    Stream<Suggestion> after(List<Stretch> context, String typed) {
        String previous = context.isEmpty() ? "" : context.getLast().text();
        if (typed.startsWith("'") || typed.startsWith("\"")) {
            return previous.equals("=")
                    ? valuesAt(context.subList(0, context.size() - 1), 0)
                            .filter(StringValue.class::isInstance)
                            .distinct()
                            .map(value -> JsonCodec.text(JsonValues.of(value)))
                            .map(json -> new Suggestion(
                                    typed.startsWith("'")
                                            ? "'"
                                                    + json.substring(1, json.length() - 1)
                                                            .replace("'", "\\'") + "'"
                                            : json,
                                    "in the data"))
                    : Stream.empty();
        }
        if (previous.equals(".")) {
            return valuesAt(context.subList(0, context.size() - 1), 0)
                    .flatMap(value ->
                            value instanceof MapValue(var members) ? members.entrySet().stream() : Stream.empty())
                    .collect(toMap(
                            Map.Entry::getKey,
                            member -> member.getValue().type(),
                            (first, _) -> first,
                            LinkedHashMap::new))
                    .entrySet()
                    .stream()
                    .filter(member -> SqlWords.isPlainName(member.getKey()))
                    .map(member ->
                            new Suggestion(member.getKey(), member.getValue().label()));
        }
        if (previous.equalsIgnoreCase("FROM")) {
            return Stream.concat(
                    Stream.of(new Suggestion("c", "")),
                    sample.model().tables().stream()
                            .map(Table::name)
                            .filter(SqlWords::isPlainName)
                            .map(name -> new Suggestion(name, "container")));
        }
        // An alias is a letter or two, which must not turn into a keyword at the next Enter.
        return typed.length() == 1
                ? Stream.empty()
                : Stream.concat(
                        WORDS.stream().map(word -> new Suggestion(word, "")),
                        Functions.names().stream().map(name -> new Suggestion(name + "(", "function")));
    }

    /** What the data has at the path that ends some tokens. An alias from "t IN c.tags" stands for the elements there. */
    private Stream<Value> valuesAt(List<Stretch> upTo, int depth) {
        if (upTo.isEmpty() || depth > tokens.size()) {
            return Stream.empty();
        }
        String name = upTo.getLast().text();
        if (upTo.size() > 2 && upTo.get(upTo.size() - 2).text().equals(".")) {
            return valuesAt(upTo.subList(0, upTo.size() - 2), depth + 1)
                    .flatMap(value -> value instanceof MapValue(var members)
                            ? Stream.ofNullable(members.get(name))
                            : Stream.empty());
        }
        for (int i = 1; i + 2 < tokens.size(); i++) {
            if (tokens.get(i).text().equals(name)
                    && tokens.get(i + 1).text().equalsIgnoreCase("IN")
                    && !tokens.get(i - 1).text().equals(".")) {
                int end = i + 3;
                while (end + 1 < tokens.size() && tokens.get(end).text().equals(".")) {
                    end += 2;
                }
                return valuesAt(tokens.subList(0, end), depth + 1)
                        .flatMap(
                                value -> value instanceof ListValue(var elements) ? elements.stream() : Stream.empty());
            }
        }
        return documents();
    }

    private Stream<Value> documents() {
        String named = IntStream.range(1, tokens.size())
                .filter(i -> tokens.get(i - 1).text().equalsIgnoreCase("FROM"))
                .mapToObj(i -> tokens.get(i).text())
                .filter(name -> sample.table(name).isPresent())
                .findFirst()
                .orElse(container);
        return sample.table(named).map(LoadedTable::table).stream().flatMap(table -> {
            List<Item> all = table.allItems();
            return IntStream.iterate(0, i -> i < all.size(), i -> i + Math.ceilDiv(all.size(), ITEMS_LOOKED_AT))
                    .mapToObj(i -> new MapValue(all.get(i).toMap()));
        });
    }
}

package dev.keyloom.store.cosmos.sql;

import dev.keyloom.store.cosmos.error.CosmosException;
import dev.keyloom.store.cosmos.sql.function.Arguments;
import dev.keyloom.store.cosmos.sql.function.Logic;
import dev.keyloom.store.cosmos.sql.function.SqlFunction;
import dev.keyloom.store.cosmos.value.JsonArray;
import dev.keyloom.store.cosmos.value.JsonBoolean;
import dev.keyloom.store.cosmos.value.JsonNumber;
import dev.keyloom.store.cosmos.value.JsonObject;
import dev.keyloom.store.cosmos.value.JsonString;
import dev.keyloom.store.cosmos.value.JsonValue;
import dev.keyloom.store.cosmos.value.Undefined;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;

/** Something that has a value in a row. Names are resolved, so two that mean the same are equal. */
sealed interface Expression {

    JsonValue in(Row row);

    default List<Expression> parts() {
        return List.of();
    }

    record Literal(JsonValue value) implements Expression {
        @Override
        public JsonValue in(Row row) {
            return value;
        }
    }

    /** An alias, a parameter, or the result of an aggregate. */
    record Slot(int number, Role role) implements Expression {
        enum Role {
            ALIAS,
            PARAMETER,
            AGGREGATE
        }

        @Override
        public JsonValue in(Row row) {
            return row.slots[number];
        }
    }

    record Member(Expression owner, Expression key) implements Expression {
        @Override
        public JsonValue in(Row row) {
            JsonValue whole = owner.in(row);
            JsonValue which = key.in(row);
            if (whole instanceof JsonArray(var elements)
                    && which instanceof JsonNumber index
                    && index.isInteger()
                    && index.value() >= 0
                    && index.value() < elements.size()) {
                return elements.get((int) index.value());
            }
            return which instanceof JsonString(var name) ? whole.get(name) : Undefined.UNDEFINED;
        }

        @Override
        public List<Expression> parts() {
            return List.of(owner, key);
        }
    }

    record ObjectOf(List<String> names, List<Expression> parts) implements Expression {
        @Override
        public JsonValue in(Row row) {
            var members = new LinkedHashMap<String, JsonValue>();
            for (int i = 0; i < names.size(); i++) {
                JsonValue value = parts.get(i).in(row);
                if (value.isDefined()) {
                    members.put(names.get(i), value);
                }
            }
            return new JsonObject(members);
        }
    }

    record ArrayOf(List<Expression> parts) implements Expression {
        @Override
        public JsonValue in(Row row) {
            return JsonArray.of(parts.stream().map(part -> part.in(row)));
        }
    }

    record Call(SqlFunction function, List<Expression> parts, Optional<Place> place) implements Expression {
        @Override
        public JsonValue in(Row row) {
            var values = new JsonValue[parts.size()];
            for (int i = 0; i < values.length; i++) {
                values[i] = parts.get(i).in(row);
            }
            try {
                return function.apply(new Arguments(Arrays.asList(values), row.surroundings));
            } catch (CosmosException refusal) {
                throw place.map(known -> CosmosException.invalid(refusal.getMessage(), known.span()))
                        .orElse(refusal);
            }
        }
    }

    /** AND if false decides, and OR if true does. */
    record Junction(JsonBoolean decisive, List<Expression> parts) implements Expression {
        @Override
        public JsonValue in(Row row) {
            return Logic.fold(decisive, parts, part -> part.in(row));
        }
    }

    record Subquery(Use use, Select select, Place place) implements Expression {
        enum Use {
            SCALAR,
            EXISTS,
            ARRAY
        }

        @Override
        public JsonValue in(Row row) {
            var values = new ArrayList<JsonValue>();
            select.forEach(row, value -> values.add(value) && use != Use.EXISTS);
            if (use == Use.SCALAR && values.size() > 1) {
                throw CosmosException.invalid(
                        "A subquery that stands for one value gave several. Use ARRAY(...) for all of them",
                        place.span());
            }
            return switch (use) {
                case SCALAR -> values.isEmpty() ? Undefined.UNDEFINED : values.getFirst();
                case EXISTS -> JsonValue.of(!values.isEmpty());
                case ARRAY -> new JsonArray(values);
            };
        }

        @Override
        public List<Expression> parts() {
            return select.expressions().toList();
        }
    }
}

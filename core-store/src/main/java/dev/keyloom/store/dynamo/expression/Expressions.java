package dev.keyloom.store.dynamo.expression;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.value.Value;
import dev.keyloom.store.syntax.Span;
import java.util.Map;
import java.util.function.Function;

/**
 * Reads the expressions of one request, which share their placeholders.
 *
 * {@snippet :
 * var expressions = new Expressions(Map.of("#s", "status"), Map.of(":paid", Value.of("paid")));
 * Condition filter = expressions.filter("#s = :paid");
 * expressions.requireAllUsed();
 * }
 */
public final class Expressions {
    private static final int MAX_BYTES = 4096;
    private static final int CACHED_TEXTS = 1024;

    // Applications send the same few texts again and again, so only the binding is done for each request.
    private static final Cache<String, Template<Condition>> CONDITIONS = newCache();
    private static final Cache<String, Template<Update>> UPDATES = newCache();
    private static final Cache<String, Template<Projection>> PROJECTIONS = newCache();

    private final Placeholders placeholders;

    public Expressions(Map<String, String> names, Map<String, ? extends Value> values) {
        placeholders = new Placeholders(names, values);
    }

    public Condition keyCondition(String text) {
        return read("KeyConditionExpression", text, CONDITIONS, TemplateCompiler::condition);
    }

    public Condition filter(String text) {
        return read("FilterExpression", text, CONDITIONS, TemplateCompiler::condition);
    }

    public Condition condition(String text) {
        return read("ConditionExpression", text, CONDITIONS, TemplateCompiler::condition);
    }

    public Update update(String text) {
        return read("UpdateExpression", text, UPDATES, TemplateCompiler::update);
    }

    public Projection projection(String text) {
        return read("ProjectionExpression", text, PROJECTIONS, TemplateCompiler::projection);
    }

    /** Call this after the last expression: the service refuses a placeholder that none of them uses. */
    public void requireAllUsed() {
        placeholders.requireAllUsed();
    }

    private <T> T read(
            String member, String text, Cache<String, Template<T>> cache, Function<String, Template<T>> compiler) {
        try {
            Template<T> template = cache.getIfPresent(text);
            if (template == null) {
                requireSensibleLength(text);
                template = compiler.apply(text);
                cache.put(text, template);
            }
            return template.bind(placeholders);
        } catch (DynamoException refusal) {
            throw refusal.at(new Span(0, text.length())).prefixed("Invalid " + member + ": ");
        }
    }

    private static void requireSensibleLength(String text) {
        if (text.isBlank()) {
            throw DynamoException.invalid("The expression can not be empty;");
        }
        int size = text.getBytes(UTF_8).length;
        if (size > MAX_BYTES) {
            throw DynamoException.invalid(
                    "Expression size has exceeded the maximum allowed size; expression size: " + size);
        }
    }

    private static <T> Cache<String, Template<T>> newCache() {
        return Caffeine.newBuilder()
                .maximumSize(CACHED_TEXTS)
                .executor(Runnable::run)
                .build();
    }
}

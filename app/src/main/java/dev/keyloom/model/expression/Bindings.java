package dev.keyloom.model.expression;

import static java.util.stream.Collectors.joining;

import dev.keyloom.store.dynamo.value.StringValue;
import dev.keyloom.store.dynamo.value.Value;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Values for attributes, as a model file writes them. A string that starts with ":" is a parameter, one with "$" an
 * earlier result, and one with "=" any term. So is one that adds to the attribute itself, as "stock - :taken" does.
 * Every other value stands for itself.
 */
public record Bindings(Map<String, Value> written) {
    public static final Bindings NONE = new Bindings(Map.of());
    private static final Pattern REFERENCE = Pattern.compile("-?(:[A-Za-z_\"]|\\$[A-Za-z_\"].*\\.).*", Pattern.DOTALL);
    private static final Pattern PLUS_OR_MINUS = Pattern.compile("\\s*[+-]\\s*([:$][A-Za-z_\"].*|\\d+(\\.\\d+)?)");

    public Bindings {
        written = Collections.unmodifiableMap(new LinkedHashMap<>(written));
    }

    public static Bindings of(Map<String, Term> terms) {
        var written = new LinkedHashMap<String, Value>();
        terms.forEach((attribute, term) -> written.put(attribute, valueOf(attribute, term)));
        return new Bindings(written);
    }

    /** Those of some terms that are the same in every run. */
    public static Map<String, Value> literalsOf(Map<String, Term> terms) {
        var literals = new LinkedHashMap<String, Value>();
        terms.forEach((attribute, term) -> {
            if (term instanceof Term.Literal(var value)) {
                literals.put(attribute, value);
            }
        });
        return literals;
    }

    /** The inverse of {@link #text}. */
    public static Bindings parse(String text) {
        return text.isBlank() ? NONE : of(ExpressionReader.assignments(text));
    }

    public boolean isEmpty() {
        return written.isEmpty();
    }

    public Map<String, Term> terms() {
        var terms = new LinkedHashMap<String, Term>();
        written.forEach((attribute, value) -> terms.put(
                attribute,
                sourceOf(attribute, value) instanceof String source
                        ? ExpressionReader.term(source)
                        : new Term.Literal(value)));
        return terms;
    }

    /** That each attribute has its value. */
    public Expression equalities() {
        return Expression.allOf(terms().entrySet().stream()
                .map(binding -> Expression.equal(Term.own(binding.getKey()), binding.getValue()))
                .toList());
    }

    /** On one line, for a person: "status = 'paid', total = :total". */
    public String text() {
        return written.entrySet().stream()
                .map(binding -> ExpressionText.name(binding.getKey()) + " = "
                        + (sourceOf(binding.getKey(), binding.getValue()) instanceof String source
                                ? source
                                : new Term.Literal(binding.getValue()).text()))
                .collect(joining(", "));
    }

    /** The text of the term that a value is, or null if the value stands for itself. */
    private static @Nullable String sourceOf(String attribute, Value value) {
        if (!(value instanceof StringValue(var text))) {
            return null;
        }
        String own = ExpressionText.name(attribute);
        boolean addsToItself = text.startsWith(own)
                && PLUS_OR_MINUS.matcher(text.substring(own.length())).matches();
        return text.startsWith("=")
                ? text.substring(1)
                : addsToItself || REFERENCE.matcher(text).matches() ? text : null;
    }

    private static Value valueOf(String attribute, Term term) {
        if (term instanceof Term.Literal(var value) && sourceOf(attribute, value) == null) {
            return value;
        }
        return Value.of((REFERENCE.matcher(term.text()).matches() ? "" : "=") + term.text());
    }
}

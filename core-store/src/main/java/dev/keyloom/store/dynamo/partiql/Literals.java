package dev.keyloom.store.dynamo.partiql;

import static java.util.Objects.requireNonNull;

import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.grammar.PartiQlLexer;
import dev.keyloom.store.dynamo.grammar.PartiQlParser.LiteralContext;
import dev.keyloom.store.dynamo.grammar.PartiQlParser.MapContext;
import dev.keyloom.store.dynamo.grammar.PartiQlParser.MemberContext;
import dev.keyloom.store.dynamo.value.ListValue;
import dev.keyloom.store.dynamo.value.MapValue;
import dev.keyloom.store.dynamo.value.NullValue;
import dev.keyloom.store.dynamo.value.NumberValue;
import dev.keyloom.store.dynamo.value.Scalar;
import dev.keyloom.store.dynamo.value.SetValue;
import dev.keyloom.store.dynamo.value.Value;
import dev.keyloom.store.syntax.Syntax;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;

/** The values that a statement spells out or takes as parameters. */
final class Literals {
    private final Map<Token, Value> parameters;

    private Literals(Map<Token, Value> parameters) {
        this.parameters = parameters;
    }

    static Literals of(TokenStream tokens, List<? extends Value> values) {
        List<Token> marks = IntStream.range(0, tokens.size())
                .mapToObj(tokens::get)
                .filter(token -> token.getType() == PartiQlLexer.PARAMETER)
                .toList();
        if (marks.size() != values.size()) {
            var refusal = DynamoException.invalid("Number of parameters in request and statement don't match.");
            throw marks.size() > values.size() ? refusal.at(Syntax.spanOf(marks.get(values.size()))) : refusal;
        }
        var parameters = new HashMap<Token, Value>();
        marks.forEach(mark -> parameters.put(mark, values.get(parameters.size())));
        return new Literals(parameters);
    }

    Value valueOf(LiteralContext node) {
        return Terms.placed(node, () -> {
            if (node.STRING() != null) {
                return Value.of(Tokens.unquote(node.getText()));
            }
            if (node.NUMBER() != null) {
                return NumberValue.parse(node.getText());
            }
            if (node.PARAMETER() != null) {
                return requireNonNull(parameters.get(node.getStart()));
            }
            if (node.list() != null) {
                return new ListValue(
                        node.list().literal().stream().map(this::valueOf).toList());
            }
            if (node.set() != null) {
                return SetValue.of(
                        node.set().literal().stream().map(this::memberOfSet).toList());
            }
            if (node.map() != null) {
                return mapOf(node.map());
            }
            return node.NULL() != null ? NullValue.NULL : Value.of(node.TRUE() != null);
        });
    }

    private Scalar memberOfSet(LiteralContext node) {
        if (valueOf(node) instanceof Scalar member) {
            return member;
        }
        throw Terms.refusal(node, "A set holds only strings, only numbers or only binary values");
    }

    private Value mapOf(MapContext node) {
        var members = new LinkedHashMap<String, Value>();
        for (MemberContext member : node.member()) {
            String name = Tokens.unquote(member.STRING().getText());
            if (members.put(name, valueOf(member.literal())) != null) {
                throw Terms.refusal(member, "The name '" + name + "' is given twice");
            }
        }
        return new MapValue(members);
    }
}

package dev.keyloom.store.dynamo.expression;

import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.grammar.ExpressionLexer;
import dev.keyloom.store.dynamo.grammar.ExpressionParser;
import dev.keyloom.store.dynamo.grammar.ExpressionParser.AmountContext;
import dev.keyloom.store.dynamo.grammar.ExpressionParser.AssignmentContext;
import dev.keyloom.store.dynamo.grammar.ExpressionParser.ConjunctionContext;
import dev.keyloom.store.dynamo.grammar.ExpressionParser.DisjunctionContext;
import dev.keyloom.store.dynamo.grammar.ExpressionParser.NameContext;
import dev.keyloom.store.dynamo.grammar.ExpressionParser.NegationContext;
import dev.keyloom.store.dynamo.grammar.ExpressionParser.OperandContext;
import dev.keyloom.store.dynamo.grammar.ExpressionParser.PathContext;
import dev.keyloom.store.dynamo.grammar.ExpressionParser.SectionContext;
import dev.keyloom.store.dynamo.grammar.ExpressionParser.StepContext;
import dev.keyloom.store.dynamo.grammar.ExpressionParser.SumContext;
import dev.keyloom.store.dynamo.grammar.ExpressionParser.TestContext;
import dev.keyloom.store.dynamo.value.Value;
import dev.keyloom.store.syntax.Span;
import dev.keyloom.store.syntax.Syntax;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.TerminalNode;

/** Turns the text of an expression into a {@link Template}. */
final class TemplateCompiler {
    private static final int MAX_PATH_DEPTH = 32;

    /** Builds a call from its name and arguments, as one kind of expression allows. */
    private interface Calls {
        Operand call(String name, List<Operand> arguments);
    }

    private int operators;

    private TemplateCompiler() {}

    static Template<Condition> condition(String text) {
        return new TemplateCompiler()
                .disjunction(parser(text).conditionExpression().disjunction());
    }

    static Template<Projection> projection(String text) {
        return each(parser(text).projectionExpression().path(), TemplateCompiler::path)
                .map(Projection::new);
    }

    static Template<Update> update(String text) {
        var compiler = new TemplateCompiler();
        var sections = new HashSet<String>();
        var actions = new ArrayList<Template<Update.Action>>();
        for (SectionContext section : parser(text).updateExpression().section()) {
            String keyword = section.getStart().getText().toUpperCase(Locale.ROOT);
            if (!sections.add(keyword)) {
                throw DynamoException.invalid(
                                "The \"" + keyword + "\" section can only be used once in an update expression;")
                        .at(Syntax.spanOf(section.getStart()));
            }
            section.assignment().forEach(assignment -> actions.add(compiler.assignment(assignment)));
            section.path().forEach(removed -> actions.add(path(removed).map(Update.Remove::new)));
            section.amount().forEach(amount -> actions.add(amount(amount, section.ADD() != null)));
        }
        Functions.requireFewInUpdate(compiler.operators);
        return Template.all(actions).map(Update::new);
    }

    private static ExpressionParser parser(String text) {
        return Syntax.strictParser(
                text,
                ExpressionLexer::new,
                ExpressionParser::new,
                offence -> syntaxError(text, offence),
                DynamoException::invalid);
    }

    /** The service quotes the token, and the text from the token before it to the one after it. */
    private static String syntaxError(String text, Syntax.Offence offence) {
        Span near = offence.withNeighbours();
        return "Syntax error; token: \"%s\", near: \"%s\""
                .formatted(offence.text(), text.substring(near.start(), near.end()));
    }

    private Template<Condition> disjunction(DisjunctionContext node) {
        return node.conjunction().size() == 1
                ? conjunction(node.conjunction(0))
                : each(node.conjunction(), this::conjunction).map(Condition.Or::new);
    }

    private Template<Condition> conjunction(ConjunctionContext node) {
        return node.negation().size() == 1
                ? negation(node.negation(0))
                : each(node.negation(), this::negation).map(Condition.And::new);
    }

    private Template<Condition> negation(NegationContext node) {
        if (node.NOT() != null) {
            return negation(node.negation()).map(Condition.Not::new);
        }
        if (node.test() != null) {
            return test(node.test()).at(Syntax.spanOf(node));
        }
        requireNeeded(node, !isOneGroup(node.disjunction()));
        return disjunction(node.disjunction());
    }

    private static boolean isOneGroup(DisjunctionContext node) {
        return node.conjunction().size() == 1
                && node.conjunction(0).negation().size() == 1
                && node.conjunction(0).negation(0).disjunction() != null;
    }

    private Template<Condition> test(TestContext node) {
        if (node.call() != null) {
            String name = node.call().NAME().getText();
            return conditionOperands(node.call().operand()).map(arguments -> {
                Condition test = Functions.test(name, arguments);
                requireDistinct(arguments, name);
                return test;
            });
        }
        Template<List<Operand>> operands = conditionOperands(node.operand());
        if (node.BETWEEN() != null) {
            return operands.map(all -> new Condition.Between(all.get(0), all.get(1), all.get(2)));
        }
        if (node.IN() != null) {
            return operands.map(all -> new Condition.In(all.getFirst(), all.subList(1, all.size())));
        }
        Relation relation = Relation.ofSymbol(node.getChild(1).getText());
        return operands.map(all -> comparison(all.getFirst(), relation, all.getLast()));
    }

    private static Condition comparison(Operand left, Relation relation, Operand right) {
        requireDistinct(List.of(left, right), relation.symbol());
        return new Condition.Comparison(left, relation, right);
    }

    private static void requireDistinct(List<Operand> operands, String operator) {
        if (operands.getFirst() instanceof Path path && operands.lastIndexOf(path) > 0) {
            throw DynamoException.invalid(("The first operand must be distinct from the remaining operands for this"
                            + " operator or function; operator: %s, first operand: [%s]")
                    .formatted(operator, path.attribute()));
        }
    }

    private Template<List<Operand>> conditionOperands(List<OperandContext> nodes) {
        return each(nodes, node -> operand(node, Functions::inCondition));
    }

    private Template<Update.Action> assignment(AssignmentContext node) {
        Template<Path> target = path(node.path());
        Template<Operand> value = sum(node.sum());
        Template<Update.Action> action = bound -> new Update.Assign(target.bind(bound), value.bind(bound));
        return action.at(Syntax.spanOf(node));
    }

    private Template<Operand> sum(SumContext node) {
        if (node.sum() != null) {
            requireNeeded(node, node.sum().sum() == null);
            return sum(node.sum());
        }
        Template<List<Operand>> operands = each(node.operand(), operand -> operand(operand, Functions::inUpdate));
        if (node.SIGN() == null) {
            return operands.map(List::getFirst);
        }
        operators++;
        String sign = node.SIGN().getText();
        return operands.map(both -> Functions.arithmetic(both.getFirst(), sign, both.getLast()));
    }

    private static void requireNeeded(ParserRuleContext parentheses, boolean needed) {
        if (!needed) {
            throw DynamoException.invalid("The expression has redundant parentheses;")
                    .at(Syntax.spanOf(parentheses));
        }
    }

    private static Template<Update.Action> amount(AmountContext node, boolean adds) {
        Template<Path> target = path(node.path());
        Template<Value> value = value(node.VALUE_PLACEHOLDER());
        Template<Update.Action> action = bound -> adds
                ? new Update.Add(target.bind(bound), value.bind(bound))
                : new Update.Delete(target.bind(bound), value.bind(bound));
        return action.at(Syntax.spanOf(node));
    }

    private Template<Operand> operand(OperandContext node, Calls calls) {
        if (node.operand() != null) {
            requireNeeded(node, node.operand().operand() == null);
            return operand(node.operand(), calls);
        }
        if (node.path() != null) {
            return path(node.path()).map(path -> path);
        }
        if (node.call() == null) {
            return value(node.VALUE_PLACEHOLDER()).map(Operand.Literal::new);
        }
        operators++;
        String name = node.call().NAME().getText();
        return each(node.call().operand(), argument -> operand(argument, calls))
                .<Operand>map(arguments -> calls.call(name, arguments))
                .at(Syntax.spanOf(node));
    }

    private static Template<Value> value(TerminalNode node) {
        String placeholder = node.getText();
        Template<Value> value = bound -> bound.value(placeholder);
        return value.at(Syntax.spanOf(node.getSymbol()));
    }

    private static Template<Path> path(PathContext node) {
        if (node.step().size() >= MAX_PATH_DEPTH) {
            throw DynamoException.invalid("The document path has too many nesting levels; nesting levels: "
                            + (node.step().size() + 1))
                    .at(Syntax.spanOf(node));
        }
        Template<String> attribute = name(node.name());
        Template<List<Path.Step>> steps = each(node.step(), TemplateCompiler::step);
        return bound -> new Path(attribute.bind(bound), steps.bind(bound));
    }

    private static Template<Path.Step> step(StepContext node) {
        if (node.name() != null) {
            return name(node.name()).map(Path.Member::new);
        }
        var element = Path.Element.parse(
                node.INDEX().getText(), Syntax.spanOf(node.INDEX().getSymbol()));
        return _ -> element;
    }

    private static Template<String> name(NameContext node) {
        String text = node.getText();
        if (node.NAME() == null) {
            Template<String> name = bound -> bound.name(text);
            return name.at(Syntax.spanOf(node));
        }
        if (ReservedWords.contains(text)) {
            throw DynamoException.invalid("Attribute name is a reserved keyword; reserved keyword: " + text)
                    .at(Syntax.spanOf(node));
        }
        return _ -> text;
    }

    private static <N, T> Template<List<T>> each(List<N> nodes, Function<N, Template<T>> compiler) {
        return Template.all(nodes.stream().map(compiler).toList());
    }
}

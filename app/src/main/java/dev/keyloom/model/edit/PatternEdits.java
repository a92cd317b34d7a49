package dev.keyloom.model.edit;

import dev.keyloom.model.Lists;
import dev.keyloom.model.Model;
import dev.keyloom.model.TableEdits;
import dev.keyloom.model.expression.Term;
import dev.keyloom.model.pattern.AccessPattern;
import dev.keyloom.model.pattern.Example;
import java.util.function.UnaryOperator;

/** Edits of the list of patterns. */
public final class PatternEdits {
    private PatternEdits() {}

    /** Adds a pattern that is only a name. */
    public static Model add(Model model, String name) {
        TableEdits.requireFree("", name, model.pattern(name).isPresent(), "pattern");
        return model.withPatterns(Lists.plus(model.patterns(), AccessPattern.named(name)));
    }

    public static Model remove(Model model, String name) {
        return model.withPatterns(model.patterns().stream()
                .filter(pattern -> !pattern.name().equals(name))
                .toList());
    }

    /** Follows through the examples that run it first. */
    public static Model rename(Model model, String from, String to) {
        TableEdits.requireFree(from, to, model.pattern(to).isPresent(), "pattern");
        return model.withWaiversRenamed(from, to)
                .withPattern(from, pattern -> pattern.withName(to))
                .withEachPattern(pattern -> pattern.withExamples(pattern.examples().stream()
                        .map(example -> example.withBefore(example.before().stream()
                                .map(earlier -> earlier.pattern().equals(from)
                                        ? new Example.Earlier(to, earlier.params())
                                        : earlier)
                                .toList()))
                        .toList()));
    }

    /** Renames parameters in what a pattern requires of them. */
    public static AccessPattern inRequirement(AccessPattern pattern, UnaryOperator<String> rename) {
        return pattern.withRequires(Texts.inCondition(
                pattern.requires(),
                leaf -> leaf instanceof Term.Parameter(var name) ? new Term.Parameter(rename.apply(name)) : leaf));
    }
}

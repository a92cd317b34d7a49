package dev.keyloom.run.pattern;

import static java.util.Objects.requireNonNull;

import dev.keyloom.model.Model;
import dev.keyloom.model.TableEdits;
import dev.keyloom.model.edit.AttributeRename;
import dev.keyloom.model.edit.KeyChanges;
import dev.keyloom.model.entity.Entity;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.model.pattern.AccessPattern;
import dev.keyloom.model.pattern.Example;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.function.UnaryOperator;

/** The part of a rename that only the compiled patterns can tell: which parameters and which results now have the new name. */
public final class Refactoring {
    private Refactoring() {}

    /** Renames an attribute, and brings the examples along. */
    public static Model rename(Model model, AttributeRename rename) {
        Model renamed = rename.applyTo(model);
        Mappings before = Mappings.of(model);
        Mappings after = Mappings.of(renamed);
        var inParameters = new HashMap<String, UnaryOperator<Item>>();
        var changes = new HashMap<String, UnaryOperator<AccessPattern>>();
        for (AccessPattern pattern : renamed.patterns()) {
            Program old = Program.of(model.pattern(pattern.name()).orElseThrow(), before);
            Program now = Program.of(pattern, after);
            boolean arrives = old.parameter(rename.to()).isEmpty()
                    && now.parameter(rename.to()).isPresent();
            // Another entity's attribute of the old name may still take the old parameter.
            boolean stays = Program.of(pattern.withRequires(""), after)
                    .parameter(rename.from())
                    .isPresent();
            inParameters.put(
                    pattern.name(),
                    given -> !arrives
                            ? given
                            : stays ? copied(given, rename) : given.renamed(rename.from(), rename.to()));
            changes.put(
                    pattern.name(),
                    same -> inResults(
                            arrives && !stays ? same.withRequires(rename.inParametersOf(same.requires())) : same,
                            old,
                            rename,
                            before));
        }
        return renamed.withEachPattern(
                        pattern -> requireNonNull(changes.get(pattern.name())).apply(pattern))
                .withEachPattern(pattern -> pattern.withExamples(pattern.examples().stream()
                        .map(example -> example.withParams(requireNonNull(inParameters.get(pattern.name()))
                                        .apply(example.params()))
                                .withBefore(example.before().stream()
                                        .map(earlier -> new Example.Earlier(
                                                earlier.pattern(),
                                                inParameters
                                                        .getOrDefault(earlier.pattern(), given -> given)
                                                        .apply(earlier.params())))
                                        .toList()))
                        .toList()));
    }

    /** Renames an attribute of a table's own items, its keys and all of its entities. */
    public static Model renameInTable(Model model, String table, String from, String to) {
        Model result = model;
        for (Entity entity : model.entities()) {
            if (model.isIn(entity, table) && entity.attribute(from).isPresent()) {
                result = rename(result, new AttributeRename(entity.name(), from, to));
            }
        }
        return KeyChanges.inTable(result, table, old -> TableEdits.renameAttribute(old, from, to));
    }

    /** An expected item is taken to be of the entity if the pattern touches it, and the item names nothing that the entity lacks. */
    private static AccessPattern inResults(
            AccessPattern pattern, Program program, AttributeRename rename, Mappings mappings) {
        List<String> touched = program.steps().stream()
                .flatMap(step -> step.requests().stream())
                .filter(request -> program.writes() ? !request.kind().isRead() : program.returns(request))
                .flatMap(request -> request.entities().stream())
                .toList();
        Mapping mapping = mappings.require(rename.entity());
        UnaryOperator<Item> follow = item -> touched.contains(rename.entity())
                        && item.names().stream()
                                .allMatch(name -> mapping.attribute(name).isPresent()
                                        || mapping.table().keyNames().contains(name))
                ? item.renamed(rename.from(), rename.to())
                : item;
        return pattern.withExamples(pattern.examples().stream()
                .map(example -> example.withExpect(example.expect()
                        .withItems(example.expect()
                                .items()
                                .map(items -> items.stream().map(follow).toList()))))
                .toList());
    }

    private static Item copied(Item given, AttributeRename rename) {
        return given.get(rename.from()) instanceof Value value ? given.with(rename.to(), value) : given;
    }
}

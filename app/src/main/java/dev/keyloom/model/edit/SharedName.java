package dev.keyloom.model.edit;

import dev.keyloom.model.Model;
import dev.keyloom.model.entity.Entity;
import dev.keyloom.model.expression.Expression;
import dev.keyloom.model.expression.ExpressionReader;
import dev.keyloom.model.expression.Order;
import java.util.List;
import java.util.stream.Stream;

/** An attribute's rename in a read of several entities, of which others may go on having the old name. */
final class SharedName {
    private final String from;
    private final String to;
    private final List<Entity> keepers;
    private final Entity owner;

    SharedName(AttributeRename rename, List<String> entities, Model model) {
        from = rename.from();
        to = rename.to();
        owner = model.entity(rename.entity()).orElseThrow();
        keepers = entities.stream()
                .flatMap(name -> model.entity(name).stream())
                .filter(other -> !other.equals(owner) && other.attribute(from).isPresent())
                .toList();
    }

    /** A test of a parent's identity also reaches its children, so it is needed only under the parent's name. */
    String inCondition(String text) {
        boolean keepsOld = keepers.stream().anyMatch(other -> !joins(other, owner));
        if (!keepsOld) {
            return Texts.inCondition(text, leaf -> leaf.renamed(from, to));
        }
        return keepers.stream().anyMatch(other -> joins(owner, other))
                ? text
                : Texts.attempt(
                        () -> {
                            Expression old = ExpressionReader.condition(text);
                            return old.attributes().contains(from)
                                    ? old.and(old.map(leaf -> leaf.renamed(from, to)))
                                            .text()
                                    : text;
                        },
                        text);
    }

    String inOrder(String text) {
        return Texts.attempt(
                () -> {
                    Order old = ExpressionReader.order(text);
                    var renamed = new Order(old.attributes().stream()
                            .flatMap(by -> inNames(List.of(by.attribute())).stream()
                                    .map(name -> new Order.By(name, by.descending())))
                            .toList());
                    return renamed.equals(old) ? text : renamed.text();
                },
                text);
    }

    List<String> inNames(List<String> names) {
        return names.stream()
                .flatMap(name -> !name.equals(from)
                        ? Stream.of(name)
                        : keepers.isEmpty()
                                ? Stream.of(to)
                                : Stream.of(from, to).distinct())
                .toList();
    }

    private boolean joins(Entity child, Entity parent) {
        return child.allRelations().stream()
                .anyMatch(relation ->
                        relation.to().equals(parent.name()) && relation.by().contains(from));
    }
}

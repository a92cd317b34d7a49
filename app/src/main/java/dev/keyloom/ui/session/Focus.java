package dev.keyloom.ui.session;

import dev.keyloom.model.Lists;
import dev.keyloom.model.Model;
import dev.keyloom.model.Table;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.value.Item;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Where the selection goes when the model changes beneath it. */
final class Focus {
    private Focus() {}

    /** The same thing in the model as it is now, if it is still there. An item is followed by its key. */
    static Optional<Address> mend(Address address, Model model) {
        if (address instanceof Address.OfItem(var name, var item)) {
            return model.table(name)
                    .flatMap(table -> successorOf(item, table))
                    .map(found -> new Address.OfItem(name, found));
        }
        return Stream.of(address, address.owner())
                .filter(each -> each.existsIn(model))
                .findFirst();
    }

    /** What an undo or redo brought back or changed, if that is one thing. A selection inside it stays. */
    static Optional<Address> after(Model before, Model after, Address selected) {
        return inTables(before, after)
                .or(() -> onlyNewcomer(before.entities(), after.entities())
                        .map(entity -> before.entity(entity.name())
                                .flatMap(old -> onlyNewcomer(old.items(), entity.items()))
                                .<Address>map(item -> new Address.OfInstance(
                                        entity.name(), entity.items().indexOf(item)))
                                .orElseGet(() -> new Address.OfEntity(entity.name()))))
                .or(() -> onlyNewcomer(before.patterns(), after.patterns())
                        .map(pattern -> new Address.OfPattern(pattern.name())))
                .filter(changed -> !changed.equals(selected.owner()));
    }

    private static Optional<Address> inTables(Model before, Model after) {
        return onlyNewcomer(before.tables(), after.tables()).flatMap(table -> {
            Optional<Table> old = before.table(table.name());
            if (old.isEmpty()) {
                return Optional.of(new Address.OfSource(Source.of(table.name())));
            }
            return onlyNewcomer(old.get().indexes(), table.indexes())
                    .<Address>map(index -> new Address.OfSource(new Source(table.name(), index.name())))
                    .or(() -> onlyNewcomer(old.get().allItems(), table.allItems())
                            .map(item -> new Address.OfItem(table.name(), item)));
        });
    }

    private static Optional<Item> successorOf(Item item, Table table) {
        List<Item> items = table.allItems();
        if (items.contains(item)) {
            return Optional.of(item);
        }
        boolean hasKey = table.key().names().stream().anyMatch(item::has);
        return hasKey ? items.stream().filter(table.key().sameAs(item)).findFirst() : Optional.empty();
    }

    private static <T> Optional<T> onlyNewcomer(List<T> old, List<T> current) {
        int head = Lists.sharedStart(old, current, Object::equals);
        List<T> rest = current.subList(head, current.size());
        int tail = Lists.sharedStart(old.subList(head, old.size()).reversed(), rest.reversed(), Object::equals);
        return rest.size() - tail == 1 ? Optional.of(rest.getFirst()) : Optional.empty();
    }
}

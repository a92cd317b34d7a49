package dev.keyloom.run.pattern;

import dev.keyloom.store.dynamo.error.DynamoException;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.syntax.RefusedException;
import java.util.List;
import java.util.Optional;

/** One query or scan, read until it has given enough of what was asked for. */
interface Pager {
    /** Items, and where to go on if a limit cut them off. */
    record Page(List<Hit> items, Optional<Item> next) {}

    Page readUpTo(int limit, Optional<Item> after);

    /** Whether its items come in the order that is wanted. */
    boolean isInOrder();

    static RefusedException foreignPage() {
        return DynamoException.invalid("The page to start from is not one of this pattern's");
    }
}

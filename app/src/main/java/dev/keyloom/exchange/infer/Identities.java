package dev.keyloom.exchange.infer;

import static java.util.stream.Collectors.toSet;

import dev.keyloom.store.dynamo.value.StringValue;
import dev.keyloom.store.dynamo.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The ids of the kinds that have a single one, to tell whose a value is. */
final class Identities {
    record Identity(Sketch owner, Slot id, Set<Value> values) {
        static Identity of(Sketch owner, Slot id) {
            return new Identity(owner, id, id.present().collect(toSet()));
        }
    }

    private final List<Identity> all;

    Identities(List<Sketch> sketches) {
        all = sketches.stream()
                .flatMap(sketch -> sketch.ownId().map(id -> Identity.of(sketch, id)).stream())
                .toList();
    }

    List<Identity> all() {
        return all;
    }

    /** The one kind that has all of a slot's values for ids. Numbers prove nothing, since every kind counts from 1. */
    Optional<Identity> holding(Slot slot) {
        List<Identity> owners = all.stream()
                .filter(identity ->
                        slot.present().allMatch(value -> identity.values().contains(value) && isDistinctive(value)))
                .toList();
        return owners.size() == 1 ? Optional.of(owners.getFirst()) : Optional.empty();
    }

    private static boolean isDistinctive(Value value) {
        return value instanceof StringValue(var text) && text.chars().anyMatch(Character::isLetter);
    }
}

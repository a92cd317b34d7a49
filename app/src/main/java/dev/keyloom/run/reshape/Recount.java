package dev.keyloom.run.reshape;

import dev.keyloom.model.Model;
import dev.keyloom.run.Sandbox;

/** Keeps a sandbox's counts whole when the design keeps them elsewhere. */
public record Recount(Sandbox sandbox, Model design) {
    /** A read would miss the shards that are gone, so another number of them is followed without being asked for. */
    public void followShards() {
        if (sandbox.builtFrom()
                .filter(built -> CountCarrier.strands(built, design))
                .isPresent()) {
            carry();
        }
    }

    public boolean isDue() {
        return sandbox.builtFrom()
                .filter(built -> CountCarrier.moves(built, design))
                .isPresent();
    }

    public void carry() {
        sandbox.builtFrom()
                .ifPresent(built -> sandbox.advanceTo(
                        CountCarrier.reached(built, design),
                        () -> CountCarrier.writesFor(sandbox.seenBy(built), design)));
    }
}

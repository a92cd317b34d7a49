package dev.keyloom.store.cosmos.sql.function;

import java.time.Instant;
import java.util.random.RandomGenerator;

/** What a query sees of the world. Its time stands still while a page is read. */
public record Surroundings(Instant now, RandomGenerator random) {}

/** Operators, system functions and aggregates. */
@NullMarked
package dev.keyloom.store.cosmos.sql.function;

import org.jspecify.annotations.NullMarked;

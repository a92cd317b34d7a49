/** Between an entity's plain values and the items that a table stores. */
@NullMarked
package dev.keyloom.model.mapping;

import org.jspecify.annotations.NullMarked;

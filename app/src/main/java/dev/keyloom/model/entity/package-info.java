/** Entities: the kinds of item, as their designer declared them. */
@NullMarked
package dev.keyloom.model.entity;

import org.jspecify.annotations.NullMarked;

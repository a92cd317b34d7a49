/** Access patterns, as their designer wrote them. */
@NullMarked
package dev.keyloom.model.pattern;

import org.jspecify.annotations.NullMarked;

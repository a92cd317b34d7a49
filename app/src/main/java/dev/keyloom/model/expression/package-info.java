/** The small language in which a model writes filters, conditions, orders and bindings. */
@NullMarked
package dev.keyloom.model.expression;

import org.jspecify.annotations.NullMarked;

/** What every query language here needs of its parser. */
@NullMarked
package dev.keyloom.store.syntax;

import org.jspecify.annotations.NullMarked;

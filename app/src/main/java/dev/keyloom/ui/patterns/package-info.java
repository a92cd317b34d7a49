/** The Patterns view: the access-pattern table. */
@NullMarked
package dev.keyloom.ui.patterns;

import org.jspecify.annotations.NullMarked;

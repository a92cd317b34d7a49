/** Key templates, which render values into a key and parse a key back into values. */
@NullMarked
package dev.keyloom.model.template;

import org.jspecify.annotations.NullMarked;

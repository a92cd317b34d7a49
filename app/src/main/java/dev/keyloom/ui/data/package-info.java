/** Loading a user's files into the sample or the sandbox. */
@NullMarked
package dev.keyloom.ui.data;

import org.jspecify.annotations.NullMarked;

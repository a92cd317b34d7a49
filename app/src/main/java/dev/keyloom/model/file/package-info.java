/** The model file, and what every reader and writer of a user's JSON file shares. */
@NullMarked
package dev.keyloom.model.file;

import org.jspecify.annotations.NullMarked;

/** Item collections, by partition. The view holds only the rows on screen, and asks the engine for them. */
@NullMarked
package dev.keyloom.ui.partitions;

import org.jspecify.annotations.NullMarked;

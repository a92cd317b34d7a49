/** One face for the two embedded databases: items in, and outcomes with their cost out. */
@NullMarked
package dev.keyloom.run.engine;

import org.jspecify.annotations.NullMarked;

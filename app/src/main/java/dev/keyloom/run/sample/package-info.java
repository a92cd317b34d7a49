/** A model's sample items as its tables store them, and where each came from. */
@NullMarked
package dev.keyloom.run.sample;

import org.jspecify.annotations.NullMarked;

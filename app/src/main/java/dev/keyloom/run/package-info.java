/** Loads a model's sample into the engine, and runs requests on it. */
@NullMarked
package dev.keyloom.run;

import org.jspecify.annotations.NullMarked;

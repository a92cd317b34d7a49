/** From a relational design to a NoSQL one, in steps that carry the sample along. */
@NullMarked
package dev.keyloom.run.reshape;

import org.jspecify.annotations.NullMarked;

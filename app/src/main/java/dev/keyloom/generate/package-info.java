/** Seeded data of any size that has the shape which a model declares. */
@NullMarked
package dev.keyloom.generate;

import org.jspecify.annotations.NullMarked;

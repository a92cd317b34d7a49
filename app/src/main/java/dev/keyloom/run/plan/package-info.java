/** From what is wanted to the keys that answer it: lookups, and the planner that derives steps from an intent. */
@NullMarked
package dev.keyloom.run.plan;

import org.jspecify.annotations.NullMarked;

/** The change feed at work on a sandbox, and what it has left stale. */
@NullMarked
package dev.keyloom.run.feed;

import org.jspecify.annotations.NullMarked;

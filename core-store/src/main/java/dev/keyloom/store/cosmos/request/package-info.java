/** What can be asked of the engine, and its answers. */
@NullMarked
package dev.keyloom.store.cosmos.request;

import org.jspecify.annotations.NullMarked;

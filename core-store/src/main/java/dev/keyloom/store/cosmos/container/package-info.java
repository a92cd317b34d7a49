/** What a container is, and how its documents are keyed and indexed. */
@NullMarked
package dev.keyloom.store.cosmos.container;

import org.jspecify.annotations.NullMarked;

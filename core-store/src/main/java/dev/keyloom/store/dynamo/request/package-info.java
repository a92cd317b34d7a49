/** What can be asked of the engine, and what it answers. */
@NullMarked
package dev.keyloom.store.dynamo.request;

import org.jspecify.annotations.NullMarked;

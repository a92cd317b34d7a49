/** Refusals, with the service's error types and, where it is known, its wording. */
@NullMarked
package dev.keyloom.store.dynamo.error;

import org.jspecify.annotations.NullMarked;

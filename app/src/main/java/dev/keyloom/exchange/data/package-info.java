/** A user's own data, in and out, streamed. */
@NullMarked
package dev.keyloom.exchange.data;

import org.jspecify.annotations.NullMarked;

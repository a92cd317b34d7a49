/** HTTP endpoints on loopback. They translate, and hold no rules of any database. */
@NullMarked
package dev.keyloom.store.wire;

import org.jspecify.annotations.NullMarked;

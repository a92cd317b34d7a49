/** NoSQL Workbench's model JSON, in every version, and as the other tools that write it bend it. */
@NullMarked
package dev.keyloom.exchange.workbench;

import org.jspecify.annotations.NullMarked;

/** What an import or export repaired, kept aside or could not carry. */
@NullMarked
package dev.keyloom.exchange.report;

import org.jspecify.annotations.NullMarked;

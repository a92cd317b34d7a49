/** Models in and out of other formats, with one package beneath this for each format. */
@NullMarked
package dev.keyloom.exchange;

import org.jspecify.annotations.NullMarked;

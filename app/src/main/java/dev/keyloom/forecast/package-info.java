/** What a design costs and how hot it runs at its declared scale. It takes time by the size of the model, whatever the counts. */
@NullMarked
package dev.keyloom.forecast;

import org.jspecify.annotations.NullMarked;

/** The Entities view: the chart of key templates, and the diagram. */
@NullMarked
package dev.keyloom.ui.entities;

import org.jspecify.annotations.NullMarked;

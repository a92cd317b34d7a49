/** What the views of one window share: the open model, and what is selected and lit in it. */
@NullMarked
package dev.keyloom.ui.session;

import org.jspecify.annotations.NullMarked;

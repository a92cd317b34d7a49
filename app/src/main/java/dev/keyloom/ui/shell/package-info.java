/** Windows, menus, the palette, the welcome page, and the ways in and out of files. */
@NullMarked
package dev.keyloom.ui.shell;

import org.jspecify.annotations.NullMarked;

/** What is wrong with a design: its examples, run, and the findings of each rule. */
@NullMarked
package dev.keyloom.check;

import org.jspecify.annotations.NullMarked;

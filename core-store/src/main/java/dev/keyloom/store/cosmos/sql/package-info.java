/** The query language: its parser, its evaluator, and what a query says about where to look. */
@NullMarked
package dev.keyloom.store.cosmos.sql;

import org.jspecify.annotations.NullMarked;

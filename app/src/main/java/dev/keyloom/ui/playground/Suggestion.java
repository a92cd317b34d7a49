package dev.keyloom.ui.playground;

/** The text to insert, and a word on what it is. */
record Suggestion(String text, String detail) {}

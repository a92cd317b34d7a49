package dev.keyloom.ui.session;

/** Something that cannot be undone, and waits for a yes. */
public record Question(String title, String consequence, String yes, Runnable action) {}

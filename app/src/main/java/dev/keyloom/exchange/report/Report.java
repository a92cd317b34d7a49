package dev.keyloom.exchange.report;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Collects notes. The same thing in a thousand items makes one note with a thousand places. */
public final class Report {
    private record Topic(Note.Kind kind, String subject, String text) {}

    private final Map<Topic, Set<String>> topics;
    private final String subject;

    public Report() {
        this(new LinkedHashMap<>(), "");
    }

    private Report(Map<Topic, Set<String>> topics, String subject) {
        this.topics = topics;
        this.subject = subject;
    }

    /** A view of this report whose notes are about one table. */
    public Report about(String table) {
        return new Report(topics, table);
    }

    public void add(Note.Kind kind, String text, String... places) {
        topics.computeIfAbsent(new Topic(kind, subject, text), _ -> new LinkedHashSet<>())
                .addAll(List.of(places));
    }

    public List<Note> notes() {
        return topics.entrySet().stream()
                .map(topic -> new Note(
                        topic.getKey().kind(),
                        topic.getKey().subject(),
                        topic.getKey().text(),
                        List.copyOf(topic.getValue())))
                .toList();
    }
}

package dev.keyloom.exchange.report;

import dev.keyloom.model.Wording;
import java.util.List;

/**
 * One line of an import or export report.
 *
 * @param subject the table that it is about, or the empty string for the whole model
 * @param places where in the file it happened, once for each time
 */
public record Note(Kind kind, String subject, String text, List<String> places) {
    private static final int PLACES_SHOWN = 3;

    /** What was done about it. */
    public enum Kind {
        REPAIRED("Repaired"),
        KEPT("Kept"),
        NOT_LOADED("Not loaded"),
        CHANGED("Changed"),
        LEFT_OUT("Left out"),
        TO_DECIDE("To decide");

        private final String label;

        Kind(String label) {
            this.label = label;
        }

        public String label() {
            return label;
        }
    }

    /** The first few places, and how many more there are. */
    public String where() {
        String first = String.join(", ", places.subList(0, Math.min(PLACES_SHOWN, places.size())));
        return places.size() > PLACES_SHOWN
                ? first + " and " + Wording.number(places.size() - PLACES_SHOWN) + " more"
                : first;
    }

    /** Everything but the places. */
    public String summary() {
        return (subject.isEmpty() ? "" : subject + ": ") + text;
    }

    public String line() {
        return kind.label() + ": " + summary() + (places.isEmpty() ? "" : " (" + where() + ")");
    }
}

package dev.keyloom.ui.kit;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;

/** A few lines in the code face, with placeholders and parameters coloured. */
public final class CodeText extends TextFlow {
    public static final double CHARACTER_WIDTH = 7.25;

    private static final int MOST_LINES = 4;
    private static final Pattern VARIABLE = Pattern.compile("\\{[^{}]*(}|$)|(?<![\\w'\"]):\\w+");

    private static final Pattern GAP = Pattern.compile("(?<![=<>]) (?![=<>])");

    private String shown = "";

    public CodeText() {
        getStyleClass().add("code-text");
        setMinWidth(USE_PREF_SIZE);
    }

    /** The stretches of a text, each with its style. */
    public static List<Text> stretches(String text) {
        var stretches = new ArrayList<Text>();
        int end = 0;
        for (Matcher variable = VARIABLE.matcher(text); variable.find(); end = variable.end()) {
            stretches.add(Ui.styled(new Text(text.substring(end, variable.start())), "literal"));
            stretches.add(Ui.styled(new Text(variable.group()), "variable"));
        }
        stretches.add(Ui.styled(new Text(text.substring(end)), "literal"));
        return stretches;
    }

    /** A text in lines that fit a width. What needs more than the most lines is cut short. */
    public static List<String> lines(String text, double width) {
        int room = Math.max(2, (int) (width / CHARACTER_WIDTH));
        var lines = new ArrayList<String>();
        String rest = Ui.oneLine(text, room * MOST_LINES);
        while (rest.length() > room && lines.size() < MOST_LINES - 1) {
            // A line breaks between two tests, or after a word, or else before a placeholder.
            int space = GAP.matcher(rest)
                    .results()
                    .mapToInt(MatchResult::start)
                    .filter(at -> at <= room)
                    .max()
                    .orElse(rest.lastIndexOf(' ', room));
            int brace = rest.lastIndexOf('{', room);
            int cut = space > 0 ? space : brace > 0 ? brace : room;
            lines.add(rest.substring(0, cut));
            rest = rest.substring(cut).stripLeading();
        }
        lines.add(rest.length() > room ? Ui.oneLine(rest, room - 1) : rest);
        return lines;
    }

    public void show(List<String> lines) {
        String text = String.join("\n", lines);
        if (!text.equals(shown)) {
            shown = text;
            getChildren().setAll(stretches(text));
        }
    }
}

package dev.keyloom.exchange.infer;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What names and the labels in keys are made of, and what designers commonly mean by them. */
final class Words {
    private static final Pattern WORD =
            Pattern.compile("\\p{Lu}+(?!\\p{Ll})\\p{N}*|\\p{Lu}?[\\p{L}&&\\P{Lu}]+\\p{N}*|\\p{N}+");
    private static final Pattern GENERIC_KEY = Pattern.compile(
            "(.* )?((gsi?|lsi?)?\\d*(pk|sk|hk|rk)|gsi|lsi)\\d*( .*)?|((partition|sort|hash|range|primary) ?)(key)?\\d*|key\\d*");
    private static final Set<String> OF_THE_ITEM_ITSELF =
            Set.of("meta", "metadata", "profile", "info", "detail", "details", "data", "root", "main", "self");
    private static final Set<String> IDENTIFYING = Set.of("id", "uuid", "ulid", "key", "no", "number", "code");
    private static final int LONGEST_LABEL = 40;

    private Words() {}

    /** In lower case: "GSI1-userID" has gsi1, user and id. */
    static List<String> of(String name) {
        return WORD.matcher(name).results().map(word -> lower(word.group())).toList();
    }

    static String pascal(String name) {
        return of(name).stream().map(Words::capitalised).collect(joining());
    }

    static String camel(String name) {
        List<String> words = of(name);
        return words.isEmpty()
                ? ""
                : words.getFirst()
                        + words.stream().skip(1).map(Words::capitalised).collect(joining());
    }

    /** Without case or punctuation. */
    static String bare(String name) {
        return String.join("", of(name));
    }

    /** Whether they differ at most in case, punctuation and number. */
    static boolean areAlike(String one, String other) {
        return singular(one).equals(singular(other));
    }

    /** Whether a key's name, such as PK or GSI1SK, says nothing about what it holds. */
    static boolean isGenericKey(String name) {
        return GENERIC_KEY.matcher(String.join(" ", of(name))).matches();
    }

    /** Whether a label marks the item that stands for its whole partition, as METADATA or a lone A does. */
    static boolean marksTheItemItself(String label) {
        return OF_THE_ITEM_ITSELF.contains(bare(label)) || label.equals("A");
    }

    /** Whether it has too few letters to be a name. */
    static boolean isCryptic(String word) {
        return word.length() <= 2;
    }

    static boolean namesAnId(String name) {
        List<String> words = of(name);
        return !words.isEmpty() && IDENTIFYING.contains(words.getLast());
    }

    /** Whether its letters come in order in a name that starts alike, as those of pmn do in payment. */
    static boolean abbreviates(String label, String name) {
        String letters = bare(label);
        String whole = bare(name);
        int found = 0;
        for (int i = 0; i < whole.length() && found < letters.length(); i++) {
            found += whole.charAt(i) == letters.charAt(found) ? 1 : 0;
        }
        return found > 0 && found == letters.length() && whole.charAt(0) == letters.charAt(0);
    }

    /** Whether a stretch of a key could be a label. Ids, numbers, dates and addresses cannot. */
    static boolean isWord(String text) {
        boolean hasLetter = false;
        for (int i = 0; i < text.length(); i++) {
            char character = text.charAt(i);
            if (Character.isLetter(character)) {
                hasLetter = true;
            } else if ("_- $\"".indexOf(character) < 0) {
                return false;
            }
        }
        return hasLetter && text.length() <= LONGEST_LABEL;
    }

    static boolean isUpperCase(String text) {
        return text.equals(text.toUpperCase(Locale.ROOT));
    }

    static boolean isLowerCase(String text) {
        return text.equals(lower(text));
    }

    static boolean areCasedAlike(String one, String other) {
        return isUpperCase(one) == isUpperCase(other) && isLowerCase(one) == isLowerCase(other);
    }

    /** The first of some names that is free, or else the first with a number. */
    static String firstFree(List<String> names, Predicate<String> taken) {
        List<String> usable = names.stream().filter(name -> !name.isEmpty()).toList();
        Stream<String> numbered = Stream.iterate(2, number -> number + 1).map(number -> usable.getFirst() + number);
        return Stream.concat(usable.stream(), numbered)
                .filter(taken.negate())
                .findFirst()
                .orElseThrow();
    }

    private static String singular(String name) {
        return bare(name).replaceFirst("ies$", "y").replaceFirst("(?<=[^s])s$", "");
    }

    private static String lower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }

    private static String capitalised(String word) {
        int first = word.offsetByCodePoints(0, 1);
        return word.substring(0, first).toUpperCase(Locale.ROOT) + word.substring(first);
    }
}

package dev.keyloom.model;

import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Seeded choices, so that a failing case comes again from its seed. */
public final class Dice {
    private final Random random;

    public Dice(long seed) {
        // Neighbouring seeds would otherwise start with nearly the same numbers.
        random = new Random(new SplittableRandom(seed).nextLong());
    }

    public int below(int bound) {
        return random.nextInt(bound);
    }

    public boolean oneIn(int times) {
        return below(times) == 0;
    }

    public <T> T pick(List<T> choices) {
        return choices.get(below(choices.size()));
    }

    public String pick(String... choices) {
        return choices[below(choices.length)];
    }

    public <T> List<T> several(int least, int most, Supplier<T> element) {
        return Stream.generate(element).limit(random.nextInt(least, most + 1)).toList();
    }
}

package dev.keyloom.store.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SorterTest {
    @ParameterizedTest(name = "keys of up to {0} bytes")
    @ValueSource(ints = {3, 12, 40})
    void keysThatShareStartsOrEndInZerosSortAsTheirBytesDo(int longest) {
        var random = new Random(longest);
        byte[] letters = {0, 0, 0, 0, 0, 0, 1, -1};
        Entry[] entries = Stream.generate(() -> {
                    byte[] key = new byte[random.nextInt(longest + 1) + longest / 2];
                    IntStream.range(0, key.length).forEach(i -> key[i] = letters[random.nextInt(letters.length)]);
                    return new Entry(key, new byte[0]);
                })
                .limit(20_000)
                .toArray(Entry[]::new);
        List<Entry> expected = Stream.of(entries)
                .sorted(Comparator.comparing(Entry::key, Arrays::compareUnsigned))
                .toList();
        KeySort.sort(entries, entries.length);
        assertThat(Arrays.asList(entries)).isEqualTo(expected);
    }

    @ParameterizedTest(name = "with {0} bytes of memory")
    @ValueSource(longs = {300, 20_000, Long.MAX_VALUE})
    void entriesComeInKeyOrderAndEqualKeysInTheOrderGiven(long budget, @TempDir Path folder) {
        var random = new Random(3);
        List<Integer> keys = random.ints(1000, 0, 256).boxed().toList();
        List<String> expected = IntStream.range(0, keys.size())
                .boxed()
                .sorted(Comparator.comparing(keys::get))
                .map(String::valueOf)
                .toList();
        try (var sorter = new Sorter(folder.resolve("store"), budget)) {
            IntStream.range(0, keys.size())
                    .forEach(i -> sorter.add(new Entry(new byte[] {keys.get(i).byteValue()}, TextTable.bytes("" + i))));
            for (int walk = 0; walk < 2; walk++) {
                var values = new ArrayList<String>();
                for (Cursor cursor = sorter.sorted(); cursor.next(); ) {
                    values.add(TextTable.text(cursor.value()));
                }
                assertThat(values).isEqualTo(expected);
            }
        }
        assertThat(folder).isEmptyDirectory();
    }
}

package dev.keyloom.run;

import static java.util.stream.Collectors.toMap;

import dev.keyloom.model.Problem;
import dev.keyloom.model.Table;
import dev.keyloom.model.mapping.Recogniser;
import dev.keyloom.run.sample.Rendering;
import dev.keyloom.run.sample.SampleItem;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.store.dynamo.value.Item;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What became of one table of the model. */
public final class LoadedTable {
    private final Rendering rendering;
    private final Map<Source, Size> sizes;
    private final List<Problem> problems;
    private final Profile profile;
    private final Recogniser recogniser;

    /** The very items of the rendering by their content, made on first use: most commands never ask. */
    private volatile @Nullable Map<Item, Item> originals;

    LoadedTable(Rendering rendering, Map<Source, Size> sizes, List<Problem> problems) {
        this.rendering = rendering;
        this.sizes = sizes;
        this.problems = problems;
        this.profile = new Profile(rendering.table());
        this.recogniser = new Recogniser(rendering.mappings());
    }

    /** The table with its entities' items among its own. */
    public Table table() {
        return rendering.table();
    }

    public Rendering rendering() {
        return rendering;
    }

    /** For the table and each index that the engine has. */
    public Map<Source, Size> sizes() {
        return sizes;
    }

    public List<Problem> problems() {
        return problems;
    }

    public Profile profile() {
        return profile;
    }

    public Recogniser recogniser() {
        return recogniser;
    }

    /** An item that was read from the engine, with where it came from. */
    public SampleItem trace(Item stored) {
        if (rendering.mappings().isEmpty()) {
            return rendering.originOf(stored);
        }
        Map<Item, Item> known = originals;
        if (known == null) {
            known = table().allItems().stream().collect(toMap(item -> item, item -> item, (first, _) -> first));
            originals = known;
        }
        return rendering.originOf(known.getOrDefault(stored, stored));
    }
}

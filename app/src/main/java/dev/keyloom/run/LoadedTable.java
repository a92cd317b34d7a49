package dev.keyloom.run;

import dev.keyloom.model.Problem;
import dev.keyloom.model.Table;
import dev.keyloom.store.dynamo.request.Source;
import java.util.List;
import java.util.Map;

/**
 * What became of one table of the model.
 *
 * @param sizes for the table and each index that the engine has
 */
public record LoadedTable(Table table, Map<Source, Size> sizes, List<Problem> problems, Profile profile) {}

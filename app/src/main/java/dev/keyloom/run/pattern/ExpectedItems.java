package dev.keyloom.run.pattern;

import static java.util.stream.Collectors.toSet;

import dev.keyloom.model.Model;
import dev.keyloom.model.edit.AttributeRename;
import dev.keyloom.model.fault.DesignException;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.model.pattern.AccessPattern;
import dev.keyloom.run.Sample;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Follows an attribute's rename into the items that examples expect, which do not say what entity they are of. */
final class ExpectedItems {
    private final Model model;
    private final Mappings mappings;
    private final AttributeRename rename;

    /** Made on first use, since it loads the sample. */
    private @Nullable Rehearsal rehearsal;

    /** The model is that before the rename. */
    ExpectedItems(Model model, Mappings mappings, AttributeRename rename) {
        this.model = model;
        this.mappings = mappings;
        this.rename = rename;
    }

    AccessPattern follow(AccessPattern renamed) {
        Program program = Program.of(model.pattern(renamed.name()).orElseThrow(), mappings);
        Set<String> owners = program.steps().stream()
                .flatMap(step -> step.requests().stream())
                .filter(request -> program.writes() ? !request.kind().isRead() : program.returns(request))
                .flatMap(request -> request.entities().stream())
                .filter(name -> model.entity(name)
                        .flatMap(entity -> entity.attribute(rename.from()))
                        .isPresent())
                .collect(toSet());
        if (!owners.contains(rename.entity())) {
            return renamed;
        }
        return renamed.withExamples(IntStream.range(0, renamed.examples().size())
                .mapToObj(number -> renamed.examples()
                        .get(number)
                        .withEachExpectedItem((position, item) ->
                                item.has(rename.from()) && (owners.size() == 1 || isOfEntity(program, number, position))
                                        ? item.renamed(rename.from(), rename.to())
                                        : item))
                .toList());
    }

    /** Where several entities have the attribute, only a run of the example tells. */
    private boolean isOfEntity(Program program, int example, int position) {
        rehearsal = rehearsal == null ? new Rehearsal(Sample.of(model)) : rehearsal;
        try {
            List<Hit> items = rehearsal
                    .play(program, program.pattern().examples().get(example))
                    .items();
            return position < items.size() && items.get(position).entity().equals(rename.entity());
        } catch (DesignException cannotRun) {
            return false;
        }
    }
}

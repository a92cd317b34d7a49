package dev.keyloom.check;

import dev.keyloom.model.ContainerOptions;
import dev.keyloom.model.Wording;
import dev.keyloom.model.mapping.Mapping;
import dev.keyloom.model.mapping.Mappings;
import dev.keyloom.run.pattern.Program;
import dev.keyloom.run.plan.FeedPlanner;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What the change feed of Cosmos DB does not tell a handler, and so leaves wrong. */
record FeedFaults(Mappings mappings, List<Program> programs) {
    Stream<Finding> find() {
        return new FeedPlanner(mappings)
                .duties().stream()
                        .filter(duty -> !duty.placing().isEmpty())
                        .flatMap(duty -> duty
                                .source()
                                .table()
                                .container()
                                .flatMap(options -> blindSpotOf(duty, options))
                                .map(reason -> Finding.warning(
                                        Rule.FEED_MISSES_DELETES,
                                        Subject.OfEntity.whole(duty.source()),
                                        "The handler \"%s\" %s".formatted(duty.name(), reason)))
                                .stream());
    }

    private Optional<String> blindSpotOf(FeedPlanner.Duty duty, ContainerOptions options) {
        Mapping source = duty.source();
        boolean deleted =
                programs.stream().anyMatch(program -> program.deleted().contains(source.name()));
        List<String> untold = duty.placing().stream()
                .filter(name -> duty.recounts() && !source.keyInputs().contains(name))
                .toList();
        boolean moved = programs.stream()
                .flatMap(program -> program.steps().stream())
                .flatMap(step -> step.requests().stream())
                .anyMatch(request -> request.entities().contains(source.name())
                        && !Collections.disjoint(request.changes().attributes(), untold));
        if (!untold.isEmpty() && (moved || deleted)) {
            return Optional.of(
                    "is not told the %s that an item had before it was %s, so that parent's count stays too high. Partition %s by it"
                            .formatted(Wording.list(untold), moved ? "changed" : "deleted", source.name()));
        }
        return Optional.of("hears of no delete in the latest-version mode. Read %s with all versions and deletes"
                        .formatted(source.table().name()))
                .filter(_ -> deleted && !options.allVersions());
    }
}

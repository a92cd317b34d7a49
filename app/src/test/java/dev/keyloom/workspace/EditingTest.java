package dev.keyloom.workspace;

import static dev.keyloom.model.Examples.modelOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keyloom.exchange.Opened;
import dev.keyloom.model.EditRefusedException;
import dev.keyloom.model.Model;
import dev.keyloom.model.RandomModels;
import dev.keyloom.model.file.ModelText;
import dev.keyloom.model.file.ModelWriter;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.concurrent.Executor;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EditingTest {
    @TempDir
    private Path folder;

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8})
    void anyRunOfEditsUndoneOrRedoneSavesToTheSameBytes(long seed) {
        var random = new RandomModels(seed);
        Workspace workspace = open(random.design(), Runnable::run);
        byte[] before = ModelWriter.write(workspace.model());
        IntStream.range(0, 60).forEach(_ -> workspace.edit("Edit", random::redesigned));
        assertThat(ModelText.reopened(workspace.model())).isEqualTo(workspace.model());
        byte[] after = ModelWriter.write(workspace.model());
        while (workspace.undoable().isPresent()) {
            workspace.undo();
        }
        assertThat(ModelWriter.write(workspace.model())).isEqualTo(before).isNotEqualTo(after);
        assertThat(workspace.file().isModified()).isFalse();
        while (workspace.redoable().isPresent()) {
            workspace.redo();
        }
        assertThat(ModelWriter.write(workspace.model())).isEqualTo(after);
    }

    @Test
    void aNewEditEndsRedo() {
        Workspace workspace = open(modelOf(), Runnable::run);
        workspace.edit("Rename", model -> model.withName("One"));
        workspace.undo();
        assertThat(workspace.redoable()).contains("Rename");
        workspace.edit("Describe", model -> model.withDescription("Two"));
        assertThat(workspace.redoable()).isEmpty();
        assertThat(workspace.undoable()).contains("Describe");
    }

    @Test
    void aRefusedOrEmptyEditIsNoStep() {
        Workspace workspace = open(modelOf(), Runnable::run);
        workspace.edit("Nothing", model -> model.withName(model.name()));
        assertThatThrownBy(() -> workspace.edit("Refused", model -> model.withTable("Gone", same -> same)))
                .isInstanceOf(EditRefusedException.class);
        assertThat(workspace.undoable()).isEmpty();
    }

    @Test
    void anOlderSampleNeverReplacesANewerOne() {
        var work = new ArrayDeque<Runnable>();
        Workspace workspace = open(modelOf(), work::add);
        var seen = new ArrayList<String>();
        workspace.edit("Rename", model -> model.withName("Old"));
        workspace.whenLoaded(() -> seen.add(workspace.sample().model().name()));
        workspace.edit("Rename", model -> model.withName("New"));
        work.reversed().forEach(Runnable::run);
        assertThat(seen).containsExactly("New");
        assertThat(workspace.sample().model().name()).isEqualTo("New");
    }

    @Test
    void anAnswerThatWasOvertakenOnItsWayIsDropped() {
        var deliveries = new ArrayDeque<Runnable>();
        var latest = new Latest(new Threads(Runnable::run, Runnable::run, deliveries::add));
        var answers = new ArrayList<String>();
        latest.ask(() -> "old", answers::add);
        latest.ask(() -> "new", answers::add);
        deliveries.reversed().forEach(Runnable::run);
        assertThat(answers).containsExactly("new");
    }

    private Workspace open(Model model, Executor worker) {
        return new Workspace(
                Opened.unsaved(model), new Recovery(folder, 1), new Threads(worker, _ -> {}, Runnable::run));
    }
}

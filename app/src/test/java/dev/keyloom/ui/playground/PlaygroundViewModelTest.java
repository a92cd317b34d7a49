package dev.keyloom.ui.playground;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyloom.model.Examples;
import dev.keyloom.model.Target;
import dev.keyloom.run.form.Call;
import dev.keyloom.run.form.Place;
import dev.keyloom.run.form.RequestForm;
import dev.keyloom.store.dynamo.request.Source;
import dev.keyloom.ui.session.Session;
import dev.keyloom.workspace.Recovery;
import dev.keyloom.workspace.SandboxFolder;
import dev.keyloom.workspace.Threads;
import dev.keyloom.workspace.Workspace;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlaygroundViewModelTest {
    private final Deque<Runnable> work = new ArrayDeque<>();
    private final Threads threads = new Threads(work::add, Runnable::run, Runnable::run);
    private Session session;
    private PlaygroundViewModel playground;

    @BeforeEach
    void openShop(@TempDir Path folder) {
        session = new Session(
                new Workspace(Examples.looseShop(), new Recovery(folder, 1), threads),
                new SandboxFolder(folder),
                threads);
        playground = new PlaygroundViewModel(session);
    }

    @Test
    void aSlowAnswerNeverReplacesANewerOne() {
        playground.statement().set("SELECT * FROM Shop");
        playground.statement().set("SELECT * FROM Shop WHERE PK = 'CUSTOMER#bo'");
        work.reversed().forEach(Runnable::run);
        assertThat(((Result.Ran) playground.result().get()).outcome().items()).hasSize(2);
    }

    @Test
    void aWriteKeepsAnEditThatWasMadeWhileItRan() {
        playground.statement().set("DELETE FROM Shop WHERE PK = 'CUSTOMER#bo' AND SK = 'ADDRESS#home'");
        playground.run();
        session.edit("Rename model", model -> model.withName("Renamed"));
        finishWork();
        assertThat(session.model().name()).isEqualTo("Renamed");
        assertThat(session.sample().get().itemCount()).isEqualTo(36);
    }

    @Test
    void runActsOnWhatWasTypedWhenItWasPressed() {
        playground.statement().set("SELECT * FROM Shop");
        session.edit("Rename model", model -> model.withName("Renamed"));
        playground.run();
        playground.statement().set("DELETE FROM Shop WHERE PK = 'CUSTOMER#bo' AND SK = 'ADDRESS#home'");
        finishWork();
        assertThat(session.sample().get().itemCount()).isEqualTo(37);
        assertThat(playground.result().get()).isInstanceOf(Result.Ready.class);
    }

    @Test
    void aFormThatWasFilledInByHandSurvivesANewStartingQuery() {
        RequestForm byHand =
                RequestForm.querying(Source.of("Shop"), Target.DYNAMODB).withCall(Call.DELETE_ITEM);
        byHand = byHand.withActions(List.of(byHand.actions().getFirst().with(new Place.KeyValue("PK"), "ORDER#1")));
        playground.form().set(byHand);
        playground.startFrom(Starter.of(session.sample().get(), Source.of("Shop"), null));
        assertThat(playground.form().get()).isEqualTo(byHand);
        assertThat(playground.statement().get()).endsWith("WHERE PK = 'CUSTOMER#ana'");
    }

    private void finishWork() {
        while (!work.isEmpty()) {
            work.poll().run();
        }
    }
}

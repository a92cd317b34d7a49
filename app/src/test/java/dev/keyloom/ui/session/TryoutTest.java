package dev.keyloom.ui.session;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyloom.check.Trial;
import dev.keyloom.exchange.Models;
import dev.keyloom.model.Examples;
import dev.keyloom.model.ValueText;
import dev.keyloom.run.pattern.PatternRun;
import dev.keyloom.store.dynamo.value.StringValue;
import dev.keyloom.store.dynamo.value.Value;
import dev.keyloom.workspace.Recovery;
import dev.keyloom.workspace.SandboxFolder;
import dev.keyloom.workspace.Threads;
import dev.keyloom.workspace.Workspace;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TryoutTest {
    @TempDir
    Path folder;

    private Session session;
    private Tryout tryout;

    @BeforeEach
    void openInstagram() {
        open("sample:instagram");
    }

    private void open(String model) {
        session = new Session(
                new Workspace(Models.open(model), new Recovery(folder, 1), Threads.DIRECT),
                new SandboxFolder(folder),
                Threads.DIRECT);
        tryout = session.tryout();
    }

    @Test
    void anExampleThatIsKeptFromASecondWriteMakesUpAnotherId() {
        session.navigation().go(new Address.OfPattern("Comment on photo"));
        tryout.run();
        tryout.run();
        tryout.keepAsExample();
        assertThat(session.review().get().examplesFailed()).isZero();
    }

    @Test
    void keepingTheScratchCopyLeavesItsExamplesPassing() {
        session.navigation().go(new Address.OfPattern("Create photo"));
        tryout.run();
        session.navigation().go(new Address.OfPattern("List photos"));
        tryout.type("username", "dee");
        tryout.keepAsExample();
        session.scratching().keep();
        assertThat(session.review()
                        .get()
                        .trial("List photos")
                        .orElseThrow()
                        .verdicts()
                        .getLast()
                        .passed())
                .isTrue();
    }

    @Test
    void anAbandonedGestureBringsTheScratchCopyBack() {
        session.navigation().go(new Address.OfPattern("Create photo"));
        tryout.run();
        var gesture = new Object();
        session.revise("Edit", gesture, model -> model.withEntity("Like", like -> like.withItems(List.of())));
        assertThat(session.scratching().copy().get()).isEmpty();
        session.abandon(gesture);
        assertThat(session.shown().get().itemCount()).isEqualTo(29);
    }

    @Test
    void s7_aThousandIncrementsReachEveryShardAndTheSameSeedGivesTheSameValues() {
        List<Long> first = shardsAfterAThousandIncrements(7);
        assertThat(first).hasSize(10).doesNotContain(0L);
        assertThat(first.stream().mapToLong(Long::longValue).sum()).isEqualTo(1000);
        assertThat(shardsAfterAThousandIncrements(7)).isEqualTo(first);
        assertThat(shardsAfterAThousandIncrements(8)).isNotEqualTo(first);
    }

    private List<Long> shardsAfterAThousandIncrements(int seed) {
        open("sample:counters");
        session.navigation().go(new Address.OfPattern("C: increment"));
        tryout.type("productId", "p9");
        tryout.repeat(new Repetition(1000, seed));
        tryout.run();
        assertThat(tryout.attempt().get().orElseThrow().series().orElseThrow().summary())
                .isEqualTo("1,000 runs, 1,000 requests, 1,000 WCU");
        return session.shownModel().entity("Shard").orElseThrow().items().stream()
                .filter(item -> new StringValue("p9").equals(item.get("productId")))
                .map(item -> Long.valueOf(ValueText.of(requireNonNull(item.get("comments")))))
                .toList();
    }

    @Test
    void aWriteThatIsOnlySelectedChangesNothing() {
        session.navigation().go(new Address.OfPattern("Create user"));
        assertThat(run().written()).hasSize(1);
        assertThat(session.shown().get().itemCount()).isEqualTo(28);
    }

    @Test
    void anExampleThatIsKeptOnAScratchCopyReplaysItsWritesWithTheSameIds() {
        session.navigation().go(new Address.OfPattern("Create photo"));
        tryout.run();
        tryout.run();
        session.navigation().go(new Address.OfPattern("List photos"));
        tryout.type("username", "dee");
        assertThat(run().items()).hasSize(2);
        tryout.keepAsExample();
        session.scratching().reset();

        assertThat(run().items()).isEmpty();
        assertThat(session.review().get().trial("List photos").orElseThrow().verdicts())
                .hasSize(3)
                .allMatch(Trial.Verdict::passed);
    }

    @Test
    void theScratchCopyOutlivesAnEditOfPatternsButNotOneOfEntities() {
        session.navigation().go(new Address.OfPattern("Create user"));
        tryout.run();
        new Edits(session).addPattern("Another");
        assertThat(session.shown().get().itemCount()).isEqualTo(29);

        new Edits(session).addEntity("Reel");
        assertThat(session.shown().get().itemCount()).isEqualTo(28);
        assertThat(session.notice().get().text()).contains("scratch copy was reset");
    }

    @Test
    void whatAPatternReadOnlyToFindItsResultIsHatched() {
        session.navigation().go(new Address.OfPattern("List followers"));
        Highlight highlight = session.navigation().highlight().get();
        assertThat(highlight.markOf("Instagram", Examples.item("{'PK': 'FOLLOW#ana', 'SK': 'FOLLOW#bo'}")))
                .isEqualTo(Highlight.Mark.THROWN_AWAY);
        assertThat(highlight.markOf("Instagram", Examples.item("{'PK': 'USER#bo', 'SK': 'USER#bo'}")))
                .isEqualTo(Highlight.Mark.RETURNED);
        assertThat(highlight.markOf("Instagram", Examples.item("{'PK': 'USER#ana', 'SK': 'USER#ana'}")))
                .isEqualTo(Highlight.Mark.UNTOUCHED);
    }

    @Test
    void theSelectedPatternIsTheOneThatRunsInWhicheverView() {
        session.navigation().go(new Address.OfPattern("Create user"));
        session.navigation().go(new Address.OfEntity("Photo"));
        session.navigation().select(new Address.OfPattern("List photos"));
        tryout.run();
        assertThat(run().items()).hasSize(3);
        assertThat(session.scratching().copy().get()).isEmpty();
    }

    @Test
    void aRenamedPatternIsReplayedUnderItsNewName() {
        session.navigation().go(new Address.OfPattern("Create photo"));
        tryout.run();
        new Edits(session).renamePattern("Create photo", "Post");
        session.navigation().go(new Address.OfPattern("List photos"));
        tryout.keepAsExample();
        assertThat(session.review().get().examplesFailed()).isZero();
    }

    @Test
    void neitherALateReviewNorAPendingPreviewLosesACommand() {
        var work = new ArrayDeque<Runnable>();
        var threads = new Threads(work::add, Runnable::run, Runnable::run);
        session = new Session(
                new Workspace(Models.open("sample:instagram"), new Recovery(folder, 1), threads),
                new SandboxFolder(folder),
                threads);
        Runnable finishWork =
                () -> Stream.generate(work::poll).takeWhile(Objects::nonNull).forEach(Runnable::run);
        session.navigation().go(new Address.OfPattern("Create user"));
        new Edits(session).addEntity("Reel");
        session.navigation().go(new Address.OfPattern("Create user"));
        session.tryout().run();
        finishWork.run();
        assertThat(session.shown().get().itemCount()).isEqualTo(29);

        session.tryout().type("username", "zed");
        session.tryout().keepAsExample();
        finishWork.run();
        assertThat(session.model()
                        .pattern("Create user")
                        .orElseThrow()
                        .examples()
                        .getLast()
                        .params()
                        .get("username"))
                .isEqualTo(Value.of("zed"));
    }

    private PatternRun run() {
        return tryout.attempt().get().orElseThrow().run().orElseThrow();
    }
}

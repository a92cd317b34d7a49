package dev.keyloom.ui.partitions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyloom.model.Examples;
import dev.keyloom.model.Lists;
import dev.keyloom.store.dynamo.value.Item;
import dev.keyloom.store.dynamo.value.Value;
import dev.keyloom.ui.session.Address;
import dev.keyloom.ui.session.Edits;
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

/** Typing that is faster than the sample loads. */
class RowActionsTest {
    private static final int CITY = 3;

    private final Deque<Runnable> work = new ArrayDeque<>();
    private Session session;
    private PartitionsViewModel partitions;
    private RowActions actions;

    @BeforeEach
    void openShop(@TempDir Path folder) {
        var threads = new Threads(work::add, Runnable::run, Runnable::run);
        session = new Session(
                new Workspace(Examples.looseShop(), new Recovery(folder, 1), threads),
                new SandboxFolder(folder),
                threads);
        partitions = new PartitionsViewModel(session);
        actions = new RowActions(session, partitions);
        finishWork();
        partitions.moveTo(0, CITY, false);
        finishWork();
    }

    @Test
    void aSecondCellOfTheRowIsEditedOnTopOfTheFirst() {
        type("Faro");
        partitions.moveToColumn(CITY - 1);
        type("1 Quay");
        finishWork();
        assertThat(partitions.rows().get().rows().getFirst().cells())
                .extracting(Rows.Cell::text)
                .contains("1 Quay", "Faro");
    }

    @Test
    void theNextRowIsEditedEvenBeforeItIsSelected() {
        type("Faro");
        partitions.moveBy(1, false);
        type("Braga");
        finishWork();
        assertThat(partitions.rows().get().rows())
                .extracting(row -> ((Address.OfItem) row.address()).item().get("city"))
                .startsWith(Value.of("Faro"), Value.of("Braga"));
    }

    @Test
    void deleteTakesTheItemThatWasJustMovedAndNotTheOneNowInItsPlace() {
        partitions.moveToColumn(0);
        type("ZED");
        work.poll().run();
        actions.deleteRows();
        finishWork();
        assertThat(session.model().tables().getFirst().items())
                .hasSize(36)
                .extracting(item -> item.get("PK"))
                .doesNotContain(Value.of("ZED"));
    }

    @Test
    void anItemWhoseKeyIsTakenHasARowOfItsOwnBeneathItsTwin() {
        Item twin = Item.of("PK", Value.of("CUSTOMER#ana"), "SK", Value.of("ADDRESS#home"));
        new Edits(session)
                .inTable(
                        "Add twin",
                        "Shop",
                        table -> table.withItems(Lists.plus(table.items(), twin), List.of()),
                        new Address.OfItem("Shop", twin));
        finishWork();
        assertThat(partitions.caret().get().row()).isEqualTo(1);
        assertThat(partitions.caretRow().orElseThrow().address()).isEqualTo(new Address.OfItem("Shop", twin));
    }

    private void type(String text) {
        actions.setCell(actions.editableCell().orElseThrow(), text);
    }

    private void finishWork() {
        while (!work.isEmpty()) {
            work.poll().run();
        }
    }
}

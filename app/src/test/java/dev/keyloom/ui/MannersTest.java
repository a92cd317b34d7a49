package dev.keyloom.ui;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.sun.glass.ui.Application;
import com.sun.javafx.scene.input.DragboardHelper;
import com.sun.javafx.tk.Toolkit;
import dev.keyloom.exchange.Models;
import dev.keyloom.exchange.Opened;
import dev.keyloom.model.Examples;
import dev.keyloom.model.file.ModelWriter;
import dev.keyloom.workspace.Layout;
import dev.keyloom.workspace.Settings;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.event.Event;
import javafx.geometry.Bounds;
import javafx.scene.Parent;
import javafx.scene.control.SplitPane;
import javafx.scene.input.DataFormat;
import javafx.scene.input.DragEvent;
import javafx.scene.input.Dragboard;
import javafx.scene.input.TransferMode;
import javafx.stage.Screen;
import javafx.stage.Stage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is expected of any installed application. */
class MannersTest {
    @TempDir
    Path folder;

    @Test
    void aFaultIsShownOnceWithItsReportAfterTheEditsAreOnDisk() throws IOException {
        try (var app = new App(folder, Examples.looseShop())) {
            app.doubleClick("Porto").type("Faro").press("Enter");
            app.fault(new IllegalStateException("first")).fault(new IllegalStateException("second"));
            assertThat(app.text("#question")).contains("in a recovery copy", "IllegalStateException: first");
            assertThat(filesIn("recovery"))
                    .singleElement()
                    .satisfies(copy -> assertThat(copy).content().contains("Faro"));
            app.screenshot("fault");

            app.click("Copy Report");
            assertThat(app.clipboard()).startsWith("Keyloom ").contains("Java 2", "at dev.keyloom.ui.MannersTest");
            assertThat(filesIn("logs"))
                    .singleElement()
                    .satisfies(log -> assertThat(log).hasContent(app.clipboard()));
            assertThat(app.shows("#question")).isFalse();

            app.fault(new IllegalStateException("third"));
            assertThat(app.text("#question")).contains("third");
        }
    }

    @Test
    void aFaultDoesNotCallWorkSafeThatCouldNotBeWritten() throws IOException {
        Files.createFile(folder.resolve("recovery"));
        Files.createFile(folder.resolve("logs"));
        try (var app = new App(folder, Examples.looseShop())) {
            app.doubleClick("Porto").type("Faro").press("Enter").fault(new IllegalStateException());
            assertThat(app.text("#question")).contains("Save your edits now", "could not be logged");
        }
    }

    @Test
    void helpTellsTheVersionAndLeadsToASample() throws IOException {
        try (var app = new App(folder)) {
            app.click("_Help").click("About Keyloom");
            assertThat(app.text("#question")).contains("Keyloom (development)", "JavaFX 26", folder.toString());
            app.screenshot("about");
            app.press("Esc").command("dark theme").press("F1").screenshot("getting-started");
            app.press("Enter");
            assertThat(app.titles()).containsExactly("Instagram - Keyloom");
        }
    }

    @Test
    void droppedFilesOpenAndABadOneAmongThemGetsItsMessage() throws IOException {
        List<File> files = List.of(
                saved("shop").toFile(),
                Files.writeString(folder.resolve("cut.json"), "{").toFile(),
                saved("counters").toFile());
        try (var app = new App(folder)) {
            app.bySystem(window -> {
                Dragboard board =
                        DragboardHelper.createDragboard(Toolkit.getToolkit().createLocalClipboard());
                board.setContent(Map.of(DataFormat.FILES, files));
                Event.fireEvent(
                        window.getScene().getRoot(),
                        new DragEvent(DragEvent.DRAG_DROPPED, board, 0, 0, 0, 0, TransferMode.COPY, null, null, null));
            });
            assertThat(app.titles())
                    .satisfiesExactly(
                            first -> assertThat(first).contains("shop.keyloom.json"),
                            second -> assertThat(second).contains("counters.keyloom.json"));
            assertThat(app.press("Shortcut+W").text("#question")).contains("cut.json cannot be opened");
        }
    }

    @Test
    void theSystemCanOpenAFileAndAskToQuit() throws IOException {
        String[] words = {"dev.keyloom.Main", saved("shop").toString()};
        try (var app = new App(folder)) {
            app.bySystem(_ -> Application.GetApplication().getEventHandler().handleOpenFilesAction(null, 0, words));
            assertThat(app.titles()).containsExactly("Shop (shop.keyloom.json) - Keyloom");
            assertThat(app.shows("#question")).isFalse();
            app.bySystem(_ -> Application.GetApplication().getEventHandler().handleQuitAction(null, 0));
            assertThat(app.hasEnded()).isTrue();
        }
    }

    @Test
    void aWideWindowThatIsMadeNarrowKeepsAllInSight() {
        try (var app = new App(
                folder, Opened.unsaved(Models.open("sample:shop").model().withName("A")))) {
            app.bySystem(window -> window.setWidth(1440));
            app.bySystem(window -> window.setWidth(1280));

            Bounds page =
                    app.fromWindow(window -> window.getScene().lookup(".page").getBoundsInParent());
            assertThat(List.of(page.getMinX(), page.getMaxX()))
                    .allSatisfy(edge -> assertThat(edge).isBetween(0.0, 1280.0));
        }
    }

    @Test
    void theNextWindowIsLaidOutAsTheLastWasLeft() {
        List<Double> left;
        try (var app = new App(folder, "sample:shop")) {
            app.bySystem(window -> {
                window.setX(10);
                window.setY(40);
                window.setWidth(980);
                window.setHeight(700);
            });
            List<Double> usual = app.fromWindow(MannersTest::measures);
            app.bySystem(window -> {
                splitAround(window, "#outline").setDividerPosition(0, 0.16);
                splitAround(window, ".partition-grid").setDividerPosition(0, 0.35);
            });
            left = app.fromWindow(MannersTest::measures);
            assertThat(left.get(4)).isLessThan(usual.get(4) - 30);
            assertThat(left.get(6)).isGreaterThan(usual.get(6) + 50);
            app.press("Shortcut+5", "Shortcut+Q");
        }
        try (var app = new App(folder, "sample:instagram")) {
            assertThat(app.fromWindow(MannersTest::measures))
                    .zipSatisfy(left, (now, then) -> assertThat(now).isCloseTo(then, within(4.0)));
        }
    }

    @Test
    void aWindowThatWasLeftOnAScreenThatIsGoneComesBack() {
        var far = new Layout.Frame(-5000, 9000, 3000, 2000, false);
        Settings.DEFAULT
                .withLayout(new Layout(Optional.of(far), Layout.Panes.DEFAULT))
                .store(folder);
        try (var app = new App(folder)) {
            boolean onScreen = app.fromWindow(window -> Screen.getPrimary()
                    .getVisualBounds()
                    .contains(window.getX(), window.getY(), window.getWidth(), window.getHeight()));
            assertThat(onScreen).isTrue();
        }
    }

    @Test
    void theFilesThatAnotherKeyloomOpenedStayAmongTheRecent() throws IOException {
        Path theirs = saved("counters");
        Path ours = saved("shop");
        try (var app = new App(folder)) {
            Settings.DEFAULT.withRecent(theirs).store(folder);
            app.choosing(ours).press("Shortcut+O");
        }
        assertThat(Settings.load(folder).recentFiles()).containsExactly(ours, theirs);
    }

    private static List<Double> measures(Stage window) {
        Function<String, Bounds> bounds =
                query -> window.getScene().lookup(query).getLayoutBounds();
        return List.of(
                window.getX(),
                window.getY(),
                window.getWidth(),
                window.getHeight(),
                bounds.apply("#outline").getWidth(),
                bounds.apply("#inspector").getWidth(),
                bounds.apply(".partition-grid").getHeight());
    }

    private static SplitPane splitAround(Stage window, String query) {
        Parent parent = window.getScene().lookup(query).getParent();
        while (!(parent instanceof SplitPane)) {
            parent = parent.getParent();
        }
        return (SplitPane) parent;
    }

    private Path saved(String sample) throws IOException {
        return Files.write(
                folder.resolve(sample + ".keyloom.json"),
                ModelWriter.write(Models.open("sample:" + sample).model()));
    }

    private List<Path> filesIn(String name) throws IOException {
        try (Stream<Path> files = Files.list(folder.resolve(name))) {
            return files.toList();
        }
    }
}

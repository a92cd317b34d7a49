package dev.keyloom.ui.shell;

import dev.keyloom.exchange.Opened;
import dev.keyloom.ui.kit.Look;
import dev.keyloom.ui.session.Session;
import dev.keyloom.workspace.Layout;
import dev.keyloom.workspace.Recovery;
import dev.keyloom.workspace.SandboxFolder;
import dev.keyloom.workspace.Settings;
import dev.keyloom.workspace.Threads;
import dev.keyloom.workspace.UserFolders;
import dev.keyloom.workspace.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The running application: its windows, one for each open model, and what they share. */
public final class Desktop {
    private final UserFolders folders;
    private final Threads threads;
    private final FileDialogs dialogs;
    private final Runnable lastWindowClosed;
    private final Recovery recovery;

    private final Faults faults = new Faults(this);
    private final List<MainWindow> windows = new ArrayList<>();
    private final Set<Path> offered = new HashSet<>();
    private List<Recovery.Orphan> orphans = List.of();
    private Settings settings;
    private @Nullable Look look;

    public Desktop(UserFolders folders, Threads threads, FileDialogs dialogs, Runnable lastWindowClosed) {
        this.folders = folders;
        this.threads = threads;
        this.dialogs = dialogs;
        this.lastWindowClosed = lastWindowClosed;
        this.recovery = new Recovery(folders.recovery(), ProcessHandle.current().pid());
        this.settings = Settings.load(folders.state());
    }

    /**
     * Begins to load models, for which JavaFX need not be running yet. What it returns opens a window for each, or one
     * with the welcome page, and looks for work that a crash left behind.
     */
    public Runnable prepare(List<Opened> models) {
        if (models.isEmpty()) {
            return this::welcome;
        }
        CompletableFuture<List<Workspace>> loading = CompletableFuture.supplyAsync(
                () -> models.stream().map(this::workspaceFor).toList(), threads.worker());
        return () -> firstWindow().await(models.getFirst().model().name(), loading, () -> findOrphans(this::offer));
    }

    /** Opens a window for each of some files that have not been read yet. */
    public void startWith(List<Path> files) {
        if (files.isEmpty()) {
            welcome();
        } else {
            firstWindow().openEach(files);
            findOrphans(this::offer);
        }
    }

    /** From now on, opens files and quits when the system asks. Call it once there is a window. */
    public void heedSystem() {
        SystemRequests.sendTo(this);
    }

    /** Tells the user of a fault in Keyloom itself, once their work is safe. */
    public void showFault(Throwable failure) {
        faults.report(failure);
    }

    /** The window that the user is in, or else any. */
    Optional<MainWindow> frontWindow() {
        return windows.stream()
                .filter(MainWindow::isFocused)
                .findFirst()
                .or(() -> windows.stream().findFirst());
    }

    UserFolders folders() {
        return folders;
    }

    Threads threads() {
        return threads;
    }

    SandboxFolder sandboxes() {
        return new SandboxFolder(folders.sandboxes());
    }

    FileDialogs dialogs() {
        return dialogs;
    }

    /** Made when it is first needed, by when JavaFX is running. */
    private Look look() {
        if (look == null) {
            look = new Look(settings.theme());
        }
        return look;
    }

    Settings settings() {
        return settings;
    }

    List<MainWindow> windows() {
        return List.copyOf(windows);
    }

    List<Recovery.Orphan> orphans() {
        return orphans;
    }

    /** Loads a model's sample, so call it off the UI thread. */
    Workspace workspaceFor(Opened opened) {
        return new Workspace(opened, recovery, threads);
    }

    /** Shows a model: in the window that already has its file, else in one that has no model, else in a new one. */
    MainWindow place(Workspace workspace) {
        workspace.file().origin().path().ifPresent(this::remember);
        Optional<MainWindow> holder = holderOf(workspace);
        if (holder.isPresent()) {
            holder.get().toFront();
            return holder.get();
        }
        MainWindow window = windows.stream()
                .filter(each -> each.session().isEmpty())
                .findFirst()
                .orElseGet(this::newWindow);
        window.open(workspace);
        changed();
        window.show();
        // Only now, so that it takes no processor from the window's first layout.
        workspace.prove();
        orphans.stream()
                .filter(orphan -> orphan.opened()
                        .origin()
                        .path()
                        .filter(workspace.file().origin()::isAt)
                        .isPresent())
                .forEach(this::offer);
        return window;
    }

    /** Takes over a recovered model, as an edit if its file is open. The old copy goes only after the new one is written, on the same queue. */
    void adopt(Workspace workspace, Recovery.Orphan orphan) {
        offered.add(orphan.copy());
        Optional<MainWindow> holder = holderOf(workspace);
        Workspace owner =
                holder.flatMap(MainWindow::session).map(Session::workspace).orElse(workspace);
        if (holder.isPresent()) {
            owner.edit("Recover unsaved work", _ -> workspace.model());
            holder.get().toFront();
        } else {
            workspace.file().markUnsaved();
            place(workspace);
        }
        boolean nothingToKeep = !owner.file().isModified();
        discard(orphan, () -> nothingToKeep || owner.file().hasRecoveryCopy());
        // The welcome page that listed the others is gone now.
        orphans.forEach(this::offer);
    }

    void discard(Recovery.Orphan orphan) {
        discard(orphan, () -> true);
    }

    void remember(Path file) {
        update(stored -> stored.withRecent(file));
    }

    void remember(Layout layout) {
        update(stored -> stored.withLayout(layout));
    }

    void setTheme(Settings.Theme theme) {
        look().setTheme(theme);
        update(stored -> stored.withTheme(theme));
    }

    /** Closes the windows one by one, and stops at the first whose user says no. */
    void quit() {
        if (!windows.isEmpty()) {
            MainWindow last = windows.getLast();
            last.toFront();
            last.files().close(this::quit);
        }
    }

    void closed(MainWindow window) {
        windows.remove(window);
        changed();
        if (windows.isEmpty()) {
            lastWindowClosed.run();
        }
    }

    /** Has every window list the windows, recent files and recovered work anew. */
    void changed() {
        windows().forEach(MainWindow::refreshShared);
    }

    private Optional<MainWindow> holderOf(Workspace workspace) {
        Optional<Path> file = workspace.file().origin().path();
        return windows.stream()
                .filter(window -> file.isPresent() && window.file().equals(file))
                .findFirst();
    }

    private void offer(Recovery.Orphan orphan) {
        if (!windows.isEmpty() && offered.add(orphan.copy())) {
            windows.getLast().files().offerRecovery(orphan);
        }
    }

    private void findOrphans(Consumer<Recovery.Orphan> each) {
        threads.onDisk(
                recovery::orphans,
                found -> {
                    orphans = found;
                    changed();
                    found.forEach(each);
                },
                Threads::unexpected);
    }

    private void discard(Recovery.Orphan orphan, BooleanSupplier safe) {
        orphans = orphans.stream()
                .filter(other -> !other.copy().equals(orphan.copy()))
                .toList();
        changed();
        threads.onDisk(
                () -> {
                    if (safe.getAsBoolean()) {
                        recovery.discard(orphan);
                    }
                },
                // A copy that cannot be deleted is only offered once more.
                _ -> {});
    }

    private void welcome() {
        newWindow().show();
        findOrphans(_ -> {});
    }

    /** A small model is ready before the welcome page would be seen, and a large one shows its progress there. */
    private FileActions firstWindow() {
        MainWindow first = newWindow();
        first.showSoon();
        return first.files();
    }

    private MainWindow newWindow() {
        // The look comes before any control, which would otherwise load JavaFX's own theme.
        var window = new MainWindow(this, look());
        windows.add(window);
        return window;
    }

    private void update(UnaryOperator<Settings> change) {
        Settings changed = change.apply(settings);
        if (!changed.equals(settings)) {
            settings = changed;
            // Another Keyloom may have stored its own since. What cannot be stored still holds until this one ends.
            threads.onDisk(() -> change.apply(Settings.load(folders.state())).store(folders.state()), _ -> {});
            changed();
        }
    }
}

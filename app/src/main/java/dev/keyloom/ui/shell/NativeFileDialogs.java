package dev.keyloom.ui.shell;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import javafx.stage.FileChooser;
import javafx.stage.Window;

/** The platform's own file dialogs. They filter nothing: a Workbench file may have no extension. */
public final class NativeFileDialogs implements FileDialogs {
    @Override
    public Optional<Path> chooseToOpen(Window owner, String title, Optional<Path> near) {
        return Optional.ofNullable(chooser(title, near).showOpenDialog(owner)).map(File::toPath);
    }

    @Override
    public Optional<Path> chooseToSave(Window owner, String title, Optional<Path> near, String name) {
        FileChooser chooser = chooser(title, near);
        chooser.setInitialFileName(name);
        return Optional.ofNullable(chooser.showSaveDialog(owner)).map(File::toPath);
    }

    private static FileChooser chooser(String title, Optional<Path> near) {
        var chooser = new FileChooser();
        chooser.setTitle(title);
        chooser.setInitialDirectory(near.map(Path::getParent)
                .filter(Files::isDirectory)
                .orElse(Path.of("").toAbsolutePath())
                .toFile());
        return chooser;
    }
}

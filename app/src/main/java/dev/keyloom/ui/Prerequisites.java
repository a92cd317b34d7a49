package dev.keyloom.ui;

import java.lang.foreign.Arena;
import java.lang.foreign.SymbolLookup;
import java.util.Map;
import java.util.Optional;

/** What a window needs on Linux. Without this check, JavaFX would answer with pages of stack traces. */
final class Prerequisites {
    private Prerequisites() {}

    static Optional<String> missing(Map<String, String> environment) {
        if (!System.getProperty("os.name").equals("Linux") || System.getProperty("glass.platform") != null) {
            return Optional.empty();
        }
        if (!canLoad("libgtk-3.so.0") || !canLoad("libXtst.so.6")) {
            return Optional.of("""
                    the window needs GTK 3, which is not installed. Install it with
                      Ubuntu, Debian  sudo apt install libgtk-3-0 libxtst6
                      Fedora          sudo dnf install gtk3 libXtst
                    The commands work without it: see 'keyloom --help'""");
        }
        return environment.getOrDefault("DISPLAY", "").isEmpty()
                ? Optional.of(
                        "there is no display to open the window on (DISPLAY is not set). The commands need none: see 'keyloom --help'")
                : Optional.empty();
    }

    private static boolean canLoad(String library) {
        try {
            SymbolLookup.libraryLookup(library, Arena.global());
            return true;
        } catch (IllegalArgumentException notFound) {
            return false;
        }
    }
}

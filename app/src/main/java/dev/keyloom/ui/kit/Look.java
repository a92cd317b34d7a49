package dev.keyloom.ui.kit;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import dev.keyloom.workspace.Settings;
import java.util.List;
import javafx.application.Application;
import javafx.application.ColorScheme;
import javafx.application.Platform;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.css.PseudoClass;
import javafx.scene.Scene;
import javafx.scene.text.Font;
import javafx.util.Subscription;

/** The fonts, the theme and Keyloom's own stylesheet. */
public final class Look {
    /** How many colours there are for kinds of item. The stylesheet defines them as kind-0 and up. */
    private static final int KIND_COLOURS = 10;

    private static final PseudoClass DARK = PseudoClass.getPseudoClass("dark");
    private static final List<String> FONTS = List.of(
            "inter/Inter-Regular.otf",
            "inter/Inter-SemiBold.otf",
            "inter/Inter-Bold.otf",
            "jetbrains_mono/JetBrainsMono-Regular.ttf",
            "jetbrains_mono/JetBrainsMono-Bold.ttf");

    private final ObjectProperty<Settings.Theme> theme;
    private final BooleanBinding dark;

    public Look(Settings.Theme chosen) {
        for (String font : FONTS) {
            Font.loadFont(resource("/com/formdev/flatlaf/fonts/" + font), 13);
        }
        theme = new SimpleObjectProperty<>(chosen);
        var systemIsDark = Platform.getPreferences().colorSchemeProperty().isEqualTo(ColorScheme.DARK);
        dark = theme.isEqualTo(Settings.Theme.DARK)
                .or(theme.isEqualTo(Settings.Theme.SYSTEM).and(systemIsDark));
        dark.subscribe(isDark -> Application.setUserAgentStylesheet(
                (isDark ? new PrimerDark() : new PrimerLight()).getUserAgentStylesheet()));
    }

    public static String kindClass(int number) {
        return "kind-" + number % KIND_COLOURS;
    }

    public void setTheme(Settings.Theme chosen) {
        theme.set(chosen);
    }

    /** Styles a scene, and keeps it in step with the theme until the subscription ends. */
    public Subscription dress(Scene scene) {
        for (String sheet : List.of("controls", "shell", "partitions", "playground")) {
            scene.getStylesheets().add(resource("/dev/keyloom/ui/" + sheet + ".css"));
        }
        return dark.subscribe(isDark -> scene.getRoot().pseudoClassStateChanged(DARK, isDark));
    }

    private static String resource(String name) {
        return requireNonNull(Look.class.getResource(name), name).toExternalForm();
    }
}

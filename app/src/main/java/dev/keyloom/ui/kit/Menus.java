package dev.keyloom.ui.kit;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Consumer;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;

/** Menus made of commands. */
public final class Menus {
    private Menus() {}

    /**
     * A menu with a rule between its groups.
     *
     * @param runner how a command is run, whether by a click or by its shortcut
     */
    public static Menu of(String title, List<List<Command>> groups, Consumer<Command> runner) {
        var menu = new Menu(title);
        var commands = new LinkedHashMap<MenuItem, Command>();
        for (List<Command> group : groups) {
            if (!group.isEmpty() && !menu.getItems().isEmpty()) {
                menu.getItems().add(new SeparatorMenuItem());
            }
            for (Command command : group) {
                MenuItem item = Ui.menuItem(command.label().get(), () -> runner.accept(command));
                item.setAccelerator(command.shortcut());
                commands.put(item, command);
                menu.getItems().add(item);
            }
        }
        menu.setOnShowing(_ -> commands.forEach((item, command) -> {
            item.setText(command.label().get());
            item.setDisable(!command.enabled().getAsBoolean());
        }));
        // A disabled item's shortcut is dead, and whether a command is enabled changes while the menu is closed.
        menu.setOnHidden(_ -> commands.keySet().forEach(item -> item.setDisable(false)));
        return menu;
    }

    /** A menu for one showing. */
    public static ContextMenu context(List<Command> commands) {
        var menu = new ContextMenu();
        for (Command command : commands) {
            MenuItem item = Ui.menuItem(command.label().get(), command::runIfEnabled);
            item.setDisable(!command.enabled().getAsBoolean());
            menu.getItems().add(item);
        }
        return menu;
    }
}

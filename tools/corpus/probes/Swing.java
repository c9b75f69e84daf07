import java.awt.*;
import java.io.IOException;
import java.nio.file.*;
import javax.swing.*;
import javax.swing.table.JTableHeader;
import javax.swing.text.JTextComponent;

/** A Java agent. See probed.py for what it writes. */
public class Swing {
    static final Path ANSWER = Path.of("/tmp/widgets.tsv"), DRAFT = Path.of("/tmp/widgets.part");
    final StringBuilder lines = new StringBuilder();

    public static void premain(String arguments) {
        Thread watcher = new Thread(() -> {
            while (true) {
                try {
                    Thread.sleep(100);
                    if (!Files.exists(ANSWER) && Window.getWindows().length > 0) {
                        SwingUtilities.invokeAndWait(() -> new Swing().answer());
                    }
                } catch (Exception error) {
                    error.printStackTrace();
                }
            }
        });
        watcher.setDaemon(true);
        watcher.start();
    }

    void answer() {
        Window front = KeyboardFocusManager.getCurrentKeyboardFocusManager().getActiveWindow();
        if (!(front instanceof RootPaneContainer holder) || !front.isShowing()) return;
        say(0, "AXWindow", holder.getRootPane(), null, "", "");
        widget(holder.getRootPane(), 1);
        for (MenuElement element : MenuSelectionManager.defaultManager().getSelectedPath()) {
            if (element instanceof JPopupMenu menu && menu.isShowing()) {
                say(0, "AXMenu", menu, null, "", "");
                for (Component item : menu.getComponents()) widget(item, 1);
            }
        }
        try {
            Files.move(Files.writeString(DRAFT, lines), ANSWER, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException error) {
            error.printStackTrace();
        }
    }

    void say(int depth, String role, Component owner, Rectangle part, Object text, Object value) {
        Rectangle box = part == null ? new Rectangle(owner.getSize()) : part;
        Point corner = owner.getLocationOnScreen();
        String said = text == null ? "" : text.toString().replaceAll("<[^>]*>", " ").replaceAll("\\s+", " ");
        lines.append(String.format("%d\t%s\t%d\t%d\t%d\t%d\t%s\t%s\t%d\n", depth, role, corner.x + box.x, corner.y + box.y,
            box.width, box.height, said, value, owner.isEnabled() ? 1 : 0));
    }

    static String leafRole(Component c) {
        if (c instanceof JDesktopPane) return "ignore"; // its frames cover one another
        if (c instanceof JMenuItem) return "AXMenuItem";
        if (c instanceof JCheckBox) return "AXCheckBox";
        if (c instanceof JRadioButton) return "AXRadioButton";
        if (c instanceof AbstractButton) return "AXButton";
        if (c instanceof JComboBox) return "AXPopUpButton";
        if (c instanceof JSpinner) return "AXIncrementor";
        if (c instanceof JPasswordField) return "AXSecureTextField";
        if (c instanceof JTextField) return "AXTextField";
        if (c instanceof JTextComponent text) return text.isEditable() ? "AXTextArea" : "ignore";
        if (c instanceof JSlider) return "AXSlider";
        if (c instanceof JScrollBar) return "AXScrollBar";
        if (c instanceof JProgressBar) return "AXProgressIndicator";
        if (c instanceof JLabel label && !(label.getText() == null || label.getText().isBlank())) return "AXStaticText";
        if (c instanceof JLabel label && label.getIcon() != null) return "AXImage";
        return c instanceof JTree || c instanceof JTable || c instanceof JList || !(c instanceof JComponent) ? "ignore" : null;
    }

    static Object textOf(Component c) {
        if (c instanceof AbstractButton button) return button.getText();
        if (c instanceof JLabel label) return label.getText();
        if (c instanceof JComboBox<?> choice) return choice.getSelectedItem();
        if (c instanceof JSpinner spinner) return spinner.getValue();
        return c instanceof JTextField field && !(c instanceof JPasswordField) ? field.getText() : null;
    }

    void widget(Component c, int depth) {
        if (!c.isShowing() || c instanceof JPopupMenu) return;
        String role = leafRole(c);
        if (role != null) {
            boolean isToggle = c instanceof JCheckBox || c instanceof JRadioButton;
            say(depth, role, c, null, textOf(c), isToggle ? ((AbstractButton) c).isSelected() ? "1" : "0" : "");
            return;
        }
        role = c instanceof JMenuBar ? "AXMenuBar" : c instanceof JToolBar ? "AXToolbar"
            : c instanceof JTabbedPane ? "AXTabGroup" : c instanceof JScrollPane ? "AXScrollArea" : "AXGroup";
        say(depth, role, c, null, "", "");
        if (c instanceof JTabbedPane tabs) {
            for (int n = 0; n < tabs.getTabCount(); n++) {
                Rectangle box = tabs.getBoundsAt(n);
                if (box != null) say(depth + 1, "AXRadioButton", c, box, tabs.getTitleAt(n), n == tabs.getSelectedIndex() ? 1 : 0);
            }
        }
        if (c instanceof JTableHeader header) {
            for (int n = 0; n < header.getColumnModel().getColumnCount(); n++) {
                say(depth + 1, "AXButton", c, header.getHeaderRect(n), header.getColumnModel().getColumn(n).getHeaderValue(), "");
            }
        }
        for (Component child : ((Container) c).getComponents()) widget(child, depth + 1);
    }
}

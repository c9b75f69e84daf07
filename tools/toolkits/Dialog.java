import java.awt.*;
import java.nio.file.*;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.swing.*;
import javax.swing.text.JTextComponent;

/** Shows the dialog that a file describes, and prints its widgets. See __init__.py for both formats. */
public class Dialog {
    record Widget(String role, JComponent own, String text, Object value, Object label) {}

    static final List<Widget> widgets = new ArrayList<>();
    static final List<Runnable> parts = new ArrayList<>();

    static <T extends JComponent> T add(String role, T own, String text, Object value, Object label) {
        widgets.add(new Widget(role, own, text, value, label));
        return own;
    }

    static void say(Widget widget, Rectangle box, boolean focused) {
        Point corner = widget.own.getLocationOnScreen();
        System.out.printf("%s\t%d\t%d\t%d\t%d\t%s\t%s\t%s\t%d%n", widget.role, corner.x + box.x, corner.y + box.y,
            box.width, box.height, widget.text, widget.value, widget.label, focused ? 1 : 0);
    }

    static void sayPart(String role, JComponent whole, Rectangle box, Object text, Object value) {
        say(new Widget(role, whole, text.toString(), value, ""), box, false);
    }

    static JComponent marks(boolean checks, int number, String[] titles) {
        Box panel = (number & 8) > 0 ? Box.createHorizontalBox() : Box.createVerticalBox();
        for (int index = 0; index < titles.length; index++) {
            boolean on = checks ? (number >> index & 1) == 1 : number % titles.length == index;
            JToggleButton mark = checks ? new JCheckBox(titles[index], on) : new JRadioButton(titles[index], on);
            panel.add(add(checks ? "AXCheckBox" : "AXRadioButton", mark, titles[index], on ? 1 : 0, ""));
        }
        return panel;
    }

    static JComponent table(int number, String[] texts, boolean isList) {
        Object[][] cells = Arrays.stream(texts).map(t -> new Object[] {t, t.length() + " kB"}).toArray(Object[][]::new);
        JTable table = new JTable(cells, isList ? new Object[] {"Name"} : new Object[] {"Name", "Size"});
        table.setRowSelectionInterval(number, number);
        table.setPreferredScrollableViewportSize(new Dimension(260, 5 * table.getRowHeight()));
        if (isList) {
            table.setTableHeader(null);
            table.setShowGrid(false);
        }
        parts.add(() -> {
            for (int x = 0; x < table.getColumnCount(); x++) {
                var header = table.getTableHeader();
                if (!isList) sayPart("AXButton", header, header.getHeaderRect(x), table.getColumnName(x), "");
                for (int y = 0; y < cells.length; y++) {
                    sayPart("AXStaticText", table, table.getCellRect(y, x, false), cells[y][x], "");
                }
            }
        });
        return new JScrollPane(table);
    }

    static JComponent control(String kind, int number, String[] texts, Object label) {
        String text = texts[0];
        switch (kind) {
            case "field": return add("AXTextField", new JTextField(text, number), text, "", label);
            case "secret": return add("AXSecureTextField", new JPasswordField(text, 14), "", "", label);
            case "spin":
                return add("AXIncrementor", new JSpinner(new SpinnerNumberModel(number, 0, 999, 1)), "" + number, "", label);
            case "slider": return add("AXSlider", new JSlider(0, 36, number), "", "", label);
            case "checks", "radios": return marks(kind.equals("checks"), number, texts);
            case "list", "table": return table(number, texts, kind.equals("list"));
            case "area":
                JTextArea area = add("AXTextArea", new JTextArea(text, 4, 30), text, "", label);
                area.setLineWrap(true);
                area.setWrapStyleWord(true);
                return new JScrollPane(area);
            default:
                JComboBox<String> combo = new JComboBox<>(new String[] {text, "The longest choice"});
                combo.setEditable(kind.equals("combo"));
                return add("AXPopUpButton", combo, text, "", label);
        }
    }

    static JComponent tabs(int number, String[] titles, JComponent page) {
        JTabbedPane tabs = new JTabbedPane();
        for (int index = 0; index < titles.length; index++) tabs.addTab(titles[index], index == number ? page : new JPanel());
        tabs.setSelectedIndex(number);
        parts.add(() -> {
            for (int index = 0; index < titles.length; index++) {
                sayPart("AXRadioButton", tabs, tabs.getBoundsAt(index), titles[index], index == number ? 1 : 0);
            }
        });
        return tabs;
    }

    /** Returns the control that is to have the focus. */
    static JComponent show(JFrame frame, List<String> lines, String side) {
        JPanel page = new JPanel(new GridBagLayout()), foot = new JPanel(new FlowLayout(FlowLayout.RIGHT));
        JComponent body = page;
        GridBagConstraints at = new GridBagConstraints();
        at.insets = new Insets(4, 8, 4, 8);
        int number = 0;
        for (String line : lines) {
            String[] row = line.split("\t", -1), texts = Arrays.copyOfRange(row, 3, row.length);
            number = Integer.parseInt(row[2]);
            if (row[0].equals("tabs")) {
                body = tabs(number, texts, page);
            } else if (row[0].equals("buttons")) {
                for (String title : texts) foot.add(add("AXButton", new JButton(title), title, "", ""));
            } else {
                at.gridy++;
                at.gridx = 0;
                at.anchor = side.equals("right") ? GridBagConstraints.EAST : GridBagConstraints.WEST;
                if (!row[1].isEmpty()) page.add(add("AXStaticText", new JLabel(row[1]), row[1], "", ""), at);
                if (side.equals("above")) at.gridy++; else at.gridx++;
                at.anchor = GridBagConstraints.WEST;
                page.add(control(row[0], number, texts, row[1].isEmpty() ? "" : widgets.size()), at);
            }
        }
        frame.add(body);
        frame.add(foot, BorderLayout.SOUTH);
        frame.setUndecorated(true);
        frame.pack();
        frame.setSize(Math.max(frame.getWidth(), 440), frame.getHeight() + 10);
        frame.setVisible(true);
        List<Widget> controls = widgets.stream().filter(widget -> !widget.role.equals("AXStaticText")).toList();
        return controls.get(number % controls.size()).own;
    }

    public static void main(String[] arguments) throws Exception {
        List<String> lines = Files.readAllLines(Path.of(arguments[0]));
        String[] form = lines.get(0).split("\t");
        UIManager.setLookAndFeel(form[1]);
        JFrame frame = new JFrame();
        SwingUtilities.invokeAndWait(() -> show(frame, lines.subList(1, lines.size()), form[3]).requestFocus());
        Thread.sleep(400);
        Component focus = frame.getFocusOwner();
        if (focus instanceof JTextComponent field) field.getCaret().setBlinkRate(0);
        new Robot().waitForIdle();
        sayPart("AXWindow", frame.getRootPane(), new Rectangle(frame.getSize()), "", "");
        for (Widget widget : widgets) {
            say(widget, new Rectangle(widget.own.getSize()), focus != null && SwingUtilities.isDescendingFrom(focus, widget.own));
        }
        parts.forEach(Runnable::run);
        System.out.println();
    }
}

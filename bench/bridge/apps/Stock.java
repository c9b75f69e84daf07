// A stock list, in Swing. It prints what is done to it.
import java.awt.*;
import javax.swing.*;

public class Stock {
    public static void main(String[] arguments) {
        SwingUtilities.invokeLater(() -> {
            JFrame frame = new JFrame("Stock");
            Object[][] rows = {{"Bolts", "Leeds", 410}, {"Hinges", "Cork", 75}, {"Rivets", "Ghent", 1280}, {"Washers", "Lyon", 96}};
            JTable table = new JTable(rows, new String[] {"Part", "Depot", "Count"});
            table.setRowHeight(24);
            JButton remove = new JButton("Remove all");
            remove.addActionListener(event -> System.out.println("answer "
                + JOptionPane.showConfirmDialog(frame, "Remove every part?", "Question", JOptionPane.YES_NO_OPTION)));
            JPanel buttons = new JPanel();
            buttons.add(remove);
            frame.add(new JScrollPane(table));
            frame.add(buttons, BorderLayout.SOUTH);
            frame.setSize(440, 260);
            frame.setVisible(true);
        });
    }
}

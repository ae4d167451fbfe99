package codelang.bench;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** A report in aligned Markdown, so that it reads well on a terminal and pastes into the manual. */
public final class Table {
  private final List<List<String>> rows = new ArrayList<>();

  public Table(Object... headings) {
    row(headings);
  }

  /** Adds a row. A Double is shown with two decimals, anything else as it is. */
  public void row(Object... cells) {
    rows.add(Arrays.stream(cells).map(Table::text).toList());
  }

  private static String text(Object cell) {
    return cell instanceof Double d ? String.format(Locale.ROOT, "%.2f", d) : cell.toString();
  }

  public void print(PrintStream out) {
    int[] widths = new int[rows.get(0).size()];
    for (List<String> row : rows) {
      Arrays.setAll(widths, column -> Math.max(widths[column], row.get(column).length()));
    }
    out.println(line(rows.get(0), widths));
    out.println(line(Arrays.stream(widths).mapToObj("-"::repeat).toList(), widths));
    rows.subList(1, rows.size()).forEach(row -> out.println(line(row, widths)));
    out.println();
  }

  private static String line(List<String> cells, int[] widths) {
    var line = new StringBuilder("|");
    for (int column = 0; column < widths.length; column++) {
      String cell = cells.get(column);
      String padding = " ".repeat(widths[column] - cell.length());
      line.append(' ').append(column == 0 ? cell + padding : padding + cell).append(" |");
    }
    return line.toString();
  }
}

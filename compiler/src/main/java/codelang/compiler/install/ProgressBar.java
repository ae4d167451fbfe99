package codelang.compiler.install;

import java.io.PrintWriter;
import java.util.Locale;

/** Shows one download on a terminal's last line, and leaves nothing there when it is closed. */
final class ProgressBar implements Fetcher.Progress, AutoCloseable {
  private static final String ERASE_LINE = "\r\033[K";
  private static final int WIDTH = 24;
  private static final int LONGEST_LABEL = 32;

  private final PrintWriter terminal;
  private final String label;
  private String shown = "";

  ProgressBar(PrintWriter terminal, String label) {
    this.terminal = terminal;
    this.label = label.substring(0, Math.min(label.length(), LONGEST_LABEL));
  }

  @Override
  public void advance(long done, long total) {
    String amount = String.format(Locale.ROOT, "%.1f MB", done / 1e6);
    if (total > 0) {
      int full = (int) (WIDTH * done / total);
      String bar = "#".repeat(full) + "-".repeat(WIDTH - full);
      amount = "[" + bar + "] " + 100 * done / total + "% " + amount;
    }
    show(label + " " + amount);
  }

  @Override
  public void close() {
    show("");
  }

  private void show(String line) {
    if (!line.equals(shown)) {
      shown = line;
      terminal.print(ERASE_LINE + line);
      terminal.flush();
    }
  }
}

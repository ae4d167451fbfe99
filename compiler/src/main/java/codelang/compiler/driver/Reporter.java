package codelang.compiler.driver;

import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** All that a build says on standard error while it works. Threads may share it. */
public final class Reporter {
  private static final long PROGRESS_DELAY_MILLISECONDS = 1000;
  private static final String ERASE_LINE = "\r\033[K";

  private final PrintWriter err;
  private final boolean verbose;
  private final boolean timings;
  private final StringBuilder warnings = new StringBuilder();
  private final Map<String, Long> passes = new LinkedHashMap<>();
  private long phaseStart = System.nanoTime();
  private String activity = "";
  private boolean showsProgress;

  public Reporter(PrintWriter err, boolean verbose, boolean timings) {
    this.err = err;
    this.verbose = verbose;
    this.timings = timings;
  }

  /** Tells whether the user asked to watch the work, which a remembered build cannot show. */
  boolean isWatched() {
    return verbose || timings;
  }

  /** Prints warnings, and keeps them for the launcher to repeat. */
  synchronized void relay(String text) {
    warnings.append(text);
    print(text);
  }

  public synchronized String warnings() {
    return warnings.toString();
  }

  void command(List<String> words) {
    if (verbose) {
      print(Quoting.shell(words) + "\n");
    }
  }

  /** Notes the time of one run of a pass. It is shown under the phase that has it. */
  synchronized void passRan(String name, long nanoseconds) {
    passes.merge(name, nanoseconds, Long::sum);
  }

  /** Notes that a phase has ended. */
  synchronized void finished(String phase) {
    long now = System.nanoTime();
    if (timings) {
      printTime(phase, now - phaseStart);
      passes.forEach((name, nanoseconds) -> printTime("  " + name, nanoseconds));
    }
    passes.clear();
    phaseStart = now;
  }

  private void printTime(String name, long nanoseconds) {
    print(String.format(Locale.ROOT, "%-22s %8.1f ms\n", name, nanoseconds / 1e6));
  }

  /** Says what the progress line is to show. */
  synchronized void doing(String newActivity) {
    activity = newActivity;
    print("");
  }

  /** Turns on a progress line once the build has taken a second. For a terminal only. */
  public void showProgressLater() {
    var timer =
        new Thread(
            () -> {
              try {
                Thread.sleep(PROGRESS_DELAY_MILLISECONDS);
                startProgress();
              } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
              }
            });
    timer.setDaemon(true);
    timer.start();
  }

  private synchronized void startProgress() {
    showsProgress = !activity.isEmpty();
    print("");
  }

  synchronized void print(String text) {
    err.print(showsProgress ? ERASE_LINE + text + activity : text);
    err.flush();
  }
}

package codelang.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import codelang.harness.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;

/**
 * Gives up on a build that takes too long. The compiler runs in this JVM and heeds an interrupt
 * only between passes, so one that hangs is left behind, on threads that keep no JVM alive. The
 * tools that it has started are ended.
 */
record Deadline(Duration limit) {
  /** Far more than a batch needs, even on a busy machine. */
  static final Deadline USUAL = new Deadline(Duration.ofMinutes(2));

  private static final int FRAMES_SHOWN = 12;

  static final class Missed extends Exception {
    /** The limit, and where the work was when it passed. */
    final String report;

    private Missed(String report) {
      super(report);
      this.report = report;
    }
  }

  /** Returns or throws what the work does, if it ends in time. */
  <T> T meet(Workspace workspace, Function<Workspace, T> work) throws Missed {
    // Tells this build's tools from those of other builds in this JVM.
    String mark = UUID.randomUUID().toString();
    // The threads that the work starts join its group, and are daemons as it is.
    var group = new ThreadGroup("build");
    CompletableFuture<T> result =
        CompletableFuture.supplyAsync(
            () -> work.apply(workspace.with("FUZZ_BUILD", mark)),
            task -> {
              var thread = new Thread(group, task);
              thread.setDaemon(true);
              thread.start();
            });
    try {
      return result.get(limit.toMillis(), TimeUnit.MILLISECONDS);
    } catch (TimeoutException e) {
      String stacks = runningStacks(group);
      group.interrupt();
      ProcessHandle.current()
          .descendants()
          .filter(tool -> hasInEnvironment(tool, mark))
          .forEach(ProcessHandle::destroyForcibly);
      throw new Missed("not done after " + limit.toSeconds() + " s\n" + stacks);
    } catch (ExecutionException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  private static boolean hasInEnvironment(ProcessHandle process, String text) {
    try {
      return Files.readString(Path.of("/proc/" + process.pid(), "environ"), ISO_8859_1)
          .contains(text);
    } catch (IOException hasEnded) {
      return false;
    }
  }

  private static String runningStacks(ThreadGroup group) {
    return Thread.getAllStackTraces().entrySet().stream()
        .filter(entry -> group.equals(entry.getKey().getThreadGroup()))
        .filter(entry -> entry.getKey().getState() == Thread.State.RUNNABLE)
        .map(entry -> ownFrames(entry.getValue()))
        .collect(joining("\n"));
  }

  private static String ownFrames(StackTraceElement[] stack) {
    return Arrays.stream(stack)
        .filter(frame -> frame.getClassName().startsWith("codelang."))
        .limit(FRAMES_SHOWN)
        .map(frame -> "at " + frame + "\n")
        .collect(joining());
  }
}

package codelang.loader;

import java.io.IOException;

/** Starts child processes, either from this JVM or by asking the process that it works for. */
@FunctionalInterface
public interface Spawner {
  /**
   * Starts a process, which may find its input empty. Its output must be a pipe, and its errors a
   * pipe, merged or discarded.
   */
  Process start(ProcessBuilder description) throws IOException;
}

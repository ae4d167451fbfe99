package codelang.compiler.cli;

import codelang.compiler.driver.Environment;
import codelang.compiler.driver.Installation;
import java.io.PrintWriter;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * All that one command knows of the world.
 *
 * @param cacheDirectory null if there is no place for a cache
 * @param request the launcher's digest of the command line and variables, under which it will look
 *     for this build next time
 */
public record Session(
    Environment environment,
    Installation installation,
    @Nullable Path cacheDirectory,
    @Nullable String request,
    PrintWriter out,
    boolean outIsTerminal,
    PrintWriter err,
    boolean errIsTerminal) {

  /** Tells whether diagnostics on standard error are coloured. */
  public boolean colour() {
    return errIsTerminal && environment.get("NO_COLOR").isEmpty();
  }
}

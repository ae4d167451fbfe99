package codelang.compiler.cli;

import codelang.compiler.cache.Cache;
import codelang.compiler.cache.Manifest;
import codelang.compiler.diagnostic.DiagnosticRenderer;
import codelang.compiler.diagnostic.RefusedException;
import codelang.compiler.driver.Build;
import codelang.compiler.driver.BuildOptions;
import codelang.compiler.driver.Environment;
import codelang.compiler.driver.Failure;
import codelang.compiler.driver.Installation;
import codelang.compiler.driver.Reporter;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Optional;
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
    InputStream in,
    PrintWriter out,
    boolean outIsTerminal,
    PrintWriter err,
    boolean errIsTerminal) {

  private static final String DEFAULT_CACHE_LIMIT = "1000000000";

  /** Opens the cache, which keeps nothing if it is turned off or unusable. */
  Cache openCache() {
    String limit = environment.get("CODE_CACHE_LIMIT").orElse(DEFAULT_CACHE_LIMIT);
    if (!limit.matches("[0-9]{1,18}")) {
      throw new Failure("error: CODE_CACHE_LIMIT must be a number of bytes, not '" + limit + "'");
    }
    boolean off = environment.get("CODE_CACHE").orElse("1").equals("0");
    return Cache.open(off ? null : cacheDirectory, Long.parseLong(limit));
  }

  /** Returns where the launcher will look for this command's result, if it can be kept. */
  Optional<Manifest> manifest(Cache cache) {
    return Optional.ofNullable(request)
        .flatMap(cache::requestDirectory)
        .map(entry -> new Manifest(cache, entry));
  }

  /** Loads a program and prints its warnings. */
  Build startBuild(BuildOptions options, Reporter reporter) throws RefusedException {
    return new Build(
        environment, installation, reporter, new DiagnosticRenderer(colour()), options);
  }

  /** Returns a session like this one whose messages go elsewhere. */
  Session withErr(PrintWriter newErr) {
    return new Session(
        environment, installation, cacheDirectory, null, in, out, outIsTerminal, newErr, false);
  }

  /** Tells whether diagnostics on standard error are coloured. */
  public boolean colour() {
    return errIsTerminal && environment.get("NO_COLOR").isEmpty();
  }
}

package codelang.compiler.cli;

import codelang.compiler.cache.Inventory;
import codelang.compiler.driver.Failure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Show the size of the build cache, or empty it.")
final class CacheCommand implements Callable<Integer> {
  private final Session session;

  @Parameters(arity = "0..1", paramLabel = "clean", description = "Delete every entry.")
  private @Nullable String action;

  CacheCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() throws IOException {
    if (action != null && !action.equals("clean")) {
      throw new Failure("unknown argument '" + action + "' — `code cache clean` empties it");
    }
    Path directory = session.cacheDirectory();
    if (directory == null) {
      throw new Failure("there is no cache — set HOME or CODE_CACHE_DIR");
    }
    var inventory = new Inventory(directory);
    if (action != null) {
      inventory.clear();
      return 0;
    }
    List<Inventory.Entry> entries = inventory.entries();
    double megabytes = entries.stream().mapToLong(Inventory.Entry::bytes).sum() / 1e6;
    session
        .out()
        .printf(Locale.ROOT, "%s: %d entries, %.1f MB\n", directory, entries.size(), megabytes);
    return 0;
  }
}

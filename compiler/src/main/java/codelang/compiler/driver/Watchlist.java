package codelang.compiler.driver;

import codelang.compiler.cache.Facts;
import codelang.compiler.cache.SafeFiles;
import codelang.compiler.cache.Stamp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The paths whose change would make a command worth repeating, whether or not it succeeded. The
 * launcher polls them for {@code --watch}. Threads may share it.
 */
public final class Watchlist {
  private final Instant started = Instant.now();
  private final List<Collection<Path>> paths = new ArrayList<>();
  private final Map<Path, Long> directories = new LinkedHashMap<>();

  /**
   * Tells whether a search for source files takes this one; the launcher's poll must agree. macOS
   * keeps a file's attributes in {@code ._name}, and Emacs its lock in {@code .#name}.
   */
  public static boolean isSourceName(Path file) {
    String name = String.valueOf(file.getFileName());
    return name.endsWith(".code") && !name.startsWith("._") && !name.startsWith(".#");
  }

  /** Adds the paths that are in a collection when the command ends. */
  public synchronized void add(Collection<Path> more) {
    paths.add(more);
  }

  /** Adds a directory that is searched for source files. */
  public synchronized void addDirectory(Path directory) throws IOException {
    long sources =
        SafeFiles.list(directory).stream()
            .filter(
                entry -> isSourceName(entry) || Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS))
            .count();
    directories.put(directory, sources);
  }

  /** Returns the list as the launcher reads it, or "" if the command looked at nothing. */
  public synchronized String text() {
    var all = new LinkedHashSet<Path>();
    paths.forEach(all::addAll);
    var facts = new Facts();
    directories.forEach(facts::directory);
    for (Path path : all) {
      // A directory's stamp changes with every file that the program or an editor puts in it.
      if (!Files.isDirectory(path)) {
        Optional<Stamp> stamp = Stamp.of(path);
        if (stamp.isPresent() && stamp.get().changedSince(started)) {
          facts.doubtful(path);
        } else {
          facts.file(path, stamp);
        }
      }
    }
    return all.isEmpty() && directories.isEmpty() ? "" : facts.text();
  }
}

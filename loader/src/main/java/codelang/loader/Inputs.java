package codelang.loader;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * Everything on disk that a search's result depends on. A build stays valid while the files read
 * are unchanged and no absent candidate has appeared.
 */
public final class Inputs {
  private final Set<Path> read = new LinkedHashSet<>();
  private final Set<Path> absent = new LinkedHashSet<>();
  private final Set<Path> absentDirectories = new LinkedHashSet<>();

  /**
   * Returns the files found, in order. One reached through a symbolic link is here under both
   * names, so that pointing the link elsewhere counts as a change.
   */
  public Set<Path> read() {
    return Collections.unmodifiableSet(read);
  }

  /** Returns the candidates that were not regular files. One may be a directory. */
  public Set<Path> absent() {
    return Collections.unmodifiableSet(absent);
  }

  /** Returns the places where a {@code .code} directory was looked for in vain. */
  public Set<Path> absentDirectories() {
    return Collections.unmodifiableSet(absentDirectories);
  }

  /** Notes that the build depends on the content of {@code file}. */
  public void add(Path file) {
    read.add(file);
  }

  boolean hasFile(Path candidate) {
    boolean found = Files.isRegularFile(candidate);
    (found ? read : absent).add(candidate);
    return found;
  }

  boolean hasDirectory(Path candidate) {
    boolean found = Files.isDirectory(candidate);
    if (!found) {
      absentDirectories.add(candidate);
    }
    return found;
  }
}

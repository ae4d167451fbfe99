package codelang.compiler.cache;

import java.nio.file.Path;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Every path, present or not, on which one build depends, with its stamp. Each is looked at once.
 * Threads may share it.
 */
public final class Survey {
  private final Instant started = Instant.now();
  private final Map<Path, Optional<Stamp>> stamps = new ConcurrentHashMap<>();
  private final Set<Path> read = ConcurrentHashMap.newKeySet();
  private final Map<Path, Boolean> directories = new ConcurrentHashMap<>();
  private final Map<String, Boolean> verdicts = new ConcurrentHashMap<>();

  /** Returns a path's stamp, and notes that the build depends on it. */
  public Optional<Stamp> look(Path path) {
    return stamps.computeIfAbsent(path, Stamp::of);
  }

  public void lookAt(Collection<Path> paths) {
    paths.forEach(this::look);
  }

  /** Notes files whose content the build has used. */
  public void noteRead(Collection<Path> files) {
    read.addAll(files);
    lookAt(files);
  }

  /** Notes stamps that the build has taken already. */
  public void note(Map<Path, Stamp> taken) {
    taken.forEach((path, stamp) -> stamps.putIfAbsent(path, Optional.of(stamp)));
  }

  /**
   * Returns the path, or a missing directory above it, which stands for all that could be in it.
   */
  public Path witness(Path path) {
    Path parent = path.getParent();
    return parent == null || directories.computeIfAbsent(parent, it -> it.toFile().isDirectory())
        ? path
        : witness(parent);
  }

  public Set<Path> paths() {
    return Collections.unmodifiableSet(stamps.keySet());
  }

  /** Returns what is known of these paths, in such a way that a doubt makes the list false. */
  Facts facts(Collection<Path> paths) {
    var facts = new Facts();
    for (Path path : paths) {
      Optional<Stamp> stamp = look(path);
      // A stamp taken late vouches for what was read earlier only if the file is older still.
      if (stamp.isPresent() ? stamp.get().settledBy(started) : !read.contains(path)) {
        facts.file(path, stamp);
      } else {
        facts.doubtful(path);
      }
    }
    return facts;
  }

  /** Checks what {@link #facts} gave an earlier build. Most units rest on the same list. */
  boolean confirms(String facts) {
    return verdicts.computeIfAbsent(facts, text -> Facts.hold(text, this));
  }
}

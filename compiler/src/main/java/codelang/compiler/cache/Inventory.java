package codelang.compiler.cache;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Counts and evicts the cache's entries. It touches only what the compiler itself put there, since
 * the directory is the user's choice.
 */
public final class Inventory {
  /** Compiled units, each named by its {@link Key}. */
  static final String OBJECTS = "objects";

  /** A directory for each command line, written by {@link Manifest}. */
  static final String REQUESTS = "requests";

  /** Class-data archives, written by the launcher. */
  private static final String ARCHIVES = "jvm";

  /** The launcher is about to start a program that is newer than this. */
  private static final long GRACE_MILLISECONDS = 10_000;

  /** A file, or a directory that is kept or evicted as a whole. */
  public record Entry(Path path, long bytes, long lastUse) {}

  private final Path directory;

  public Inventory(Path directory) {
    this.directory = directory;
  }

  public List<Entry> entries() throws IOException {
    var entries = new ArrayList<Entry>();
    for (String section : List.of(OBJECTS, REQUESTS, ARCHIVES)) {
      for (Path path : SafeFiles.list(directory.resolve(section))) {
        if (String.valueOf(path.getFileName())
            .matches("[0-9a-f]{32,64}(\\..*)?|\\.?code-[0-9a-f]+")) {
          entries.add(measure(path));
        }
      }
    }
    return entries;
  }

  private static Entry measure(Path path) throws IOException {
    long bytes = 0;
    long lastUse = 0;
    for (Path file : SafeFiles.filesUnder(path)) {
      bytes += file.toFile().length();
      lastUse = Math.max(lastUse, file.toFile().lastModified());
    }
    return new Entry(path, bytes, lastUse);
  }

  public void clear() throws IOException {
    for (Entry entry : entries()) {
      SafeFiles.delete(entry.path());
    }
    Files.deleteIfExists(ledger());
  }

  /** Keeps a running total, so that only a build that passes the limit pays to list the entries. */
  void account(long bytesAdded, long limit) throws IOException {
    byte[] recorded = Files.exists(ledger()) ? Files.readAllBytes(ledger()) : new byte[0];
    long total = recorded.length == Long.BYTES ? ByteBuffer.wrap(recorded).getLong() : -1;
    if (total < 0 || total > limit - bytesAdded) {
      total = evict(limit);
    } else if (bytesAdded == 0) {
      return;
    } else {
      total += bytesAdded;
    }
    SafeFiles.replace(ledger(), ByteBuffer.allocate(Long.BYTES).putLong(total).array(), false);
  }

  /** Drops the entries unused for longest, until a tenth is free. Returns the bytes that remain. */
  private long evict(long limit) throws IOException {
    List<Entry> entries = entries();
    entries.sort(Comparator.comparingLong(Entry::lastUse));
    long total = entries.stream().mapToLong(Entry::bytes).sum();
    long goal = total > limit ? limit - limit / 10 : limit;
    for (Entry entry : entries) {
      if (total > goal && !isAboutToRun(entry)) {
        SafeFiles.delete(entry.path());
        total -= entry.bytes();
      }
    }
    return total;
  }

  private static boolean isAboutToRun(Entry entry) {
    return System.currentTimeMillis() - entry.lastUse() < GRACE_MILLISECONDS
        && Files.exists(entry.path().resolve(Manifest.PROGRAM));
  }

  private Path ledger() {
    return directory.resolve("ledger");
  }
}

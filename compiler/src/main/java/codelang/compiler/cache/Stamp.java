package codelang.compiler.cache;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Tells without reading a file whether it has changed. It uses the inode's change time, which no
 * program can set back as {@code cp -p} and {@code tar} do the modification time.
 */
public record Stamp(long inode, long size, Instant changed) {
  /** The kernel's file clock lags by up to a scheduler tick. */
  private static final Duration FINE_TICK = Duration.ofMillis(20);

  /** Some file systems keep whole seconds, or even ones. */
  private static final Duration COARSE_TICK = Duration.ofSeconds(2);

  /** Returns the stamp of what {@code path} leads to, or nothing if it leads nowhere. */
  public static Optional<Stamp> of(Path path) {
    if (!path.toFile().exists()) {
      return Optional.empty();
    }
    try {
      return Optional.of(read(path));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  public static Stamp read(Path path) throws IOException {
    Map<String, Object> found = Files.readAttributes(path, "unix:ino,size,ctime");
    return new Stamp(
        (Long) Objects.requireNonNull(found.get("ino")),
        (Long) Objects.requireNonNull(found.get("size")),
        ((FileTime) Objects.requireNonNull(found.get("ctime"))).toInstant());
  }

  /** Tells whether any change since {@code moment} is sure to give another stamp. */
  public boolean settledBy(Instant moment) {
    boolean coarse = changed.equals(changed.truncatedTo(ChronoUnit.SECONDS));
    return changed.plus(coarse ? COARSE_TICK : FINE_TICK).isBefore(moment);
  }

  /** Tells whether the file may have changed after {@code moment}, by this machine's clock. */
  public boolean changedSince(Instant moment) {
    return changed.plus(FINE_TICK).isAfter(moment) && changed.isBefore(Instant.now());
  }

  /** Returns the form in which the launcher compares stamps. */
  public String text() {
    String nanoseconds = Long.toString(1_000_000_000L + changed.getNano()).substring(1);
    return Long.toUnsignedString(inode)
        + (" " + size + " " + changed.getEpochSecond() + "." + nanoseconds);
  }
}

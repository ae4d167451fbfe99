package codelang.compiler.cache;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/** Named locks among builds. Each is one byte of one file, and dies with its process. */
final class Locks implements AutoCloseable {
  private static final long RETRY_MILLISECONDS = 10;

  /** A suspended build must not hold up the others for ever. */
  private static final long PATIENCE_MILLISECONDS = 60_000;

  /** A lock, until it is closed. */
  record Held(FileLock lock) implements AutoCloseable {
    @Override
    public void close() {
      try {
        lock.release();
      } catch (IOException e) {
        // Then it went with the channel.
      }
    }
  }

  private final FileChannel channel;

  Locks(Path file) throws IOException {
    channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
  }

  /** Waits for a lock. Returns null if it cannot be had. */
  @Nullable Held acquire(String name) {
    try {
      // The kernel sees locks by process, so a blocking wait among threads looks like a deadlock.
      for (long waited = 0; waited < PATIENCE_MILLISECONDS; waited += RETRY_MILLISECONDS) {
        FileLock lock = tryLock(name.hashCode() >>> 1);
        if (lock != null) {
          return new Held(lock);
        }
        Thread.sleep(RETRY_MILLISECONDS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (IOException e) {
      // The file system has no locks.
    }
    return null;
  }

  private @Nullable FileLock tryLock(long position) throws IOException {
    try {
      return channel.tryLock(position, 1, false);
    } catch (OverlappingFileLockException heldInThisJvm) {
      return null;
    }
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}

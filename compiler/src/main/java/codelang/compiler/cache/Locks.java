package codelang.compiler.cache;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Named locks among commands. Each is one byte of one file, and dies with its process. */
public final class Locks implements AutoCloseable {
  private static final long RETRY_MILLISECONDS = 5;

  /** A suspended build must not hold up the others for ever. */
  private static final long PATIENCE_MILLISECONDS = 60_000;

  /**
   * By inode. Closing any channel on a file drops all the locks that the process has on it, so the
   * builds in one JVM must share one. This state is the process's by nature, and so it is static.
   */
  private static final Map<Object, Locks> OPEN = new HashMap<>();

  /** A lock, until it is closed. */
  public record Held(FileLock lock) implements AutoCloseable {
    @Override
    public void close() {
      try {
        lock.release();
      } catch (IOException e) {
        // Then it went with the channel.
      }
    }
  }

  private final Object inode;
  private final FileChannel channel;
  private int users;

  private Locks(Object inode, FileChannel channel) {
    this.inode = inode;
    this.channel = channel;
  }

  /** Returns the locks in a file. Each call is to be matched by one of {@link #close}. */
  public static Locks open(Path file) throws IOException {
    synchronized (OPEN) {
      try {
        Files.createFile(file);
      } catch (FileAlreadyExistsException e) {
        // As it does in all but a new cache.
      }
      Object inode = Files.readAttributes(file, BasicFileAttributes.class).fileKey();
      Locks locks = OPEN.get(inode);
      if (locks == null) {
        locks = new Locks(inode, FileChannel.open(file, StandardOpenOption.WRITE));
        OPEN.put(inode, locks);
      }
      locks.users++;
      return locks;
    }
  }

  /** Waits for a lock. Returns null if it cannot be had. */
  public @Nullable Held acquire(String name) {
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
    synchronized (OPEN) {
      if (--users == 0) {
        OPEN.remove(inode);
        channel.close();
      }
    }
  }
}

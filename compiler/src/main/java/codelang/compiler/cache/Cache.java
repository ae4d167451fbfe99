package codelang.compiler.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * One build's use of the cache directory. Nothing here fails a build: an entry that is damaged or
 * cannot be read is a miss, and one that cannot be written is lost. Threads may share it.
 */
public final class Cache implements AutoCloseable {
  /** Makes the content of an entry. */
  public interface Producer {
    byte[] produce() throws IOException;
  }

  private final @Nullable Path directory;
  private final @Nullable Locks locks;
  private final long limit;
  private final AtomicLong bytesAdded = new AtomicLong();

  private Cache(@Nullable Path directory, @Nullable Locks locks, long limit) {
    this.directory = directory;
    this.locks = locks;
    this.limit = limit;
  }

  /** Opens the cache, or one that keeps nothing if the directory is null or unfit. */
  public static Cache open(@Nullable Path directory, long limit) {
    try {
      if (directory != null
          && makePrivate(directory)
          && makePrivate(directory.resolve(Inventory.OBJECTS))
          && makePrivate(directory.resolve(Inventory.REQUESTS))) {
        return new Cache(directory, Locks.open(directory.resolve("lock")), limit);
      }
    } catch (IOException e) {
      // Building without a cache is only slower.
    }
    return new Cache(null, null, limit);
  }

  /** Whoever can write to the cache can choose what code its owner runs. */
  private static boolean makePrivate(Path directory) throws IOException {
    if (!Files.isDirectory(directory)) {
      Files.createDirectories(directory, SafeFiles.ownerOnly());
    }
    Object user = Files.getAttribute(Path.of("/proc/self"), "unix:uid");
    return user.equals(Files.getAttribute(directory, "unix:uid"))
        && !Files.getPosixFilePermissions(directory).contains(PosixFilePermission.OTHERS_WRITE);
  }

  /** Returns an entry's content, and counts that as a use. */
  public Optional<byte[]> get(String key) {
    if (directory == null) {
      return Optional.empty();
    }
    Path file = directory.resolve(Inventory.OBJECTS).resolve(key);
    try {
      byte[] stored = Files.readAllBytes(file);
      byte[] content = Arrays.copyOf(stored, Math.max(0, stored.length - Integer.BYTES));
      if (!Arrays.equals(stored, sealed(key, content))) {
        return Optional.empty();
      }
      file.toFile().setLastModified(System.currentTimeMillis());
      return Optional.of(content);
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  public void put(String key, byte[] content) {
    if (directory == null) {
      return;
    }
    try {
      write(directory.resolve(Inventory.OBJECTS).resolve(key), sealed(key, content), false);
    } catch (IOException e) {
      // The next build makes it again.
    }
  }

  /** Returns an entry, making it if need be. Builds that want the same one wait for the first. */
  public byte[] computeIfAbsent(String key, Producer producer) throws IOException {
    return computeIfAbsent(key, content -> true, producer);
  }

  /** The same, but an entry that is not current counts as absent. */
  byte[] computeIfAbsent(String key, Predicate<byte[]> isCurrent, Producer producer)
      throws IOException {
    Optional<byte[]> found = get(key).filter(isCurrent);
    if (found.isPresent()) {
      return found.get();
    }
    try (Locks.Held held = lock(key)) {
      found = held == null ? Optional.empty() : get(key).filter(isCurrent);
      if (found.isPresent()) {
        return found.get();
      }
      byte[] content = producer.produce();
      put(key, content);
      return content;
    }
  }

  /** Returns the directory that holds what the launcher needs to answer a request by itself. */
  public Optional<Path> requestDirectory(String request) {
    if (directory == null) {
      return Optional.empty();
    }
    Path entry = directory.resolve(Inventory.REQUESTS).resolve(request);
    try {
      return makePrivate(entry) && Files.isWritable(entry) ? Optional.of(entry) : Optional.empty();
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  /** Returns a place for programs that cannot run in the temporary directory. */
  public Optional<Path> programDirectory() {
    return Optional.ofNullable(directory).map(it -> it.resolve(Inventory.REQUESTS));
  }

  /** Returns a symbolic link to {@code target}. Makefiles may keep it, so it is never evicted. */
  public Optional<Path> alias(Path target) {
    if (directory == null) {
      return Optional.empty();
    }
    Path link = directory.resolve("alias-" + new Key().add(target.toString()).name());
    try {
      if (!Files.isSymbolicLink(link)) {
        Files.createSymbolicLink(link, target);
      }
    } catch (IOException e) {
      // Another command may have just made it.
    }
    try {
      return Optional.of(Files.readSymbolicLink(link)).filter(target::equals).map(it -> link);
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  void write(Path file, byte[] content, boolean executable) throws IOException {
    SafeFiles.replace(file, content, executable);
    bytesAdded.addAndGet(content.length);
  }

  Locks.@Nullable Held lock(String name) {
    return locks == null ? null : locks.acquire(name);
  }

  /** Evicts entries if the cache has outgrown its limit. */
  @Override
  public void close() {
    if (directory == null || locks == null) {
      return;
    }
    try (locks;
        Locks.Held held = lock("inventory")) {
      if (held != null) {
        new Inventory(directory).account(bytesAdded.get(), limit);
      }
    } catch (IOException e) {
      // A later build evicts.
    }
  }

  /** The checksum covers the key too, so that an entry under a wrong name is no entry. */
  private static byte[] sealed(String key, byte[] content) {
    var checksum = new CRC32C();
    for (byte[] part : List.of(key.getBytes(UTF_8), content)) {
      checksum.update(part);
    }
    return ByteBuffer.allocate(content.length + Integer.BYTES)
        .put(content)
        .putInt((int) checksum.getValue())
        .array();
  }
}

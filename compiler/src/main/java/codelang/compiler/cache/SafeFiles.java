package codelang.compiler.cache;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/** File operations that stay right when other builds run at the same time, or this one dies. */
public final class SafeFiles {
  private SafeFiles() {}

  /**
   * Writes beside {@code file} and renames. A reader, or a process that is running the file, has
   * the old content whole or the new. The user's umask decides the permissions.
   */
  public static void replace(Path file, byte[] content, boolean executable) throws IOException {
    Path draft = file.resolveSibling(uniqueName(".code-"));
    try {
      Files.createFile(draft, permissions(executable ? "rwxrwxrwx" : "rw-rw-rw-"));
      Files.write(draft, content, StandardOpenOption.WRITE);
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      draft.toFile().delete();
    }
  }

  /** Makes a new directory that only its owner can enter. */
  public static Path createPrivateDirectory(Path parent, String prefix) throws IOException {
    // Files.createTempDirectory would start a SecureRandom, which is slow, and mkdir needs none.
    return Files.createDirectory(parent.resolve(uniqueName(prefix)), ownerOnly());
  }

  /** Returns what is in a directory; nothing if it has gone. */
  public static List<Path> list(Path directory) throws IOException {
    var entries = new ArrayList<Path>();
    try (DirectoryStream<Path> stream = Files.newDirectoryStream(directory)) {
      stream.forEach(entries::add);
    } catch (NoSuchFileException e) {
      return List.of();
    }
    entries.sort(null);
    return entries;
  }

  /** Returns a file alone, or every file under a directory, in order. */
  public static List<Path> filesUnder(Path path) throws IOException {
    if (!Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      return List.of(path);
    }
    var files = new ArrayList<Path>();
    for (Path entry : list(path)) {
      files.addAll(filesUnder(entry));
    }
    return files;
  }

  /** Deletes a file or a tree, following no symbolic link. */
  public static void delete(Path path) throws IOException {
    if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      for (Path entry : list(path)) {
        delete(entry);
      }
    }
    Files.deleteIfExists(path);
  }

  static FileAttribute<Set<PosixFilePermission>> ownerOnly() {
    return permissions("rwx------");
  }

  private static FileAttribute<Set<PosixFilePermission>> permissions(String text) {
    return PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(text));
  }

  private static String uniqueName(String prefix) {
    return prefix + Long.toHexString(ThreadLocalRandom.current().nextLong());
  }
}

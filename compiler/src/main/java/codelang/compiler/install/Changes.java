package codelang.compiler.install;

import codelang.compiler.cache.SafeFiles;
import codelang.compiler.driver.Failure;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * Files to write and then to remove. All are on the disk under other names before the first takes
 * its place, so a full disk leaves the old ones whole.
 */
final class Changes {
  private final Map<Path, byte[]> contents = new LinkedHashMap<>();
  private final List<Path> removals = new ArrayList<>();

  /** Files take their places in the order of these calls. */
  void write(Path file, byte[] content) {
    if (Files.isDirectory(file, LinkOption.NOFOLLOW_LINKS)) {
      throw new Failure("error: cannot write '" + file + "': it is a directory");
    }
    contents.put(file, content);
  }

  void remove(Path path) {
    removals.add(path);
  }

  /** Returns a module's directory. A checkout may bring links there that lead anywhere. */
  static Path directoryOf(Pin pin, Path modules) {
    for (Path step : List.of(modules.resolve(pin.name()), pin.directoryUnder(modules))) {
      if (Files.isSymbolicLink(step)) {
        throw new Failure("error: '" + step + "' is a symbolic link — leaving it alone");
      }
    }
    return pin.directoryUnder(modules);
  }

  void apply() throws IOException {
    var drafts = new LinkedHashMap<Path, Path>();
    try {
      for (Map.Entry<Path, byte[]> file : contents.entrySet()) {
        Path draft = file.getKey().resolveSibling(".install-" + UUID.randomUUID());
        drafts.put(draft, file.getKey());
        Files.createDirectories(draft.resolveSibling("").toFile().getCanonicalFile().toPath());
        writeDurably(draft, file.getValue());
      }
      for (Map.Entry<Path, Path> draft : drafts.entrySet()) {
        Files.move(draft.getKey(), draft.getValue(), StandardCopyOption.ATOMIC_MOVE);
      }
    } finally {
      drafts.keySet().forEach(draft -> draft.toFile().delete());
    }
    for (Path path : removals) {
      SafeFiles.delete(path);
    }
  }

  private static void writeDurably(Path file, byte[] content) throws IOException {
    try (var channel =
        FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
      Channels.newOutputStream(channel).write(content);
      channel.force(false);
    }
  }
}

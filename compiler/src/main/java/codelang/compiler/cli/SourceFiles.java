package codelang.compiler.cli;

import codelang.compiler.driver.Environment;
import codelang.compiler.driver.Watchlist;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The files that a list of paths on the command line stands for. */
final class SourceFiles {
  private SourceFiles() {}

  /**
   * Takes a file whatever it is called, and every {@code *.code} under a directory. The result is
   * sorted, and has each file once, spelled as by the first path that leads to it.
   */
  static List<Path> collect(Environment environment, List<String> paths) throws IOException {
    var files = new HashMap<Path, Path>();
    for (String path : paths) {
      Path found = environment.existing(path);
      if (Files.isDirectory(found)) {
        addAll(environment, found, Path.of(path), files);
      } else {
        files.putIfAbsent(identity(found), Path.of(path));
      }
    }
    return files.values().stream().sorted().toList();
  }

  /** A symbolic link to a file stays apart from it, since a name decides what a test expects. */
  private static Path identity(Path file) throws IOException {
    return file.resolveSibling("").toRealPath().resolve(file.getFileName());
  }

  /** A symbolic link to a directory is not followed, since it could lead back up. */
  private static void addAll(
      Environment environment, Path directory, Path shownAs, Map<Path, Path> files)
      throws IOException {
    environment.watchlist().addDirectory(directory);
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(directory)) {
      for (Path entry : entries) {
        Path shown = shownAs.resolve(entry.getFileName());
        if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
          addAll(environment, entry, shown, files);
        } else if (Watchlist.isSourceName(entry) && isFileOrBrokenLink(entry)) {
          files.putIfAbsent(identity(entry), shown);
        }
      }
    }
  }

  /** A link whose file has gone is taken, so that it is reported and not lost in silence. */
  private static boolean isFileOrBrokenLink(Path entry) {
    return Files.isRegularFile(entry) || (Files.isSymbolicLink(entry) && !Files.exists(entry));
  }
}

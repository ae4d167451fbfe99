package codelang.compiler.cli;

import codelang.compiler.driver.Environment;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The files that a list of paths on the command line stands for. */
final class SourceFiles {
  private SourceFiles() {}

  /**
   * Takes a file whatever it is called, and every {@code *.code} under a directory. The result is
   * sorted, and spelled as the paths were given.
   */
  static List<Path> collect(Environment environment, List<String> paths) throws IOException {
    var files = new TreeSet<Path>();
    for (String path : paths) {
      Path found = environment.existing(path);
      if (Files.isDirectory(found)) {
        addAll(environment, found, Path.of(path), files);
      } else {
        files.add(Path.of(path));
      }
    }
    return List.copyOf(files);
  }

  /** A symbolic link to a directory is not followed, since it could lead back up. */
  private static void addAll(Environment environment, Path directory, Path shownAs, Set<Path> files)
      throws IOException {
    environment.watchlist().addDirectory(directory);
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(directory)) {
      for (Path entry : entries) {
        Path shown = shownAs.resolve(entry.getFileName());
        if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
          addAll(environment, entry, shown, files);
        } else if (shown.toString().endsWith(".code") && Files.isRegularFile(entry)) {
          files.add(shown);
        }
      }
    }
  }
}

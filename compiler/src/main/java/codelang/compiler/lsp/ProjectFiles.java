package codelang.compiler.lsp;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Finds the source files that may link the ones being edited. */
final class ProjectFiles {
  static final String EXTENSION = ".code";

  private static final Set<String> NOT_SOURCE = Set.of("build", "node_modules", "target");

  /** An editor may be opened on one file, whose program is then likely to be just above it. */
  private static final int LEVELS_ABOVE = 3;

  private ProjectFiles() {}

  /**
   * The files beside and a little above the open ones, and those under the editor's folders, from
   * the top down until {@code mostEntries} directory entries have been seen.
   */
  static Set<Path> find(Collection<Path> folders, Collection<Path> open, int mostEntries) {
    var files = new TreeSet<Path>();
    var near = new TreeSet<Path>();
    for (Path file : open) {
      Path directory = file.getParent();
      for (int level = 0; level <= LEVELS_ABOVE && directory != null; level++) {
        near.add(directory);
        directory = directory.getParent();
      }
    }
    near.forEach(directory -> entries(directory).forEach(entry -> addIfSource(entry, files)));
    var directories = new ArrayDeque<>(folders);
    for (long seen = 0; seen < mostEntries && !directories.isEmpty(); ) {
      for (Path entry : entries(directories.remove())) {
        seen++;
        if (!addIfSource(entry, files) && mayHoldSource(entry)) {
          directories.add(entry);
        }
      }
    }
    return files;
  }

  private static boolean addIfSource(Path entry, Set<Path> files) {
    boolean isSource = entry.toString().endsWith(EXTENSION) && Files.isRegularFile(entry);
    if (isSource) {
      files.add(Files.isSymbolicLink(entry) ? Documents.canonical(entry) : entry);
    }
    return isSource;
  }

  static boolean mayHoldSource(Path entry) {
    String name = entry.getFileName().toString();
    return !name.startsWith(".")
        && !NOT_SOURCE.contains(name)
        && Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS);
  }

  /** A directory that cannot be read holds nothing that the user could build either. */
  static List<Path> entries(Path directory) {
    var entries = new ArrayList<Path>();
    try (DirectoryStream<Path> stream = Files.newDirectoryStream(directory)) {
      stream.forEach(entries::add);
      return entries;
    } catch (IOException | DirectoryIteratorException e) {
      return List.of();
    }
  }
}

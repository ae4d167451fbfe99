package codelang.compiler.driver;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The program that a path on the command line names.
 *
 * @param file its entry file, absolute
 * @param name what its artifacts are called: a file's stem, or a directory's name
 */
public record EntryPoint(Path file, String name) {
  private static final String MAIN = "main.code";

  /** Finds the program at {@code path}, a source file or a directory with a {@code main.code}. */
  public static EntryPoint find(Environment environment, String path) {
    Path given = environment.existing(path);
    if (!Files.isDirectory(given)) {
      String name = String.valueOf(given.getFileName());
      int dot = name.lastIndexOf('.');
      return new EntryPoint(given, dot > 0 ? name.substring(0, dot) : name);
    }
    environment.watchlist().add(List.of(given.resolve(MAIN)));
    if (!Files.isRegularFile(given.resolve(MAIN))) {
      throw new Failure(
          "no main.code in '" + path + "' — name a source file, or start one with `code init`");
    }
    return new EntryPoint(given.resolve(MAIN), directoryName(given));
  }

  private static String directoryName(Path directory) {
    try {
      boolean unnamed = directory.endsWith(".") || directory.endsWith("..");
      Path name = (unnamed ? directory.toRealPath() : directory).getFileName();
      return name == null ? "main" : name.toString();
    } catch (IOException e) {
      throw Failure.cannot("read '" + directory + "'", e);
    }
  }
}

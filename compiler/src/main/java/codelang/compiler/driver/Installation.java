package codelang.compiler.driver;

import codelang.compiler.cache.SafeFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * Where the compiler's own files are.
 *
 * @param home the directory that {@code make} fills; it may be moved as a whole
 * @param runtime the root of the runtime's C sources and headers
 */
public record Installation(Path home, Path runtime) {
  public static Installation at(Path home) {
    return new Installation(home, home.resolve("share/runtime"));
  }

  public Path launcher() {
    return home.resolve("bin/code");
  }

  /** Returns the directory of the jars. */
  public Path libraries() {
    return home.resolve("lib");
  }

  List<Path> jars() throws IOException {
    return SafeFiles.list(libraries()).stream()
        .filter(file -> file.toString().endsWith(".jar"))
        .toList();
  }

  /** Returns the archive that gives a C program the functions of the public headers. */
  public Path hostArchive() {
    return libraries().resolve("libcodehost.a");
  }

  public Path makeRules() {
    return home.resolve("share/code.mk");
  }
}

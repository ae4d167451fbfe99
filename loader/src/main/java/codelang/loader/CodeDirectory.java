package codelang.loader;

import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The {@code .code} directory of a project or of a user, which may not exist yet. */
public record CodeDirectory(Path path) {
  public static CodeDirectory in(Path parent) {
    return new CodeDirectory(parent.resolve(".code"));
  }

  /** Returns the first that {@code exists} accepts, from an absolute directory upwards. */
  public static Optional<CodeDirectory> nearest(Path directory, Predicate<Path> exists) {
    return Stream.iterate(directory, above -> above != null, Path::getParent)
        .map(CodeDirectory::in)
        .filter(candidate -> exists.test(candidate.path()))
        .findFirst();
  }

  public Path modules() {
    return path.resolve("modules");
  }

  public Path lockFile() {
    return path.resolve("lock.json");
  }
}

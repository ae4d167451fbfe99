package codelang.compiler.driver;

import codelang.compiler.cache.Cache;
import codelang.compiler.cache.SafeFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** A private directory that is deleted when it is closed, or when a signal ends the JVM. */
public final class Scratch implements AutoCloseable {
  private static final String PREFIX = "code-";

  private final Path directory;
  private final Thread onSignal = new Thread(this::delete);

  public Scratch(Environment environment) {
    this(newDirectory(environment));
  }

  private Scratch(Path directory) {
    this.directory = directory;
    Runtime.getRuntime().addShutdownHook(onSignal);
  }

  /** Returns one in which programs can be run. */
  public static Scratch forPrograms(Environment environment, Cache cache) throws IOException {
    return new Scratch(newProgramDirectory(environment, cache));
  }

  /**
   * Makes a private directory that the caller must delete: under {@code TMPDIR}, or in the cache if
   * the first is mounted {@code noexec}.
   */
  public static Path newProgramDirectory(Environment environment, Cache cache) throws IOException {
    Path usual = newDirectory(environment);
    Path probe = usual.resolve("probe");
    SafeFiles.replace(probe, new byte[0], true);
    boolean runs = Files.isExecutable(probe);
    Files.delete(probe);
    Optional<Path> other = cache.programDirectory();
    if (runs || other.isEmpty()) {
      return usual;
    }
    Files.delete(usual);
    return SafeFiles.createPrivateDirectory(other.get(), PREFIX);
  }

  private static Path newDirectory(Environment environment) {
    Path parent = environment.resolve(environment.get("TMPDIR").orElse("/tmp"));
    try {
      // A C compiler names its directory without symbolic links.
      return SafeFiles.createPrivateDirectory(parent.toRealPath(), PREFIX);
    } catch (IOException e) {
      throw Failure.cannot("make a directory in '" + parent + "' (see TMPDIR)", e);
    }
  }

  public Path directory() {
    return directory;
  }

  @Override
  public void close() {
    delete();
    try {
      Runtime.getRuntime().removeShutdownHook(onSignal);
    } catch (IllegalStateException alreadyEnding) {
      // The hook finds nothing left.
    }
  }

  private void delete() {
    try {
      SafeFiles.delete(directory);
    } catch (IOException e) {
      // A tool was still writing. The build's outcome matters more than its litter.
    }
  }
}

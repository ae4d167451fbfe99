package codelang.compiler.driver;

import codelang.compiler.cache.SafeFiles;
import java.io.IOException;
import java.nio.file.Path;

/** A private directory that is deleted when it is closed, or when a signal ends the JVM. */
public final class Scratch implements AutoCloseable {
  private final Path directory;
  private final Thread onSignal = new Thread(this::delete);

  public Scratch(Environment environment) {
    directory = newDirectory(environment);
    Runtime.getRuntime().addShutdownHook(onSignal);
  }

  /** Makes a private directory under {@code TMPDIR}, which the caller must delete. */
  public static Path newDirectory(Environment environment) {
    Path parent = environment.resolve(environment.get("TMPDIR").orElse("/tmp"));
    try {
      return SafeFiles.createPrivateDirectory(parent, "code-");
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

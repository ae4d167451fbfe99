package codelang.harness;

import java.nio.file.Path;

/** Places in the source tree that the tests use. */
public final class Checkout {
  public static final Path ROOT = Path.of(System.getProperty("code.root", "..")).toAbsolutePath();

  /** The runtime's sources as they are now, whether or not {@code make} has run since. */
  public static final Path RUNTIME = ROOT.resolve("runtime-c/src/main/c");

  /** What {@code make} built. Commands that run in-process need none of it. */
  public static final Path BUILD = ROOT.resolve("build");

  public static final Path LAUNCHER = BUILD.resolve("bin/code");

  /** One cache for all tests, so that the runtime is compiled once for each set of flags. */
  public static final Path CACHE = ROOT.resolve("compiler/target/test-cache");

  private Checkout() {}
}

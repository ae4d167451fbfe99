package codelang.compiler.driver;

import codelang.compiler.platform.Platform;
import org.jspecify.annotations.Nullable;

/**
 * What is to be built, and how.
 *
 * @param link the value of {@code --link}
 * @param prefix what a library's C symbols start with
 * @param typedEntries whether a library gets typed entry points, and a header that declares them
 */
public record BuildOptions(
    EntryPoint entry,
    Target target,
    Platform platform,
    boolean debug,
    boolean strict,
    @Nullable String link,
    String prefix,
    boolean typedEntries,
    PassChoice passes) {

  /** Returns the options of an executable. */
  public static BuildOptions executable(
      EntryPoint entry, boolean debug, boolean strict, @Nullable String link) {
    return new BuildOptions(
        entry,
        Target.EXE,
        Platform.HOST,
        debug,
        strict,
        link,
        entry.name(),
        false,
        PassChoice.NONE);
  }

  public BuildOptions with(PassChoice choice) {
    return new BuildOptions(
        entry, target, platform, debug, strict, link, prefix, typedEntries, choice);
  }
}

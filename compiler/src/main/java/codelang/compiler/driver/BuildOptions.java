package codelang.compiler.driver;

import codelang.codegen.DebugInfo;
import codelang.compiler.platform.Platform;
import org.jspecify.annotations.Nullable;

/**
 * What is to be built, and how.
 *
 * @param debug whether to leave it unoptimised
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
    PassChoice passes,
    Inspection inspection) {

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
        PassChoice.NONE,
        Inspection.NONE);
  }

  public BuildOptions with(PassChoice choice, Inspection tool) {
    return new BuildOptions(
        entry, target, platform, debug, strict, link, prefix, typedEntries, choice, tool);
  }

  /** Variables take a part of the runtime, which gdb alone understands. */
  DebugInfo debugInfo() {
    if (debug && inspection == Inspection.DEBUGGER && target != Target.WASM && target != Target.C) {
      return DebugInfo.VARIABLES;
    }
    return debug || inspection != Inspection.NONE ? DebugInfo.LINES : DebugInfo.NONE;
  }

  /** Whether the C compiler is to describe all of the generated C, and not its lines alone. */
  boolean isInspected() {
    return inspection != Inspection.NONE;
  }
}

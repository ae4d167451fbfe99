package codelang.fuzz;

import codelang.harness.Workspace;

/** The ways in which a batch is compiled. */
enum Build {
  /** None of our passes. */
  DEBUG,
  /** All of our passes, and none of the C compiler's, which take most of a build's time. */
  PASSES_ONLY,
  /** What a user gets. The C compiler's optimiser punishes undefined behaviour. */
  DEFAULT,
  /** The same passes under the sanitizers, with which gcc needs minutes to optimise a batch. */
  SANITIZED;

  String mode() {
    return this == DEBUG ? "--debug" : "--release";
  }

  Workspace withFlags(Workspace workspace) {
    return switch (this) {
      case DEBUG -> quickest(workspace);
      case PASSES_ONLY -> quickest(workspace).with("CFLAGS", "-O0 -DCODE_RT_CHECKING_TAGS");
      case DEFAULT -> workspace;
      case SANITIZED ->
          workspace.with("CFLAGS", "-O0 -fsanitize=address,undefined -fno-sanitize-recover=all");
    };
  }

  /** Without optimisation, clang needs half of gcc's time. */
  private static Workspace quickest(Workspace workspace) {
    return workspace.shell("command -v clang").status() == 0
        ? workspace.with("CC", "clang")
        : workspace;
  }
}

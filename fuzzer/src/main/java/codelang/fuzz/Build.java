package codelang.fuzz;

import codelang.compiler.testing.Outcome;
import codelang.compiler.testing.Workspace;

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

  /** Builds {@code main.code} into {@code program}. */
  Outcome compile(Workspace workspace) {
    return switch (this) {
      case DEBUG -> workspace.code("build", "-o", "program", "--debug");
      case PASSES_ONLY -> DEFAULT.compile(workspace.with("CFLAGS", "-O0"));
      case DEFAULT -> workspace.code("build", "-o", "program");
      case SANITIZED ->
          DEFAULT.compile(
              workspace.with(
                  "CFLAGS", "-O0 -fsanitize=address,undefined -fno-sanitize-recover=all"));
    };
  }
}

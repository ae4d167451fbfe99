package codelang.runtime;

import codelang.harness.Checkout;
import codelang.harness.Workspace;
import java.nio.file.Path;

/** Builds the C unit tests of the runtime's core as {@code ./suites}. */
final class CoreSuites {
  private CoreSuites() {}

  static Workspace build(Path directory, String flags) {
    Workspace workspace =
        new Workspace(directory)
            .with("RUNTIME", Checkout.RUNTIME.toString())
            .with("TESTS", Checkout.ROOT.resolve("runtime-c/src/test/c/core").toString());
    workspace
        .shell(
            "cc -std=c11 -Wall -Wextra -Werror -D_GNU_SOURCE -I\"$RUNTIME\" -o suites "
                + "\"$RUNTIME/core/core.c\" \"$TESTS\"/*.c "
                + flags)
        .succeeds();
    return workspace;
  }
}

package codelang.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the C unit tests of core, under the sanitizers and again on its own allocator. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
final class CoreTest {
  private static final String DIVISION =
      """
      warning: division by zero
       --> a.code:3:7
        |
      3 | é =\t[ 1 / 0]
        |    \t  ^
      """;

  private Workspace sanitized;
  private Workspace optimised;

  @BeforeAll
  void build(@TempDir Path first, @TempDir Path second) {
    sanitized =
        CoreSuites.build(
            first,
            "-O1 -g -DCODE_RT_CHECKING -fsanitize=address,undefined,float-cast-overflow"
                + " -fno-sanitize-recover=all");
    optimised = CoreSuites.build(second, "-O2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "strings",
        "arrays",
        "sharing",
        "shadows",
        "deleting",
        "packing",
        "objects",
        "operators",
        "json"
      })
  void passes(String suite) {
    sanitized.exec("./suites", suite).prints("");
    optimised.exec("./suites", suite).prints("");
  }

  @Test
  void reportsFollowTheOutputBeforeThemAndEachPlaceWarnsOnce() {
    sanitized
        .shell("./suites reports 2>&1")
        .prints(
            "before\n"
                + DIVISION
                + """
                note: it came back through this emit, 2 times
                  --> a.code:14:1
                   |
                14 | assert total = 9
                   | ^
                note: it came back to this emit, which does not examine it
                  --> a.code:14:1
                   |
                14 | assert total = 9
                   | ^
                help: 'get' the answer and test it with '∈ Exception', or ignore it with 'get _'
                error: assertion failed
                  --> a.code:14:1
                   |
                14 | assert total = 9
                   | ^
                   = left:  "8"
                """
                + "   = right: ["
                + "0,".repeat(99)
                + "0…\nafter\n");
  }

  @Test
  void tracingReportsEveryFailureInAHandler() {
    String each = DIVISION + "note: the handler answers an Exception\n";
    assertThat(sanitized.with("CODE_TRACE", "1").exec("./suites", "reports").succeeds().err())
        .startsWith(each)
        .contains(each + "error: ");
  }
}

package codelang.compiler.resolve;

import static org.assertj.core.api.Assertions.assertThat;

import codelang.compiler.source.Limits;
import codelang.harness.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Depth that the front end accepts, the later phases and the C compiler must take too. */
class DeepProgramsTest {
  /** Past the 256 brackets at which clang gives up. */
  private static final int NESTING = 300;

  private static final int TERMS = 2_000;

  @TempDir Path directory;

  @Test
  void runs() {
    new Workspace(directory)
        .runBothWays(program(TERMS, NESTING, NESTING / 3))
        .prints("[" + TERMS + ",true,1,1,1]\n");
  }

  @Test
  void translatesAtTheLimits() {
    String source = program(Limits.EXPRESSION_DEPTH, Limits.NESTING, 1);
    var workspace = new Workspace(directory).write("main.code", source);
    assertThat(workspace.code("build", "--emit", "c").succeeds().out()).contains("#include");
  }

  /** {@code one} is a 1 that cannot be folded. */
  private static String program(int terms, int nesting, int loops) {
    return String.join(
        "\n",
        "link \"console\" as console",
        "link \"env\" as env",
        "emit Get { name = \"UNSET\", default = 1 } to env get { value as one }",
        "sum = one" + " + one".repeat(terms - 1),
        "all = one = 1" + " and one = 1".repeat(nesting),
        "inner = " + "[".repeat(nesting) + "one" + "]".repeat(nesting) + "[0]".repeat(nesting),
        "branches = 0, turns = 0",
        "if one = 1, ".repeat(nesting) + "branches += 1",
        "loop _ over [one], ".repeat(loops) + "turns += 1",
        "results = [sum, all, inner, branches, turns]",
        "emit Print { value = \"$results\" } to console");
  }
}

package codelang.compiler.resolve;

import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Case;
import codelang.harness.Outcome;
import codelang.harness.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The exact text of every refusal. */
class RefusalsTest {
  @TempDir Path directory;

  static List<Case> cases() throws IOException {
    return Case.read(RefusalsTest.class, "refusals.txt");
  }

  @ParameterizedTest
  @MethodSource("cases")
  void reportsExactly(Case example) {
    Workspace workspace = example.writeTo(new Workspace(directory));
    Outcome outcome = workspace.code("build", "--emit", "ir").failsWith("error: ");
    assertThat(outcome.err().replace(workspace.path("").toString(), "<dir>"))
        .isEqualTo(example.expected());
  }

  @Test
  void reportsTheFirstTwenty() {
    String source = "a = missing\nb = 1 % 2\n".repeat(30);
    Outcome outcome =
        new Workspace(directory).write("main.code", source).code("build", "--emit", "ir");
    assertThat(outcome.err().lines().filter(line -> line.startsWith("error: "))).hasSize(20);
    assertThat(outcome.err()).contains("main.code:20:7").doesNotContain("main.code:21:");
  }

  @Test
  void showsAFileOutsideTheWorkingDirectoryByItsAbsolutePath() {
    var workspace = new Workspace(directory).write("main.code", "a = b\n");
    workspace
        .in("elsewhere")
        .code("build", "--emit", "ir", "../main.code")
        .failsWith(" --> " + workspace.path("main.code") + ":1:5\n");
  }

  @Test
  void cutsALongLineDownAroundTheCaret() {
    String source = "a = [" + "1, ".repeat(500) + "missing" + ", 1".repeat(500) + "]\n";
    Outcome outcome =
        new Workspace(directory).write("main.code", source).code("build", "--emit", "ir");
    List<String> lines = outcome.failsWith("main.code:1:1506").err().lines().toList();
    assertThat(lines.get(3)).startsWith("1 | …").endsWith("…").hasSizeLessThan(220);
    assertThat(lines.get(4).indexOf('^')).isEqualTo(lines.get(3).indexOf("missing"));
  }

  @Test
  void sendsTheTerminalNoControlCharacterOfTheSource() {
    var workspace = new Workspace(directory).write("main.code", "a = \"\033[2J\" + b\n");
    assertThat(workspace.code("build", "--emit", "ir").failsWith("'b'").err())
        .doesNotContain("\033");
  }
}

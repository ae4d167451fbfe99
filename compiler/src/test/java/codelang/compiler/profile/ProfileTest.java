package codelang.compiler.profile;

import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.EachCompiler;
import codelang.harness.Outcome;
import codelang.harness.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProfileTest {
  /**
   * All the work is on line 2, in a handler that is inlined twice over. The chain is long because
   * the wait for its last division is charged to the caller.
   */
  private static final String HANDLERS =
      """
      Mix { x } =>
          y = (x / 3 + 1) / (x / 7 + 2) / (x + 3) / (x + 4) / 3 / 5 / 7 / 9 / 11 / 13 / 15
          return Mixed { x = y }
      Step { x } =>
          emit Mix { x = x } to this get mixed
          return mixed
      Work =>
          i = 0, sum = 0
          loop
              emit Step { x = sum } to this get { x }
              sum = x, i += 1
              if i = 10000000, return Done { sum = sum }
      link "console" as term
      emit Work to this get done
      """;

  private Workspace workspace;

  @BeforeEach
  void start(@TempDir Path directory) {
    workspace = new Workspace(directory).needs("addr2line").in("my app");
  }

  @EachCompiler
  void blamesTheInlinedHandler(String cc) {
    workspace = workspace.compiler(cc).write("main.code", HANDLERS + "assert done.sum > 0\n");
    assertThat(workspace.code("build", "--emit", "ir").succeeds().out()).doesNotContain("call[Mix");
    Outcome run = workspace.launch("run", "--profile", "stacks.txt").succeeds();
    assertThat(run.err())
        .containsPattern("handler\n.*%  Mix\n")
        .containsPattern("line\n.*%  main.code:2 +y = \\(x / 3");
    assertThat(hottestStack()).startsWith("(top level);Work;Step;Mix ");
  }

  @Test
  void theProgramKeepsItsArgumentsStreamsAndStatus() {
    String program =
        """
        link "console" as term
        link "env" as env
        emit Args to env get arguments
        emit ReadLine to term get line
        emit Print { value = "$arguments.value $line.value" } to term
        assert false
        """;
    Outcome run =
        workspace
            .write("main.code", program)
            .feed(
                "typed\n", "code", "run", "-g", "--profile=stacks.txt", ".", "-g", "", "--", "a b");
    assertThat(run.failsWith("assertion failed", "profile: ").out())
        .isEqualTo("[\"-g\",\"\",\"--\",\"a b\"] typed\n");
    assertThat(workspace.path("stacks.txt")).exists();
  }

  @Test
  void aProgramThatASignalEndsIsReportedToo() throws IOException {
    String endless =
        """
        emit Print { value = done.sum > 0 } to term
        link "timer" as timer
        emit Delay { ms = 300000, then = Work } to timer
        """;
    Process run =
        workspace
            .write("main.code", HANDLERS + endless)
            .start("code", "run", "--profile", "stacks.txt");
    assertThat(run.inputReader().readLine()).isEqualTo("true");
    run.toHandle().destroy();
    assertThat(run.errorReader().lines()).anyMatch(line -> line.endsWith("%  Mix"));
    assertThat(run.onExit().join().exitValue()).isEqualTo(128 + 15);
    assertThat(hottestStack()).contains("Mix");
  }

  @Test
  void sourceIsNeverTakenForTheFile() {
    workspace.write("main.code", "assert false\n").write("other.code", "a = 1\n");
    Outcome refused = workspace.launch("run", "--profile", "other.code");
    assertThat(refused.failsWith("it is a source file").err()).doesNotContain("assertion");
    assertThat(workspace.read("other.code")).isEqualTo("a = 1\n");
  }

  private String hottestStack() {
    return workspace
        .read("stacks.txt")
        .lines()
        .max(Comparator.comparingInt(line -> Integer.parseInt(line.replaceFirst(".* ", ""))))
        .orElseThrow();
  }
}
